"""Light cues in plain words, for the window and for a prompt book."""

from collections.abc import Sequence

from arstage.blocking.lighting.cues import PLAIN, Angle, Lamp, LightCue
from arstage.blocking.lines import Line
from arstage.blocking.moves import AtCharacter, AtPiece, Side
from arstage.blocking.telling import Telling

ANGLES: dict[Angle, str] = {
    "front": "the front",
    "left": "stage left",
    "right": "stage right",
    "back": "behind",
    "top": "above",
}
SIDES = {"down": "downstage", "up": "upstage", "left": "stage left", "right": "stage right"}
_KINDS = {"general": "general light", "wash": "wash", "spot": "spot", "follow": "follow-spot"}


def cue_label(cue: LightCue) -> str:
    """As a stage manager writes it: `LX 4.5`."""
    return f"LX {cue.number:.10g}"


def cue_in_words(cue: LightCue, telling: Telling) -> str:
    """What it does, as in `General light to 40%, blue spot on Anna, over 2 s`."""
    is_dark = cue.clears and any(lamp.kind == "general" and not lamp.level for lamp in cue.lamps)
    told = [_change(lamp, telling) for lamp in cue.lamps if lamp.level or not is_dark]
    if is_dark:
        told.insert(0, "all else out" if told else "blackout")
    elif cue.clears and cue.lamps == (PLAIN,):
        told = ["back to plain light"]
    elif cue.clears:
        told.append("all other washes and spots out" if len(told) > 1 else "washes and spots out")
    text = ", ".join(told or ["no change"]) + (f", over {cue.fade_s:g} s" if cue.fade_s and told else "")
    return text[0].upper() + text[1:]


def cue_moment(cue: LightCue, lines: Sequence[Line], time_s: float | None = None) -> str:
    """When it goes, as in `Line 12, on "handbag"`. `lines` are its scene's, and `time_s` is for a cue on none."""
    at = next((at for at, line in enumerate(lines) if line.id == cue.line), None)
    if at is None:
        time_s = cue.after_s + cue.wait_s if time_s is None else time_s
        return f"{time_s:.1f} s into the scene" if time_s else "As the scene opens"
    line, number = lines[at], sum(bool(each.label) for each in lines[: at + 1])
    if not line.label:
        where = f"the direction after line {number}" if number else "the opening direction"
        text = f"{'At the end of' if cue.word else 'On'} {where}"
    elif cue.word >= len(line.words):
        text = f"Line {number}, at its end"
    else:
        text = f"Line {number}" + f', on "{line.words[cue.word].strip(".,;:!?")}"' * bool(cue.word)
    return text + f", after {cue.wait_s:g} s" * bool(cue.wait_s)


def lamp_name(lamp: Lamp, telling: Telling) -> str:
    """As in `spot on Anna` or `wash DL`."""
    if lamp.on is None:
        return _KINDS[lamp.kind]
    where = SIDES[lamp.on.side] if isinstance(lamp.on, Side) else telling.thing(lamp.on)
    link = "on " if isinstance(lamp.on, AtCharacter | AtPiece) else "at " if where.startswith("(") else ""
    return f"{_KINDS[lamp.kind]} {link}{where}"


def _change(lamp: Lamp, telling: Telling) -> str:
    name, level = lamp_name(lamp, telling), "full" if lamp.level == 1 else f"{lamp.level:.0%}"
    if not lamp.level:
        return f"{name} out"
    name = f"{lamp.gel} {name}" if lamp.gel else name
    if lamp.kind == "general":
        return f"{name} to {level}"
    width, angle = f"{telling.length(lamp.width_m)} wide", f"from {ANGLES[lamp.angle or 'front']}"
    return name + f" {width}" * bool(lamp.width_m) + f" {angle}" * bool(lamp.angle) + f" at {level}" * (lamp.level < 1)
