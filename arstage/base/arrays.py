"""Names for the arrays that pass between layers."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Floats: TypeAlias = NDArray[Any]
Ints: TypeAlias = NDArray[Any]
Mask: TypeAlias = NDArray[Any]
Picture: TypeAlias = NDArray[Any]  # uint8: (rows, columns, 3) in blue, green, red order, or (rows, columns) grey
