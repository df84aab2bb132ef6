"""A move in the short form that `arstage lines` prints, which programs may read."""

from collections.abc import Mapping

from arstage.base.records import Record
from arstage.blocking.moves import AtPoint

_WORDS = {
    "business": "{}",
    "by": "by {}",
    "away_from": "from {}",
    "distance_m": "{} m",
    "facing": "facing {}°",
    "degrees": "{}°",
}
_WORDS |= {"ahead_m": "{} m ahead", "left_m": "{} m left", "seconds": "for {} s", "gait": "({})", "other": "and {}"}
_UNSAID = ("area", "character", "piece", "side", "facing", "near", "shift", "do")


def summary(record: Record, names: Mapping[str, str]) -> str:
    """`names` are the characters', by id."""
    if isinstance(record, AtPoint):
        return f"({record.x:g}, {record.y:g})"
    parts = []
    for field, about in type(record).model_fields.items():
        value = getattr(record, field)
        if field == "kind":
            parts += [value] * (value not in _UNSAID)
        elif value != about.default and field not in ("text", "motion", "via", "near"):
            shown = (
                summary(value, names)
                if isinstance(value, Record)
                else field
                if value is True
                else names.get(value, value)
            )
            parts.append(_WORDS.get(field, "{}").format(f"{shown:.3g}" if isinstance(shown, float) else shown))
    return " ".join(parts)
