"""The figure's parts and their parameters, in the director's words, with the range that each control offers."""

from arstage.figures.rig.parameters import EXPRESSIONS, FIGURE, JOINT_ANGLES, is_length
from arstage.figures.rig.physique import Physique
from arstage.figures.rig.skeleton import LIMB_PARTS, SIDES, STANDARD_HEIGHT_M

SKELETON = Physique(height_m=STANDARD_HEIGHT_M).skeleton  # which phrases are written for
WHOLE = "figure"
_TITLES = {WHOLE: "whole figure", "pelvis": "hips", "collar": "shoulder", "index": "forefinger"}
_WORDS = {
    "x": "To stage left",
    "y": "Upstage",
    "side": "To its left",
    "pitch": "On the toes",
    "heading": "Heading",
    "knee": "Knee out",
    "eyes.turn": "Eyes across",
    "eyes.raise": "Eyes up",
    "mouth.open": "Mouth open",
    "blink": "Eyes shut",
}
_RANGES = {
    "x": (-5, 5),
    "y": (-5, 5),
    "side": (-0.6, 0.6),
    "ahead": (-0.6, 0.6),
    "rise": (-0.85, 1),
    "pitch": (-25, 55),
    "knee": (-45, 60),
}


def _title(part: str) -> str:
    side, _, limb = part.partition("_")
    words = f"{side} {_TITLES.get(limb, limb)}" if side in SIDES else _TITLES.get(part, part)
    return words.replace("_", " ").capitalize()


_JOINTED = ("waist", "ribs", "chest", "neck", "head", *(f"{side}_{part}" for side in SIDES for part in LIMB_PARTS))
PARAMETERS: dict[str, tuple[str, ...]] = {
    WHOLE: ("facing", "x", "y"),
    "pelvis": tuple(f"pelvis.{name}" for name in ("bend", "lean", "twist", "rise", "side", "ahead")),
    "face": (*(f"face.{name}" for name in EXPRESSIONS), "mouth.open", "blink", "eyes.turn", "eyes.raise"),
    **{part: tuple(name for name in JOINT_ANGLES if name.startswith(f"{part}.")) for part in _JOINTED},
}
PARTS = {part: _title(part) for part in PARAMETERS}
ON_THE_FLOOR = {side: tuple(f"{side}_foot.{name}" for name in ("pitch", "heading", "knee")) for side in SIDES}
_OWNERS = {name: part for part, names in PARAMETERS.items() for name in names}


def part_of(parameter: str) -> str:
    return _OWNERS.get(parameter) or (part if (part := parameter.partition(".")[0]) in PARTS else WHOLE)


def word_for(parameter: str) -> str:
    """Among those of its part."""
    last = parameter.rpartition(".")[2]
    return _WORDS.get(parameter) or _WORDS.get(last) or last.capitalize()


def title_of(parameter: str) -> str:
    return f"{PARTS[part_of(parameter)]}: {word_for(parameter).lower()}"


def range_of(parameter: str) -> tuple[float, float]:
    """A joint's limits. What has none is given a range that will do."""
    low, high = FIGURE.limits[parameter]
    return (low, high) if high < 1e9 else _RANGES.get(parameter.rpartition(".")[2], (-180, 180))


def form_of(parameter: str) -> str:
    """Of its readout, for the % operator."""
    return "%.2f m" if is_length(parameter) else "%.2f" if range_of(parameter) == (0, 1) else "%.0f°"
