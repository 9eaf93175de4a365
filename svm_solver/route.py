"""Choose a solver, and the next one if its answer cannot be proved."""

from collections.abc import Iterator

import numpy as np

from svm_solver.active_set import active_set
from svm_solver.advice import no_proof
from svm_solver.arrays import Array
from svm_solver.errors import NotSeparableError
from svm_solver.head_start import linear_start
from svm_solver.inputs import MAX_VALUES
from svm_solver.kernel_space import KernelSpace
from svm_solver.kernels import KernelFunction
from svm_solver.linear_space import LinearSpace
from svm_solver.overlap import meeting_point, point_with_both_labels, unit_box
from svm_solver.part import FINISHING_STEPS
from svm_solver.points import Points, features_in_use, variance_of
from svm_solver.problem import Problem, Ray, Solution, free_points, tidied
from svm_solver.proof import Proof, prove
from svm_solver.rounds import solve_in_rounds
from svm_solver.selection import ALL_AT_ONCE
from svm_solver.spaces import Space
from svm_solver.speedups.giants import with_giants_shrunk
from svm_solver.speedups.kernel_matrix import CachedRows, DotProducts, KernelMatrix
from svm_solver.speedups.tables import Table
from svm_solver.speedups.twins import twins_start

MAX_LINEAR_FEATURES = 2000  # the interior-point method factorises d + 1 equations
MANY_FEATURES = 200  # from here its n d^2 a step can cost more than rounds of SMO,
POINTS_PER_FEATURE = 50  # unless each feature has this many points
FEW_POINTS = 300  # up to here, the active-set method alone is quick with any kernel
FEW_DIMENSIONS = 50  # up to here, a hard margin is found soonest from beta = 0
NEARLY_HARD = 1e10  # on data of size 1, a ceiling that only a hair-thin margin reaches

Attempt = tuple[Space, Solution | Ray]


def solve(problem: Problem) -> Proof:
    """A proved answer, or an error that says why there is none."""
    for space, result in attempts(problem):
        if isinstance(result, Solution):
            proof = prove_tidily(problem, space, result)
            if proof is not None:
                return proof
        refuse_if_overlapping(problem, result)
    if problem.is_hard and problem.kernel is None and is_small_enough(problem.X):
        # Features of very different sizes can hide an overlap, so even them out.
        _, result = from_zero(problem, LinearSpace(unit_box(problem.X)))
        refuse_if_overlapping(problem, result)
    raise no_proof(problem)


def prove_tidily(problem: Problem, space: Space, solution: Solution) -> Proof | None:
    """A proof with no support vector that is mere rounding, if there is one."""
    tidy = tidied(solution, problem.C)
    proof = prove(problem, space, tidy)
    if proof is None and not np.array_equal(tidy.beta, solution.beta):
        return prove(problem, space, solution)  # a far point's tiny alpha can matter
    return proof


def refuse_if_overlapping(problem: Problem, result: Solution | Ray) -> None:
    """Raise if the multipliers, which have run away, describe a point in both hulls."""
    if problem.is_hard and problem.kernel is None:
        point = meeting_point(problem.X, problem.y, alpha=result.beta * problem.y)
        if point is not None:
            raise NotSeparableError(point)


def attempts(problem: Problem) -> Iterator[Attempt]:
    """Each route that the problem allows, the quickest first."""
    X = problem.X
    if problem.kernel is not None:
        yield from by_kernel_matrix(problem, kernel_matrix(X, problem.kernel))
        return
    if not is_wide(X):
        yield from by_features(problem)
    elif is_tall(X):
        # Where SMO crawls, one interior-point solve of the whole beats many of parts.
        yield from by_rounds(problem, KernelSpace(DotProducts(X)), may_crawl=False)
        yield from by_features(problem)
        yield from by_kernel_matrix(problem, DotProducts(X))
    else:
        yield from by_kernel_matrix(problem, DotProducts(X))
        if is_small_enough(X):
            yield from by_features(problem)
        else:
            yield from by_shrunken_features(problem)


