"""Check the options of `fit`, and turn them into ceilings and a kernel."""

from typing import Any

import numpy as np

from svm_solver.arrays import Array
from svm_solver.inputs import real_or_nan
from svm_solver.kernels import Kernel

MAX_LINEAR_SIDE = 2000  # the linear solvers factorise matrices of side min(n, d)
MAX_KERNEL_POINTS = 200_000  # time grows as n squared, to many minutes by here


def ceilings(C: Any, n: int) -> Array:
    """The ceiling of each point's alpha."""
    if not real_or_nan(C) > 0:
        raise ValueError(f"C must be a number above 0, or np.inf, not {C!r}.")
    return np.broadcast_to(float(C), n)


def choose_kernel(
    X: Array, kernel: Any, gamma: Any, degree: Any, coef0: Any
) -> Kernel | None:
    """The kernel that the options describe, or None for the linear one."""
    if kernel not in ("linear", "rbf", "poly"):
        raise ValueError(f"kernel is linear, rbf or poly, not {kernel!r}.")
    is_named = isinstance(gamma, str) and gamma in ("scale", "auto")
    if not (is_named or 0 < real_or_nan(gamma) < np.inf):
        raise ValueError(f"gamma is scale, auto or above 0, not {gamma!r}.")
    if not (real_or_nan(degree) >= 1 and degree % 1 == 0):
        raise ValueError(f"degree must be 1, 2, 3..., not {degree!r}.")
    if not 0 <= real_or_nan(coef0) < np.inf:
        raise ValueError(f"coef0 must be 0 or more for a valid kernel: {coef0!r}.")
    refuse_too_large(X, kernel)
    if kernel == "linear":
        return None
    return Kernel(kernel, gamma_value(X, gamma), degree, float(coef0))


def gamma_value(X: Array, gamma: float | str) -> float:
    """gamma as a number. Its two names mean what they mean in scikit-learn."""
    d = X.shape[1]
    if gamma == "auto":
        return 1 / d
    if gamma == "scale":
        variance = X.var()
        return 1 / (d * variance) if variance > 0 else 1.0
    return float(gamma)


def refuse_too_large(X: Array, kernel: str) -> None:
    """Refuse at once a problem that would take many minutes."""
    if kernel == "linear" and min(X.shape) > MAX_LINEAR_SIDE:
        raise ValueError(
            f"X has shape {X.shape}. The linear kernel's limit is "
            f"{MAX_LINEAR_SIDE:,} points, or else that many features."
        )
    if kernel != "linear" and len(X) > MAX_KERNEL_POINTS:
        raise ValueError(
            f"X has shape {X.shape}. The {kernel} kernel's limit is "
            f"{MAX_KERNEL_POINTS:,} points."
        )
