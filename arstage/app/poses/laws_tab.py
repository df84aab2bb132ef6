"""Attaching a law to the chosen parameter, and the settings of those that are attached."""

from typing import Any

from arstage.app import widgets
from arstage.app.poses.controls import LABEL_EM, live_slider, parameter_chooser
from arstage.app.theme import BAD
from arstage.app.toolkit import icons, imgui
from arstage.app.widgets import em
from arstage.desk.poses.law_menu import LAWS, laws_for, new_law, settings_of
from arstage.desk.poses.parts import PARAMETERS, title_of
from arstage.desk.poses.workshop import Change, Workshop
from arstage.show.key_edits import with_law
from arstage.show.pose_keys import LONGEST_S, AttachedLaw

_LEAST_S, _USUAL_S = 0.1, 2.0
_LEADERS = {name: title_of(name) for names in PARAMETERS.values() for name in names}


def laws_tab(workshop: Workshop) -> None:
    parameter_chooser(workshop)
    if widgets.button(f"{icons.ICON_FA_PLUS}  Attach a law...###attach", width=-1):
        imgui.open_popup("laws")
    if imgui.begin_popup("laws"):
        _offer(workshop)
        imgui.end_popup()
    laws = workshop.motion.laws
    if not laws:
        widgets.hint("A law moves one part by a rule instead of by keys: a hand that trembles, or an arm that swings.")
    for index, law in enumerate(laws):
        if law.parameter == workshop.parameter:
            imgui.push_id(index)
            _settings(workshop, index, law)
            imgui.pop_id()
    if others := [law for law in laws if law.parameter != workshop.parameter]:
        widgets.heading("On other parts")
    for index, law in enumerate(others):
        if imgui.selectable(f"{title_of(law.parameter)}  ({LAWS[law.kind][0].lower()})##{index}", False)[0]:
            workshop.choose_parameter(law.parameter)


def _offer(workshop: Workshop) -> None:
    for kind in laws_for(workshop.parameter):
        if widgets.item(LAWS[kind][0]):
            workshop.pause()
            start_s = min(workshop.time_s, LONGEST_S - _USUAL_S)
            law = new_law(kind, workshop.parameter, start_s, max(workshop.motion.poses[-1].time_s, start_s + _USUAL_S))
            workshop.edit("attaching a law", _putting(len(workshop.motion.laws), law))
        widgets.tip(LAWS[kind][1])


def _settings(workshop: Workshop, index: int, law: AttachedLaw) -> None:
    def changing(**fields: Any) -> Change:
        return lambda motion: with_law(motion, index, law.changed(**fields))

    widgets.heading(LAWS[law.kind][0])
    widgets.hint(LAWS[law.kind][1])
    if law.formula:
        imgui.set_next_item_width(-1)
        refused = workshop.refused[1] if workshop.refused and workshop.refused[0] == law else ""
        if (formula := widgets.text_field("##formula", refused or law.formula)) is not None:
            workshop.refused = None if workshop.edit("the formula", changing(formula=formula)) else (law, formula)
        if refused:
            widgets.paragraph(f"That cannot be worked out, so it still follows {law.formula}", BAD)
    if law.kind == "follow":
        leader = widgets.choice(widgets.labelled("Follows", LABEL_EM), law.leader, _LEADERS, law.leader)
        if leader != law.leader:
            workshop.edit("what it follows", changing(leader=leader))
    for name, (label, usual, low, high, form) in settings_of(law.kind, law.parameter).items():
        if (value := live_slider(label, law.settings.get(name, usual), low, high, form)) is not None:
            workshop.draft("the law", changing(settings=law.settings | {name: round(value, 3)}))
    latest_s = min(workshop.saved.poses[-1].time_s + 10, LONGEST_S)
    for label, field, low, high in (
        ("From", "start_s", 0, max(law.end_s - _LEAST_S, 0)),
        ("Until", "end_s", min(law.start_s + _LEAST_S, LONGEST_S), max(latest_s, law.end_s)),
        ("Fading for", "blend_s", 0, 2),
    ):
        if (value := live_slider(label, getattr(law, field), low, high, "%.2f s")) is not None:
            workshop.draft("the law's time", changing(**{field: round(value, 2)}))
    if widgets.button("Take it away", width=em(7)):
        workshop.edit("taking the law away", _putting(index, None))


def _putting(index: int, law: AttachedLaw | None) -> Change:
    return lambda motion: with_law(motion, index, law)
