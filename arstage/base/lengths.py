"""Lengths as people write them."""

import re
from typing import Literal

Measure = Literal["metres", "feet"]
FOOT_M = 0.3048
_MM_IN = {"": 1.0, "mm": 1.0, "cm": 10.0, "m": 1000.0, "in": 25.4}


def length_in_words(metres: float, measure: Measure) -> str:
    """`1.25 m`, or `4' 1"`."""
    if measure == "metres":
        return f"{round(metres, 2) + 0.0:g} m"
    feet, inches = divmod(round(abs(metres) / FOOT_M * 12), 12)
    sign = "-" * (metres < 0 and bool(feet or inches))
    return sign + " ".join([f"{feet}'"] * bool(feet or not inches) + [f'{inches}"'] * bool(inches))


def millimetres(text: str) -> float:
    """Of `32mm`, `3,2 cm`, `1.25in` or a plain `32`. It is 0 for anything else."""
    parts = re.fullmatch(r"([0-9]{1,9}(?:[.,][0-9]*)?|\.[0-9]+) ?(mm|cm|m|in|)", text.strip().lower())
    return round(float(parts[1].replace(",", ".")) * _MM_IN[parts[2]], 3) if parts else 0.0
