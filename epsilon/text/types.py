"""Names for the arrays that every layer passes around."""

from typing import Any

from numpy.typing import NDArray

Ints = NDArray[Any]
"""Integers of whatever width fits: token positions, word numbers, counts."""
Keys = NDArray[Any]
"""64-bit unsigned hashes."""
Floats = NDArray[Any]
Mask = NDArray[Any]
