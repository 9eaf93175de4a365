"""Where w lives: among the features, or in a kernel's space. Both offer the same operations."""

from functools import lru_cache
from typing import Any

import numpy as np
from scipy.linalg import qr
from scipy.linalg.lapack import dpstrf

from helpers.certificate import MAX_GAP, ConvergenceError
from helpers.inputs import Array
from helpers.kernels import Kernel

EPS = np.finfo(float).eps  # the relative size of one rounding error
ROUNDING = 4 * EPS  # what the errors in a sum come to in practice, relative to its terms
FLAT = 50 * EPS  # a direction this much shorter than the longest is rounding, not geometry
SAMPLE = 1000  # enough points to find the middle of the data
CACHE_BYTES = 200e6  # for rows of the kernel matrix
MAX_FREE = 3000  # the kernel matrix of this many points takes 72 MB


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
        return ROUNDING * np.max(np.abs(self.X[rows]) @ np.abs(self.w), initial=0)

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


class KernelSpace:
    """Knows w only through its scores, and the points only through their dot products."""

    def __init__(self, X: Array, kernel: Kernel) -> None:
        self.X, self.kernel = X, kernel
        blocks = np.array_split(X, 1 + len(X) // 32)  # small, since only their diagonals are wanted
        self.diagonal = np.hstack([np.diag(kernel(block, block)).copy() for block in blocks])
        self.row = lru_cache(int(CACHE_BYTES / 8 / len(X)))(lambda i: kernel(X[i : i + 1], X)[0])

    def reset(self, beta: Array) -> None:
        self.values = np.zeros(len(beta))
        self.move(np.flatnonzero(beta), beta[beta != 0])

    def scores(self, rows: Any = slice(None)) -> Array:
        return self.values[rows]

    def rounding(self, beta: Array, rows: Array) -> float:
        lengths = np.sqrt(self.diagonal)
        error = EPS * lengths[rows].max(initial=0) * (np.abs(beta) @ lengths)
        return error if error < 10 * MAX_GAP else np.inf  # past any proof, so stop searching

    def factor(self, free: Array) -> tuple[Array, Array]:
        if len(free) > MAX_FREE:
            raise ConvergenceError(f"Over {MAX_FREE:,} points are on the edges. Lower C or gamma.")
        K = np.array([self.row(i)[free] for i in free.tolist()])
        R, order, rank, _ = dpstrf(K[1:, 1:] - K[1:, :1] - K[:1, 1:] + K[0, 0], FLAT * K.max())
        return np.triu(R[:rank]), order - 1  # LAPACK's pivoted Cholesky counts from 1

    def move(self, free: Array, change: Array, w_change: Array | None = None) -> None:
        for i, amount in zip(free.tolist(), change):
            self.values += amount * self.row(i)


Space = LinearSpace | KernelSpace
