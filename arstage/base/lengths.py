"""Lengths as people write them."""

from typing import Literal

Measure = Literal["metres", "feet"]
FOOT_M = 0.3048


def length_in_words(metres: float, measure: Measure) -> str:
    """`1.25 m`, or `4' 1"`."""
    if measure == "metres":
        return f"{round(metres, 2) + 0.0:g} m"
    feet, inches = divmod(round(abs(metres) / FOOT_M * 12), 12)
    sign = "-" * (metres < 0 and bool(feet or inches))
    return sign + " ".join([f"{feet}'"] * bool(feet or not inches) + [f'{inches}"'] * bool(inches))