def kernel_matrix(X: Points, kernel: KernelFunction) -> KernelMatrix:
    """K, written down at once if a round will take all the points anyway."""
    if X.shape[0] <= ALL_AT_ONCE:
        return Table(X, kernel, np.ascontiguousarray(kernel(X, X)))
    return CachedRows(X, kernel)


def is_wide(X: Points) -> bool:
    """Whether the points' dot products are a quicker way in than their features."""
    n, d = X.shape
    has_few_points = n < POINTS_PER_FEATURE * d
    return d > MAX_LINEAR_FEATURES or (d > MANY_FEATURES and has_few_points)


def is_tall(X: Points) -> bool:
    """Whether the features make far fewer equations than the points, and few enough."""
    n, d = X.shape
    return d <= min(n / 2, MAX_LINEAR_FEATURES)


def is_small_enough(X: Points) -> bool:
    """Whether the solvers that write w down can take these points."""
    n, d = X[:, features_in_use(X)].shape
    if d <= MAX_LINEAR_FEATURES:
        return True
    # Few points can be rewritten in n coordinates, if there is room to make them dense.
    return n <= MAX_LINEAR_FEATURES and n * d <= MAX_VALUES


def by_features(problem: Problem) -> Iterator[Attempt]:
    """The active-set method: after the interior-point method, and then from zero."""
    y = problem.y
    space = LinearSpace(problem.X)
    if not problem.is_hard:
        yield finished(problem, space, linear_start(space.X, y, problem.C))
    elif min(space.X.shape) > FEW_DIMENSIONS:  # n points span at most n dimensions
        # The interior-point method needs a ceiling, but one that no alpha reaches will
        # do. A multiplier goes as one over a squared length (lesson 05).
        ceiling = NEARLY_HARD / variance_of(space.X)
        beta = linear_start(space.X, y, np.full(len(y), ceiling))
        if np.abs(beta).max() < ceiling:
            yield finished(problem, space, beta)
    yield from_zero(problem, space)


def by_shrunken_features(problem: Problem) -> Iterator[Attempt]:
    """Rounds with any huge features shrunk, then the active set on the true ones."""
    X = with_giants_shrunk(problem.X)
    if X is None:
        return
    shrunken = KernelSpace(DotProducts(X))
    zero = np.zeros(len(problem.y))
    result = next(solve_in_rounds(shrunken, problem.y, problem.C, zero))
    space = LinearSpace(problem.X)
    size_of_factors = len(free_points(result.beta, problem.C)) * space.X.shape[1]
    if isinstance(result, Solution) and size_of_factors <= MAX_VALUES / 4:
        start = Solution(result.beta, space.w_of(result.beta))
        yield space, active_set(space, problem.y, problem.C, start, FINISHING_STEPS)


def by_kernel_matrix(problem: Problem, K: KernelMatrix) -> Iterator[Attempt]:
    """Rounds of all three solvers; and then, if it is small, the active set alone."""
    space = KernelSpace(K)
    yield from by_rounds(problem, space, may_crawl=True)
    if len(problem.y) <= FEW_POINTS:
        yield from_zero(problem, space)


def by_rounds(
    problem: Problem, space: KernelSpace, may_crawl: bool
) -> Iterator[Attempt]:
    """The rounds' candidates. Unless it `may_crawl`, they end if SMO does so early."""
    if problem.is_hard:
        point = point_with_both_labels(problem.X, problem.y)
        if point is not None:
            raise NotSeparableError(point)
    beta = twins_start(problem)
    for result in solve_in_rounds(space, problem.y, problem.C, beta, may_crawl):
        yield space, result


def from_zero(problem: Problem, space: Space) -> Attempt:
    """The active-set method with no head start."""
    return finished(problem, space, beta=np.zeros(len(problem.y)))


def finished(problem: Problem, space: Space, beta: Array) -> Attempt:
    """What the active-set method makes of this start."""
    start = Solution(beta, space.w_of(beta))
    return space, active_set(space, problem.y, problem.C, start)
