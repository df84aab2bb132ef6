"""Keeps light cues sound while the script, the scenes and the cast change round them."""

from collections.abc import Collection, Iterator, Sequence

from arstage.base.ids import new_id
from arstage.base.text import counted
from arstage.blocking.lighting.cues import PLAIN, UNNUMBERED, Lamp, LightCue, plain_state, state_after
from arstage.blocking.lighting.written import Blackout, closing_blackout, light_directions
from arstage.show.document import Scene
from arstage.show.light_edits import numbered
from arstage.show.move_lists import by_line
from arstage.show.show import Show


def without_lamps_on(cues: Sequence[LightCue], gone: Collection[str]) -> list[LightCue]:
    """A cue that did nothing else goes too."""
    left = [(cue, [lamp for lamp in cue.lamps if lamp.character not in gone]) for cue in cues]
    return [cue.changed(lamps=lamps) for cue, lamps in left if lamps or cue.clears or not cue.lamps]


def carried_into(first: Scene) -> list[LightCue]:
    """For the second half of a split scene, to open in the light that the first ends in."""
    state = state_after(first.lights)
    cue = LightCue(id=new_id("cue"), number=UNNUMBERED, lamps=tuple(state.values()), origin="split")
    return [cue] * (state != plain_state())


def run_together(first: Scene, second: Scene) -> list[LightCue]:
    """The cues of two scenes that are joined. The second keeps the light that it opened in."""
    start, was_split = second.lines[0].id, any(cue.origin == "split" for cue in second.lights)
    later = [cue.changed(line=cue.line or start) for cue in second.lights if cue.origin != "split"]
    is_plain = state_after(cue for cue in first.lights if cue.origin != "script") == plain_state()
    restore = LightCue(id=new_id("cue"), number=UNNUMBERED, line=start, lamps=(PLAIN,), clears=True)
    return [*first.lights, *[restore] * (not (was_split or is_plain)), *later]


def with_written_cues(before: Show, show: Show) -> Show:
    """After an edit of the script. A blackout that it had `before` stays as the director left it, even if deleted."""
    had, scenes = set(map(_blackout, before.document.scenes)), list[Scene]()
    for scene in show.document.scenes:
        now = _blackout(scene)
        kept = [cue for cue in scene.lights if cue.origin != "script" or (now and now in had and cue.line == now.line)]
        if now and now not in had and not any(cue.line == now.line and cue.clears for cue in kept):
            cue = LightCue(id=new_id("cue"), number=UNNUMBERED, line=now.line, word=now.word, fade_s=now.fade_s)
            kept.append(cue.changed(lamps=[Lamp(kind="general", level=0)], clears=True, origin="script"))
        scenes.append(scene if kept == list(scene.lights) else scene.changed(lights=kept))
    return numbered(show.changed(scenes=scenes))


def remarks_on_light(before: Show, show: Show) -> Iterator[str]:
    """On loading a script."""
    scenes = show.document.scenes
    cues = {cue.id: cue for scene in scenes for cue in scene.lights}
    if taken := sum(cue.origin == "script" for cue in cues.values()):
        yield f"A blackout from the script ends {counted(taken, 'scene')}."
    if others := sum(len([*light_directions(scene.lines)]) - bool(_blackout(scene)) for scene in scenes):
        yield f"No cue was made for {counted(others, 'direction')} about light: set those as you see fit."
    own = [cue for scene in before.document.scenes for cue in scene.lights if cue.origin == "director"]
    if moved := sum(cue.id in cues and cues[cue.id].line != cue.line for cue in own):
        yield f"{counted(moved, 'light cue')} of yours lost the line that it hung on, and is now on the nearest."
    if lost := sum(cue.id not in cues for cue in own):
        yield f"{counted(lost, 'light cue')} of yours went with its scene or its character."


def _blackout(scene: Scene) -> Blackout | None:
    return closing_blackout(scene.lines, by_line(move for move in scene.moves if move.origin == "script").keys())
