"""Edits of light cues. One of the script's that is changed becomes the director's."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from arstage.base.errors import ArstageError
from arstage.base.ids import new_id
from arstage.blocking.lighting.cues import PLAIN, UNNUMBERED, Lamp, LightCue, State, in_order, over, state_after
from arstage.show.edits import change_scene, last_turn
from arstage.show.show import Show

USUAL_FADE_S = 2.0
_UNDER_A_SPOT = Lamp(kind="general", level=0.45)


def new_cue(show: Show, scene: int, **fields: Any) -> LightCue:
    """One on the very start of a scene is the light that it opens in, and so has no fade unless it is given one."""
    cue = LightCue(id=new_id("cue"), number=UNNUMBERED, turn=last_turn(show.scene(scene)) + 1, **fields)
    return cue if "fade_s" in fields or cue.is_on_the_start else cue.changed(fade_s=USUAL_FADE_S)


def put_cue(show: Show, scene: int, cue: LightCue) -> Show:
    """In place of the one with its id, or else after any others at its moment."""
    cues = {each.id: each for each in show.scene(scene).lights} | {cue.id: cue}
    return numbered(change_scene(show, scene, lights=tuple(cues.values())), cue.id)


def cue_in(show: Show, scene: int, cue_id: str) -> LightCue:
    if cue := next((cue for cue in show.scene(scene).lights if cue.id == cue_id), None):
        return cue
    raise ArstageError("That light cue is no longer in this scene.")


def change_cue(show: Show, scene: int, cue_id: str, **fields: Any) -> Show:
    old = cue_in(show, scene, cue_id)
    return show if (new := old.changed(**fields)) == old else put_cue(show, scene, new.changed(origin="director"))


def remove_cue(show: Show, scene: int, cue_id: str) -> Show:
    return change_scene(show, scene, lights=[cue for cue in show.scene(scene).lights if cue.id != cue_id])


def state_before(cues: Sequence[LightCue], cue_id: str) -> State:
    return state_after(cues[: [cue.id for cue in cues].index(cue_id)])


def set_lamps(show: Show, scene: int, cue_id: str, lamps: Iterable[Lamp], clears: bool = False) -> Show:
    """On top of what the cue does, or if it `clears`, in place of that.

    Full light would drown a wash or a spot, so the first of them takes the general light down, unless the cue sets it.
    """
    cue, before = cue_in(show, scene, cue_id), state_before(show.scene(scene).lights, cue_id)
    own = {} if clears else {lamp.key: lamp for lamp in cue.lamps}
    was_plain = len(before) == 1 and before[PLAIN.key].level == 1 and not own
    for lamp in lamps:
        own[lamp.key] = over(own.get(lamp.key), lamp)
    if was_plain and any(lamp.level for lamp in own.values()):
        own.setdefault(PLAIN.key, _UNDER_A_SPOT)
    needed = [lamp for key, lamp in own.items() if lamp.level or key in before]
    needed.sort(key=lambda lamp: lamp.kind != "general")
    return change_cue(show, scene, cue_id, lamps=needed, clears=clears or cue.clears)


def renumber(show: Show) -> Show:
    """1, 2, 3, through the whole play."""
    cues = (cue for scene in show.document.scenes for cue in scene.lights)
    return _with_numbers(show, {cue.id: float(number) for number, cue in enumerate(cues, 1)})


def numbered(show: Show, moved: str = "") -> Show:
    """With the cues in order. People have written their numbers down, so only one that is out of step gets another."""
    scenes = [s.changed(lights=in_order(s.lights, s.lines)) if s.lights else s for s in show.document.scenes]
    cues, numbers, low = [cue for scene in scenes for cue in scene.lights], dict[str, float](), 0.0
    for at, cue in enumerate(cues):
        later = (other.number for other in cues[at + 1 :] if other.id != moved and low < other.number < UNNUMBERED)
        high = next(later, UNNUMBERED)
        low = numbers[cue.id] = cue.number if low < cue.number < high else _between(low, high)
    return _with_numbers(show.changed(scenes=scenes), numbers) if cues else show


def _between(low: float, high: float) -> float:
    """The next whole number, or else a point cue with as few figures as will do."""
    choices = (math.floor(low) + 1.0, *(round((low + high) / 2, figures) for figures in range(1, 12)))
    return next((number for number in choices if low < number < high), high)


def _with_numbers(show: Show, numbers: dict[str, float]) -> Show:
    return show.changed(
        scenes=[
            scene.changed(lights=[cue.changed(number=numbers[cue.id]) for cue in scene.lights])
            if any(cue.number != numbers[cue.id] for cue in scene.lights)
            else scene
            for scene in show.document.scenes
        ]
    )
