"""Turn the kernel's options into a kernel, and refuse a problem too large for it."""

from copy import copy
from typing import Any

from svm_solver.kernels import Kernel, KernelFunction
from svm_solver.own_kernel import OwnKernel
from svm_solver.points import Points, variance_of
from svm_solver.route import MAX_LINEAR_FEATURES

MAX_KERNEL_POINTS = 200_000  # time grows as n squared, to minutes by here


def choose_kernel(
    X: Points, kernel: Any, gamma: Any, degree: Any, coef0: Any
) -> KernelFunction | None:
    """The kernel that the options describe, or None for the plain dot product."""
    if isinstance(kernel, Kernel):
        chosen = copy(kernel)  # the caller may go on to change theirs
    elif callable(kernel):
        return OwnKernel(kernel)
    elif not isinstance(kernel, str):
        raise ValueError(
            f"kernel must be a name or a function, not a {type(kernel).__name__}. For "
            "a matrix K of your own, let X hold each point's number, and give a "
            "function that looks those numbers up in K."
        )
    else:
        chosen = Kernel(kernel, gamma_value(X, kernel, gamma), degree, coef0)
    return None if chosen.name == "linear" else chosen


def gamma_value(X: Points, kernel: Any, gamma: Any) -> Any:
    """gamma as a number. Its two names mean what they mean in scikit-learn."""
    if not isinstance(gamma, str):
        return gamma
    if gamma not in ("scale", "auto"):
        raise ValueError(
            f'gamma must be "scale", "auto" or a number above 0, not {gamma!r}.'
        )
    d = X.shape[1]
    if gamma == "auto" or kernel == "linear":  # which has no use for the variance
        return 1 / d
    variance = variance_of(X)
    if variance == 0:
        return 1.0
    scale = 1 / (d * variance)
    if not 0 < scale < float("inf"):
        raise ValueError(
            'gamma="scale" cannot be computed, because the numbers in X are too '
            "extreme to be squared. Rescale the features."
        )
    return scale


def refuse_too_large(X: Points, kernel: KernelFunction | None) -> None:
    """Refuse at once a problem that would take many minutes."""
    n, d = X.shape
    if n <= MAX_KERNEL_POINTS or (kernel is None and d <= MAX_LINEAR_FEATURES):
        return
    raise ValueError(
        f"X has {n:,} points, which is over the limit of {MAX_KERNEL_POINTS:,} points. "
        "Train on a sample. Only the linear kernel takes more, and then with at most "
        f"{MAX_LINEAR_FEATURES:,} features."
    )
