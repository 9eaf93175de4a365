"""The package's name for a NumPy array."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
