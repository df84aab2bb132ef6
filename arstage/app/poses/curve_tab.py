"""Which curve is shown, and its shape at the key under the playhead."""

from functools import partial

from arstage.app import widgets
from arstage.app.poses.controls import LABEL_EM, live_slider, parameter_chooser
from arstage.desk.poses.workshop import Workshop
from arstage.figures.motion.curves import Interpolation
from arstage.show.key_edits import with_shape
from arstage.show.keyed_playback import FOOTPRINTS

_CURVES: dict[Interpolation, str] = {
    "kochanek-bartels": "Smooth, shaped at each key",
    "catmull-rom": "Smooth (Catmull-Rom)",
    "monotone": "Never past a key",
    "linear": "Straight lines",
}
_SHAPES = {
    "Tension": "At 1 it comes to rest at the key. At -1 it sweeps through.",
    "Continuity": "Away from 0 it changes course sharply at the key, as on a blow.",
    "Bias": "At 1 it overshoots after the key. At -1 it winds up before it.",
}


def curve_tab(workshop: Workshop) -> None:
    parameter_chooser(workshop)
    motion, index = workshop.motion, workshop.key
    kind = widgets.choice(widgets.labelled("All curves", LABEL_EM), motion.interpolation, _CURVES)
    if kind != motion.interpolation:
        workshop.edit("the kind of curve", lambda own: own.changed(interpolation=kind))
    widgets.heading("Shape" if index is None else f"Shape at key {index + 1}")
    if kind != "kochanek-bartels":
        widgets.hint(f'To shape a curve at its keys, choose "{_CURVES["kochanek-bartels"]}".')
    elif workshop.parameter in FOOTPRINTS:
        widgets.hint("A planted foot goes from key to key without overshooting, so that it does not slip.")
    elif len(motion.poses) < 3:
        widgets.hint("A curve starts and ends at rest, and is shaped at the keys between. Set at least three.")
    elif index is None or index in (0, len(motion.poses) - 1):
        widgets.hint("Click a dot on the curve, other than the first and last, to shape it there.")
    else:
        _shape(workshop, index)


def _shape(workshop: Workshop, index: int) -> None:
    parameter = workshop.parameter
    shape = workshop.motion.poses[index].shape_of(parameter)
    for at, (word, about) in enumerate(_SHAPES.items()):
        if (value := live_slider(word, shape[at], -1, 1, about=about)) is not None:
            tension, continuity, bias = (round(value, 2) if own == at else shape[own] for own in range(3))
            change = partial(with_shape, index=index, shape=(tension, continuity, bias), parameter=parameter)
            workshop.draft(f"the {word.lower()}", change)
    if widgets.button("Give the whole body this shape", "Every curve takes it, at this key", width=-1):
        workshop.edit("the key's shape", lambda motion: with_shape(motion, index, shape))
