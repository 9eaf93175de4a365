"""Turn the interior-point method's estimate into a start for the active-set method."""

import numpy as np

from svm_solver.arrays import FLAT, Array
from svm_solver.interior_point import constraint_matrix
from svm_solver.screening import screened_interior_point


def interior_start(X: Array, y: Array, C: Array) -> Array:
    """A feasible beta near the best, for finite ceilings C."""
    n, d = X.shape
    if d > n:
        # n axes are enough for n points. With X.T = axes @ R, as in spaces.py, the
        # rows of R.T are the same points in fewer coordinates.
        X = np.transpose(np.linalg.qr(X.T, mode="r"))
    A = constraint_matrix(X, y)
    z, alpha = screened_interior_point(A, C)
    distance_from_edge = np.abs(A @ z - 1)
    alpha = balanced(alpha, y, C, distance_from_edge)
    return alpha * y


def balanced(alpha: Array, y: Array, C: Array, distance: Array) -> Array:
    """alpha with sum_i alpha_i y_i = 0 again, which rounding to the limits upset.

    The points at the least `distance` from their edges give way first.
    """
    excess = alpha @ y
    if abs(excess) <= FLAT * alpha.sum():  # mending mere rounding would free a point
        return alpha
    way = -np.sign(excess) * y  # +1 if a rise in this alpha would help, -1 if a fall
    spare = np.where(way > 0, C - alpha, alpha)

    # In turn, each point gives all that it can spare, until the excess is gone.
    order = np.argsort(distance)
    given_before = np.empty_like(spare)
    given_before[order] = np.cumsum(spare[order]) - spare[order]
    given = np.clip(abs(excess) - given_before, 0, spare)
    return np.clip(alpha + way * given, 0, C)
