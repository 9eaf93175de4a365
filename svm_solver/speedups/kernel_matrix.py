"""Three ways to hold the matrix K, which may be far too large to write down."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np
from scipy.linalg.blas import daxpy

from svm_solver.arrays import Array
from svm_solver.kernels import Kernel, KernelFunction, against, diagonal_of
from svm_solver.points import Points, centre_of, centred, dense_features, dot_products
from svm_solver.scorers import KernelScorer, LinearScorer, Scorer, blocks

CACHE_BYTES = 200e6  # for rows of K
CHEAP_FEATURES = 8  # up to here, computing a row twice is quicker than storing it
MANY_ROWS = 1500


class KernelMatrix(ABC):
    """K_ij = kernel(x_i, x_j), for the rows x of X."""

    def __init__(self, X: Points, kernel: KernelFunction, diagonal: Array) -> None:
        self.X = X
        self.kernel = kernel
        self.diagonal = diagonal

    @abstractmethod
    def among(self, points: Array) -> Array:
        """The rows and columns of K that belong to these points."""

    @abstractmethod
    def sum_of_rows(self, points: Array, amounts: Array) -> Array:
        """The sum of these points' rows of K, each multiplied by its amount."""

    def scorer(self, beta: Array) -> Scorer:
        """The function that scores new points."""
        support = np.flatnonzero(beta)
        return KernelScorer(self.kernel, self.X[support], beta[support])


class CachedRows(KernelMatrix):
    """Computes rows when they are first needed, and keeps as many as fit."""

    def __init__(self, X: Points, kernel: KernelFunction) -> None:
        super().__init__(X, kernel, diagonal_of(kernel, X))
        self.compute_rows = against(kernel, X)
        self.cache: dict[int, Array] = {}
        n, d = X.shape
        self.capacity = CACHE_BYTES / (8 * n)
        self.is_cheap = isinstance(kernel, Kernel) and d <= CHEAP_FEATURES

    def is_cached(self, points: Array) -> Array:
        return np.array([i in self.cache for i in points.tolist()], dtype=bool)

    def new_rows(self, points: Array, keep: bool) -> Iterator[tuple[slice, Array]]:
        """These points' rows, a block at a time. If told to, we keep those that fit."""
        for block in blocks(len(points), len(self.diagonal), dense_features(self.X)):
            rows = self.compute_rows(self.X[points[block]])
            if keep and len(self.cache) + len(rows) <= self.capacity:
                self.cache.update(zip(points[block].tolist(), rows))
            yield block, rows

    def among(self, points: Array) -> Array:
        table = np.empty((len(points), len(points)))
        is_cached = self.is_cached(points)
        for k in np.flatnonzero(is_cached).tolist():
            self.cache[points[k]].take(
                points, out=table[k], mode="clip"
            )  # the quickest

        missing = np.flatnonzero(~is_cached)
        is_large = len(points) > min(len(self.diagonal) / 2, MANY_ROWS)
        if is_large and len(self.cache) < self.capacity - len(missing):
            # So many points are mostly free ones, whose rows will be needed again.
            for block, rows in self.new_rows(points[missing], keep=True):
                table[missing[block]] = rows.take(points, axis=1)
        elif len(missing) > 0:
            compute_rows = against(self.kernel, self.X[points])
            for block in blocks(len(missing), len(points), dense_features(self.X)):
                table[missing[block]] = compute_rows(self.X[points[missing[block]]])
        return table

    def sum_of_rows(self, points: Array, amounts: Array) -> Array:
        total = np.zeros(len(self.diagonal))
        is_cached = self.is_cached(points)
        for i, amount in zip(points[is_cached].tolist(), amounts[is_cached].tolist()):
            total = daxpy(self.cache[i], total, a=amount)  # total += amount * row

        other_amounts = amounts[~is_cached]
        for block, rows in self.new_rows(points[~is_cached], keep=not self.is_cheap):
            total += other_amounts[block] @ rows
        return total


class DotProducts(KernelMatrix):
    """The linear kernel. Going by way of w, a sum of rows needs no rows at all."""

    def __init__(self, X: Points) -> None:
        self.centre = centre_of(X)
        X = centred(X, self.centre, order="C")
        kernel = Kernel("linear")
        super().__init__(X, kernel, diagonal_of(kernel, X))

    def among(self, points: Array) -> Array:
        chosen = self.X[points]
        return dot_products(chosen, chosen)

    def sum_of_rows(self, points: Array, amounts: Array) -> Array:
        return self.X @ (amounts @ self.X[points])

    def scorer(self, beta: Array) -> Scorer:
        support = np.flatnonzero(beta)
        return LinearScorer(beta[support] @ self.X[support], self.centre)


class Table(KernelMatrix):
    """The part of a larger K that belongs to some points, written down whole."""

    def __init__(self, whole: KernelMatrix, points: Array) -> None:
        super().__init__(whole.X[points], whole.kernel, whole.diagonal[points])
        self.values = whole.among(points)

    def among(self, points: Array) -> Array:
        return self.values[points].take(points, axis=1)

    def sum_of_rows(self, points: Array, amounts: Array) -> Array:
        return amounts @ self.values[points]
