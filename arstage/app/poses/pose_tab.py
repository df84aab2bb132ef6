"""The chosen part's angles, the support foot, and what can be done to the whole pose."""

from functools import partial

from arstage.app import widgets
from arstage.app.poses.controls import live_slider, part_chooser, shared_width
from arstage.app.toolkit import imgui
from arstage.desk.poses import posing
from arstage.desk.poses.footing import Support, support_of, with_support
from arstage.desk.poses.parts import PARTS, form_of, range_of, word_for
from arstage.desk.poses.workshop import Workshop
from arstage.figures.rig.parameters import FIGURE
from arstage.figures.rig.pose import BodyPose

_SUPPORTS: dict[Support, str] = {
    "left": "Its left foot stays planted, and the weight goes over it",
    "both": "Both feet stay planted",
    "right": "Its right foot stays planted, and the weight goes over it",
    "neither": "The feet go with the hips: for a leap, or for lying down",
}


def pose_tab(workshop: Workshop) -> None:
    pose = workshop.take.keyed(workshop.time_s)
    part_chooser(workshop)
    for parameter in posing.parameters_of(workshop.part, pose):
        _angle(workshop, pose, parameter)
    widgets.heading("Support foot")
    width = shared_width(len(_SUPPORTS))
    for number, (support, about) in enumerate(_SUPPORTS.items()):
        if number:
            imgui.same_line(0, 2)
        if widgets.button(support.capitalize(), about, width=width, lit=support == support_of(pose)):
            workshop.edit_pose("the support foot", partial(with_support, support=support))
    widgets.heading("Whole pose")
    if widgets.button("At ease", "Stand naturally, as a phrase usually ends", width=width):
        workshop.edit_pose("standing at ease", posing.at_ease)
    imgui.same_line(0, 2)
    if widgets.button("Mirror", "Left for right", width=width):
        workshop.edit_pose("mirroring the pose", posing.mirror_image)
    imgui.same_line(0, 2)
    if widgets.button("Copy", "To hold a pose, copy it and paste it later on", width=width):
        workshop.copied = workshop.take.to_key(workshop.time_s)
    imgui.same_line(0, 2)
    if widgets.button("Paste", "Take the copied pose here", bool(workshop.copied), width):
        workshop.edit_pose("pasting the pose", lambda own: workshop.copied or own)


def _angle(workshop: Workshop, pose: BodyPose, parameter: str) -> None:
    value, (low, high), form = posing.reading(pose, parameter), range_of(parameter), form_of(parameter)
    if form.endswith("°") and FIGURE.limits[parameter] == (low, high):
        shown = f"{form}  at its limit" if min(value - low, high - value) < 0.05 else f"{form}   ({low:g} to {high:g})"
    else:
        shown = form
    new = live_slider(word_for(parameter), round(value, 2) + 0.0, low, high, shown, "Ctrl+click to type a number")
    if new is not None:
        workshop.parameter = parameter
        label = f"moving the {PARTS[workshop.part].lower()}"
        workshop.draft_pose(label, lambda own: posing.with_value(own, parameter, new))
