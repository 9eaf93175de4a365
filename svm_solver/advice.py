"""What to say when nothing could be proved: only steps that this call has not taken."""

import numpy as np

from svm_solver.errors import ConvergenceError
from svm_solver.kernels import Kernel, diagonal_of
from svm_solver.points import Points, ranges_of
from svm_solver.problem import Problem

ORDINARY_SIZE = 10  # a standardised feature's numbers are within this factor of 1
LARGE_VALUE = 1e4  # of a kernel


def no_proof(problem: Problem) -> ConvergenceError:
    """The error for this problem, with its cause and the steps that would help."""
    if problem.is_hard:
        cause = (
            "the classes overlap, or the street between them is too narrow for "
            "double precision"
        )
    else:
        cause = "the sums in this problem have more digits than double precision holds"
    steps = "; or ".join(remedies(problem))
    return ConvergenceError(
        f"No answer could be proved: {cause}. What may help: {steps}."
    )


def remedies(problem: Problem) -> list[str]:
    """Changes to the call that would make its numbers less extreme."""
    steps = []
    if problem.is_hard:
        steps.append("give a finite C, such as C=1")

    kernel = problem.kernel
    is_own = kernel is not None and not isinstance(kernel, Kernel)
    if not is_own and not looks_standardised(problem.X):
        steps.append("standardise the features")
    elif kernel is not None and not diagonal_of(kernel, problem.X).max() < LARGE_VALUE:
        if is_own:
            steps.append("scale the kernel so that its values are near 1")
        else:
            steps.append(
                "lower gamma, coef0 or degree, to bring the kernel nearer to 1"
            )

    is_large = not problem.is_hard and problem.C.max() > LARGE_VALUE
    if is_large and problem.C.max() > LARGE_VALUE * np.median(problem.C):
        steps.append("make the largest weights a thousand times smaller")
    elif is_large or not steps:
        steps.append("make C a thousand times smaller")
    return steps


def looks_standardised(X: Points) -> bool:
    """Whether every feature that varies has a mean near 0 and a deviation near 1."""
    mean = np.ravel(X.mean(axis=0))
    mean_square = np.ravel((X * X).mean(axis=0))
    deviation = np.sqrt(np.maximum(mean_square - mean**2, 0))
    varies = ranges_of(X) > 0
    is_ordinary = (deviation > 1 / ORDINARY_SIZE) & (mean_square < ORDINARY_SIZE**2)
    return bool(np.all(is_ordinary[varies]))
