"""Our short name for a NumPy array, and the size of rounding errors in one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

EPS = float(np.finfo(float).eps)  # the relative size of one rounding error
SUM_ERROR = 4 * EPS  # what the errors in a sum come to in practice, beside its terms
FLAT = 50 * EPS  # a direction this much shorter than the longest is only rounding
EQUAL = 1e-12  # two long sums that agree this closely differ only by rounding
