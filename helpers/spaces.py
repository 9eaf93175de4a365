"""The linear algebra under the active-set method: where w lives, and how it moves."""

from typing import Any

import numpy as np
from scipy.linalg import qr

from helpers.inputs import Array

EPS = np.finfo(float).eps  # the relative size of one rounding error
ROUNDING = 4 * EPS  # what the errors in a sum come to in practice, relative to its terms
FLAT = 50 * EPS  # a direction this much shorter than the longest is rounding, not geometry
SAMPLE = 1000  # enough points to find the middle of the data


class LinearSpace:
    """Carries w itself: summed afresh from beta, it would lose its digits to cancellation."""

    def __init__(self, X: Array) -> None:
        self.origin = np.median(X[:: 1 + len(X) // SAMPLE], axis=0)  # a mean would chase outliers
        self.X = np.subtract(X, self.origin, order="F")

    def reset(self, beta: Array) -> None:
        self.w = beta @ self.X

    def scores(self, rows: Any = slice(None)) -> Array:
        return self.X[rows] @ self.w

    def rounding(self, beta: Array, rows: Array) -> float:
        """How far rounding may have moved the scores of these rows."""
        return ROUNDING * np.max(np.abs(self.X[rows]) @ np.abs(self.w))

    def factor(self, free: Array) -> tuple[Array, Array]:
        """The steps from the first free point to the others, as columns of a triangular R.

        R has a row for each independent direction. `order` says which step is in which column.
        """
        steps = (self.X[free[1:]] - self.X[free[0]]).T
        by_size = np.argsort(-np.abs(steps).sum(axis=1))  # so QR keeps a small feature's digits
        basis, R, order = qr(steps[by_size], mode="economic", pivoting=True, check_finite=False)
        rank = np.sum(np.abs(R.diagonal()) > FLAT * np.abs(R).max(initial=0))
        self.basis = basis[np.argsort(by_size), :rank]
        return R[:rank], order

    def move(self, free: Array, change: Array, w_change: Array) -> None:
        """Take a step. `w_change` is in the coordinates of the last R."""
        self.w += self.basis @ w_change


Space = LinearSpace
