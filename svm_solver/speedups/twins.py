"""A head start for the rounds, where many rows repeat or nearly repeat.

Equal points with one label act as a single point whose ceiling is the sum of theirs.
Points that the RBF kernel can hardly tell apart, which we call twins, nearly do. So we
merge each group of twins, solve that smaller problem, and share out its multipliers.
The rounds go on from there with the true points, so a poor merger costs only time.
"""

import numpy as np
from scipy import sparse

from svm_solver.arrays import Array
from svm_solver.kernel_space import KernelSpace
from svm_solver.kernels import Kernel, is_rbf
from svm_solver.points import Points, features_in_use
from svm_solver.problem import Problem, Ray, Solution, free_points, tidied
from svm_solver.progress import on_a_part
from svm_solver.rounds import solve_in_rounds
from svm_solver.speedups.kernel_matrix import CachedRows
from svm_solver.stopping import dual_objective

FEW_POINTS = 1500  # up to here, solving twice saves little
DIRECTIONS = 8  # points whose shadows are close on so many random lines are close
GRIDS = 3  # twins that one grid parts will probably share a cell of another
CELL = 0.2  # the width of a grid's cells, in the units of `shadows_of`
A_CROWD = 0.25  # a merger that saves this share of the points pays for itself
A_FEW = 10  # copies; fewer do the rounds little harm


def twins_start(problem: Problem) -> Array:
    """A feasible beta, near the optimum as a rule. It is 0 if there are few twins."""
    n = len(problem.y)
    if n <= FEW_POINTS or not is_rbf(problem.kernel):
        return np.zeros(n)
    shadows = shadows_of(problem.X, problem.kernel.gamma)
    group = groups_in_cells(shadows / CELL, problem.y)
    saved = n - 1 - group.max()
    saved_by_wider_cells = n - 1 - groups_in_cells(shadows / CELL / 2, problem.y).max()
    # Even a few copies slow the rounds down, which must choose between them. Copies are
    # far closer than other neighbours, so wider cells would catch hardly any more.
    has_copies = saved >= max(A_FEW, 2 / 3 * saved_by_wider_cells)
    if has_copies or saved >= A_CROWD * n:
        return by_way_of_groups(problem, problem.kernel, group)
    return np.zeros(n)


def shadows_of(X: Points, gamma: float) -> Array:
    """Places along random lines, in widths of the kernel or, if less, of the data."""
    X = X[:, features_in_use(X)]
    shadows = X @ np.random.default_rng(0).normal(size=(X.shape[1], DIRECTIONS))
    return shadows / min(gamma**-0.5, shadows.std(axis=0).mean())


def groups_in_cells(shadows: Array, y: Array) -> Array:
    """A number from 0 up for each point, shared by those of its label in its cell."""
    rng = np.random.default_rng(0)
    for _ in range(GRIDS):
        cells = np.floor(shadows + rng.random(DIRECTIONS)).astype(int)
        # One number is quicker to sort than a row. Its last bit keeps the labels apart.
        keys = 2 * (cells @ rng.integers(2**62, size=DIRECTIONS)) + (y > 0)
        _, firsts, group = np.unique(keys, return_index=True, return_inverse=True)
        shadows = shadows[firsts[group]]  # so that no later grid parts a group
    return group


@on_a_part()
def by_way_of_groups(problem: Problem, kernel: Kernel, group: Array) -> Array:
    """The beta that comes of solving with one point, its mean, for each group."""
    X, y, C = problem.X, problem.y, problem.C
    sizes = np.bincount(group)
    averaging = sparse.csr_array((1 / sizes[group], (group, np.arange(len(y)))))
    K = CachedRows(averaging @ X, kernel)
    labels = np.sign(averaging @ y)
    ceilings = np.bincount(group, weights=C)
    zero = np.zeros(len(sizes))
    merged = next(solve_in_rounds(KernelSpace(K), labels, ceilings, zero))
    if isinstance(merged, Ray) or not dual_objective(merged, labels) > 0:
        return np.zeros(len(y))  # it is no better than that

    # In a group that is neither empty nor full, the worst placed point is served first.
    is_free = np.isin(group, free_points(merged.beta, ceilings))
    rivals = np.flatnonzero(is_free & (sizes[group] > 1))
    values = np.zeros(len(y))
    values[rivals] = y[rivals] * K.scorer(merged.beta)(X[rivals])
    alpha = shared_out(np.abs(merged.beta), group, C, queue=np.argsort(values))
    return tidied(Solution(y * alpha, merged.w[group]), C).beta


def shared_out(totals: Array, group: Array, C: Array, queue: Array) -> Array:
    """Alphas. Each point in turn takes all that it may of its group's total."""
    alpha = np.zeros(len(group))
    left = totals.copy()
    for i in queue[totals[group[queue]] > 0]:
        alpha[i] = min(C[i], left[group[i]])
        left[group[i]] -= alpha[i]
    return alpha
