"""The active-set method of lesson 10: guess the points on the edges, solve, and mend the guess.

It works with beta = alpha * y, so that w = beta @ X and the equality is sum(beta) = 0. The guess
is called `free`. A point's residual, y - w . x, is the b that would put it on its edge.
"""

import numpy as np
from scipy.linalg import solve_triangular

from helpers.inputs import Array
from helpers.spaces import Space

TIE = 1e-11  # decision values this close count as equal: far below the gap that `fit` promises
TOGETHER = 1 + 1e-13  # steps in this ratio differ only by rounding, so both reach their limits
STEPS_PER_POINT = 20  # a point seldom enters more than twice; by this many, the method is cycling


def direction(space: Space, free: Array, y: Array, tie: float) -> tuple[Array, Array, float]:
    """The changes in the free beta and in w that put the free points on their edges, and 1.

    If no line can do that: a change that raises the dual and leaves w alone, and infinity.
    """
    R, order = space.factor(free)
    independent, dependent = np.hsplit(R, [len(R)])
    residual = y[free] - space.scores(free)
    wanted = (residual[1:] - residual[0])[order]  # taking differences cancels b
    w_change = solve_triangular(independent, wanted[: len(R)], "T", check_finite=False)
    unmet = wanted[len(R) :] - w_change @ dependent
    if np.all(np.abs(unmet) <= tie):
        unmet, full_step = 0 * unmet, 1.0
    else:
        w_change, full_step = 0 * w_change, np.inf
    rest = solve_triangular(independent, w_change - dependent @ unmet, check_finite=False)
    change = np.append(rest, unmet)[np.argsort(order)]
    return np.append(-change.sum(), change), w_change, full_step


def worst_violator(space: Space, free: Array, y: Array, inward: Array) -> tuple[int, float]:
    """The point outside `free` that is furthest on the wrong side of its edge, and how far."""
    violation = y - space.scores()
    violation -= violation[free].mean()
    violation *= inward
    violation[free] = 0
    return int(violation.argmax()), violation.max()


def active_set(space: Space, y: Array, C: float, beta: Array) -> Array:
    """Improve a feasible beta to the best; or give a direction in which the dual rises for ever."""
    inward = np.where(beta == 0, y, -y)  # the way in which a beta at its limit may move
    free = np.flatnonzero((beta != 0) & (beta * y < C))
    free = free if len(free) else np.array([0])  # b needs one point to hang on
    space.reset(beta)
    for _ in range(STEPS_PER_POINT * len(y)):
        change, w_change, full_step = direction(space, free, y, TIE + space.rounding(beta, free))
        limit = np.where(change * y[free] > 0, C * y[free], 0)  # alpha is heading for C, or for 0
        room = np.where(change != 0, (limit - beta[free]) / change, np.inf)
        step = min(room.min(), full_step)
        if not np.isfinite(step):
            return np.bincount(free, change, len(y))
        blocked = room <= step * TOGETHER
        beta[free] = np.where(blocked, limit, beta[free] + step * change)
        inward[free] = np.where(beta[free] == 0, y[free], -y[free])
        space.move(free, step * change, step * w_change)
        if blocked.any():
            free = free[:1] if blocked.all() else free[~blocked]
            continue
        worst, violation = worst_violator(space, free, y, inward)
        if not violation > TIE + space.rounding(beta, free):
            break
        free = np.append(free, worst)
    return beta
