"""Choose a solver, and the next one if its answer cannot be proved."""

from collections.abc import Iterator

import numpy as np

from svm_solver.active_set import active_set
from svm_solver.errors import ConvergenceError, NotSeparableError
from svm_solver.head_start import interior_start
from svm_solver.kernel_space import KernelSpace
from svm_solver.kernels import Kernel
from svm_solver.linear_space import LinearSpace
from svm_solver.overlap import point_in_both_hulls, point_with_both_labels
from svm_solver.problem import Problem, Ray, Solution
from svm_solver.proof import Proof, prove
from svm_solver.smo import FINE, ROUGH, smo

FEW_DIMENSIONS = 50  # up to here, a hard margin is found soonest from beta = 0
NEARLY_HARD = 1e10  # on data of size 1, a ceiling that only a hair-thin margin reaches


def solve(problem: Problem) -> Proof:
    """A proved answer, or an error that says why there is none."""
    if problem.kernel is None:
        proof = solve_linear(problem)
    else:
        proof = solve_with_kernel(problem, problem.kernel)
    if proof is None:
        raise ConvergenceError(
            "No answer could be proved: the margin is very thin or absent, or the "
            "numbers are too extreme for double precision. Use a smaller C, such as "
            "C=1, or standardise the features."
        )
    return proof


def solve_linear(problem: Problem) -> Proof | None:
    """Let the active-set method finish from each start in turn."""
    space = LinearSpace(problem.X)
    for start in linear_starts(problem, space):
        result = active_set(space, problem.y, problem.C, start)
        if isinstance(result, Solution) and (proof := prove(problem, space, result)):
            return proof
    if problem.is_hard:
        point = point_in_both_hulls(problem, result.beta)
        if point is not None:
            raise NotSeparableError(point)
    return None


def linear_starts(problem: Problem, space: LinearSpace) -> Iterator[np.ndarray]:
    """Feasible betas to start from, the most promising first."""
    y = problem.y
    if not problem.is_hard:
        yield interior_start(space.X, y, problem.C)
    elif min(space.X.shape) > FEW_DIMENSIONS:
        # The interior-point method needs a ceiling. One that no alpha reaches will do.
        ceiling = NEARLY_HARD / space.X.var()
        beta = interior_start(space.X, y, np.full(len(y), ceiling))
        if np.abs(beta).max() < ceiling:
            yield beta
    yield np.zeros(len(y))


def solve_with_kernel(problem: Problem, kernel: Kernel) -> Proof | None:
    """SMO for a rough answer, and the active-set method to finish it."""
    y, C = problem.y, problem.C
    if problem.is_hard:
        point = point_with_both_labels(problem.X, y)
        if point is not None:
            raise NotSeparableError(point)
    space = KernelSpace(problem.X, kernel)
    beta, r, violation = smo(space, y, C)
    if problem.is_hard and violation > ROUGH:  # still climbing: from zero is quicker
        beta = np.zeros(len(y))
    result: Solution | Ray = Solution(beta, y - r)
    if violation > FINE:
        result = active_set(space, y, C, beta)
    return prove(problem, space, result) if isinstance(result, Solution) else None
