"""A speed-up for SMO when many points are free: move them all at once.

Lesson 10 finds the summit for the free points by solving equations, and stops at the
first limit on the way. Here we only estimate the summit, by the method of conjugate
gradients, and any beta that would pass its limit is cut back to it.
"""

import numpy as np
from scipy.linalg.blas import dsymv

from svm_solver.arrays import FLAT, Array
from svm_solver.problem import Solution, free_points, limits

MAX_GRADIENTS = 40
SHARES_OF_LEAP = (1, 0.5, 0.2, 0.05)  # tried in turn, until one raises D
MAX_CUTS = 20


def leap(K: Array, y: Array, C: Array, start: Solution, tol: float) -> Solution:
    """A feasible solution with a higher D, or else `start` itself."""
    free = free_points(start.beta, C)
    lowest, highest = limits(y[free], C[free])
    r = y - start.w
    to_summit = conjugate_gradients(K, r, free, tol)

    for share in SHARES_OF_LEAP:
        beta = start.beta.copy()
        beta[free] = cut_back(beta[free] + share * to_summit[free], lowest, highest)
        delta = beta - start.beta
        score_change = times(K, delta)
        gain = delta @ (r - score_change / 2)  # the change in D
        is_balanced = abs(delta.sum()) <= FLAT * np.abs(beta).sum()
        if is_balanced and gain > 0:
            return Solution(beta, start.w + score_change)
    return start


def conjugate_gradients(K: Array, r: Array, free: Array, tol: float) -> Array:
    """The change in beta that makes r nearly the same at all the free points.

    Along a direction p, D changes by  t (slope . p) - t^2 (p . K p) / 2,  and each step
    goes to that parabola's peak. The next direction is the new slope plus just enough
    of p to make  p_next . K p = 0,  so that it does not undo what this step gained.
    """
    delta = np.zeros(len(r))
    direction = np.zeros(len(r))
    slope = r[free] - r[free].mean()  # now it sums to 0, and so keeps sum_i beta_i
    direction[free] = slope
    for _ in range(MAX_GRADIENTS):
        score_change = times(K, direction)[free]
        curvature = direction[free] @ score_change
        steepness = slope @ slope
        is_level = np.ptp(slope) < tol / 2  # the violation among the free points
        if is_level or not curvature > 0:
            break
        # After a peak, the slope has no part along the last direction.
        t = steepness / curvature  # so slope . p is slope . slope
        delta += t * direction
        slope -= t * score_change
        slope -= slope.sum() / len(slope)
        direction *= (slope @ slope) / steepness
        direction[free] += slope
    delta[free] -= delta[free].mean()  # rounding adds up
    return delta


def cut_back(beta: Array, lowest: Array, highest: Array) -> Array:
    """beta within its limits. Those that are inside share out what the others lose."""
    total = beta.sum()
    for _ in range(MAX_CUTS):
        cut = np.clip(beta, lowest, highest)
        inside = (lowest < cut) & (cut < highest)
        if np.array_equal(cut, beta) or not inside.any():
            break
        beta = cut + inside * (total - cut.sum()) / inside.sum()
    return cut


def times(K: Array, vector: Array) -> Array:
    """K @ vector, reading only half of the symmetric K."""
    return dsymv(1.0, K.T, vector)
