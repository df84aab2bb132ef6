"""MYCIN's certainty factors, from -100 to 100.

MYCIN combines two of a sign as a + b - ab, and two of opposite signs as (a + b) / (1 - min(|a|, |b|)). Both are a sum
of the weights below, so evidence is added up as weights, in any order, for many cases at once.
"""

from typing import Any

import numpy as np

_SUREST = 1 - 1e-9  # so that 100 against -100 is 0


def weight(certainty: Any) -> Any:
    return -np.sign(certainty) * np.log1p(-np.minimum(np.abs(certainty) / 100, _SUREST))


def certainty(weight: Any) -> Any:
    return -100 * np.sign(weight) * np.expm1(-np.abs(weight))


def whole(weight: float) -> int:
    """The certainty as it is shown."""
    return round(float(certainty(weight)))
