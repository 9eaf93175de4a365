"""The score w . x of new points, with w written down or known only through a kernel."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from svm_solver.arrays import Array
from svm_solver.kernels import Kernel

BLOCK_VALUES = 1_000_000  # kernel values to hold at a time: 8 MB


@dataclass(frozen=True)
class LinearScorer:
    """Measures from the middle of the data, so that a large offset costs no digits."""

    w: Array
    centre: Array

    def __call__(self, X: Array) -> Array:
        """w . (x - centre), for each row x of X."""
        return (X - self.centre) @ self.w

    def scaled(self, factor: float) -> Self:
        """The same, with w multiplied by `factor`."""
        return replace(self, w=factor * self.w)

    def offset_terms(self) -> Array:
        """The terms whose sum is the difference between w . x and our score."""
        return self.w * self.centre


@dataclass(frozen=True)
class KernelScorer:
    """Keeps the support vectors, since their kernel values are all that is known."""

    kernel: Kernel
    support_vectors: Array
    beta: Array
    w = None  # it is never written down

    def __call__(self, X: Array) -> Array:
        """The sum over j of beta_j K(x_j, x), for each row x of X."""
        rows = 1 + BLOCK_VALUES // len(self.beta)
        scores = np.empty(len(X))
        for start in range(0, len(X), rows):
            block = slice(start, start + rows)
            scores[block] = self.beta @ self.kernel(self.support_vectors, X[block])
        return scores

    def scaled(self, factor: float) -> Self:
        """The same, with w multiplied by `factor`."""
        return replace(self, beta=factor * self.beta)

    def offset_terms(self) -> Array:
        """None at all: our score is w . x itself."""
        return np.zeros(0)


Scorer = LinearScorer | KernelScorer
