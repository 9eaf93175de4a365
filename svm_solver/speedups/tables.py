"""The part of K that a round works on, written down whole.

A large table is read from memory again and again, so we keep it in single precision
if we can. It only suggests a move: the scores that follow are computed in full.
"""

from functools import cached_property

import numpy as np
from scipy.linalg.blas import get_blas_funcs

from svm_solver.arrays import Array
from svm_solver.kernels import KernelFunction, is_rbf
from svm_solver.points import Points
from svm_solver.scorers import blocks
from svm_solver.speedups.kernel_matrix import KernelMatrix, Precision
from svm_solver.speedups.neighbours import earlier_neighbours

LARGEST = {np.single: 10_000, np.double: 5000}  # points, which take 400 MB or 200 MB
SMALL = 1000  # up to here, single precision saves too little
LARGE_MOVES = 100  # a leap's largest, which are added up in double precision
ROUNDINGS = 100  # the errors that a round's many steps add up to


class Table(KernelMatrix):
    """Holds every value of K among the points X."""

    def __init__(self, X: Points, kernel: KernelFunction, values: Array) -> None:
        super().__init__(X, kernel, values.diagonal().astype(float))
        self.values = values
        self.is_rough = values.dtype == np.single
        eps = float(np.finfo(values.dtype).eps)
        # Rounding leaves at least this share of the violation that a round starts with.
        self.resolution = ROUNDINGS * eps
        # Between points that nearly coincide, a curvature below this is only rounding.
        self.least_curvature = ROUNDINGS / 8 * eps * self.diagonal

    @cached_property
    def neighbours(self) -> Array:
        return earlier_neighbours(self.values)

    def times(self, vector: Array) -> Array:
        """K @ vector, reading only half of the symmetric K."""
        symv = get_blas_funcs("symv", [self.values])
        return symv(1.0, self.values.T, vector).astype(float, copy=False)

    def times_with_care(self, vector: Array) -> Array:
        """The same, where a few entries may dwarf the rest and yet nearly cancel."""
        if not self.is_rough:
            return self.times(vector)
        largest = np.argpartition(np.abs(vector), -LARGE_MOVES)[-LARGE_MOVES:]
        rest = vector.copy()
        rest[largest] = 0
        return self.times(rest) + self.sum_of_rows(largest, vector[largest])

    def among(self, points: Array, precision: Precision = np.double) -> Array:
        table = np.empty((len(points), len(points)), precision)
        for block in blocks(len(points), len(self.values)):
            table[block] = self.values[points[block]].take(points, axis=1)
        return table

    def sum_of_rows(self, points: Array, amounts: Array) -> Array:
        return amounts @ self.values[points]


def table_of(K: KernelMatrix, points: Array, precision: Precision) -> Table:
    """The rows and columns of K that belong to these points."""
    return Table(K.X[points], K.kernel, K.among(points, precision))


class Tables:
    """Makes each round's table. One of all the points is kept for the next round."""

    def __init__(self, K: KernelMatrix) -> None:
        self.K = K
        self.whole = K if isinstance(K, Table) else None
        # RBF values are at most 1. Another kernel's may be beyond single precision.
        self.precision: Precision = np.single if is_rbf(K.kernel) else np.double

    @property
    def largest(self) -> int:
        """The most points that a table may have."""
        return LARGEST[self.precision]

    def precision_for(self, points: Array) -> Precision:
        return self.precision if len(points) > SMALL else np.double

    def of(self, points: Array) -> Table:
        """The table of these points, which are in order."""
        precision = self.precision_for(points)
        if len(points) < len(self.K.diagonal):
            self.whole = None  # two large tables at once would double the memory
            return table_of(self.K, points, precision)
        self.whole = self.whole or table_of(self.K, points, precision)
        return self.whole

    def blame_table_of(self, points: Array) -> None:
        """A round on these points failed. If its table was rough, no more will be."""
        if self.precision_for(points) is np.single:
            self.precision = np.double
            self.whole = None
