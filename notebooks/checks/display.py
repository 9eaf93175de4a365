"""Write values for a learner to read, alike on every machine."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from helpers import Array

MOST_ENTRIES = 40


def written(value: Any) -> str:
    """A value as it would be typed, to seven figures, whatever NumPy's options."""
    if isinstance(value, np.ndarray | np.generic):
        if value.size > MOST_ENTRIES:
            return f"an array of shape {value.shape}"
        return written(value.tolist())
    if isinstance(value, list):
        return "[" + ", ".join(map(written, value)) + "]"
    if isinstance(value, float):
        return f"{value + 0.0:.7g}"  # adding zero turns -0 into 0
    return repr(value)


def without_noise(result: Array) -> Array:
    """The result with its rounding errors around zero, which vary, made zero."""
    if result.dtype.kind != "f":
        return result
    return np.where(np.abs(result) < 1e-12, 0.0, result)


def assignments(values: Mapping[str, Any]) -> list[str]:
    """One indented line of the form `name = value` for each value."""
    return [f"    {name} = {written(value)}" for name, value in values.items()]
