"""The score w . x of new points, with w written down or known only through a kernel."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from svm_solver.arrays import Array
from svm_solver.kernels import KernelFunction, against
from svm_solver.points import Points, centred, dense_features, stored_like

BLOCK_VALUES = 125_000  # kernel values to compute at a time: 1 MB
MAX_BLOCK_VALUES = 1_000_000  # the same, when the points have many features


@dataclass(frozen=True)
class LinearScorer:
    """Measures from the middle of the data, so that a large offset costs no digits."""

    w: Array
    centre: Array

    def __call__(self, X: Points) -> Array:
        """w . (x - centre), for each row x of X."""
        return centred(X, self.centre) @ self.w

    def scaled(self, factor: float) -> Self:
        """The same, with w multiplied by `factor`."""
        return replace(self, w=factor * self.w + 0.0)  # adding 0 turns -0 into 0

    def offset_terms(self) -> Array:
        """The terms whose sum is the difference between w . x and our score."""
        return self.w * self.centre


@dataclass(frozen=True)
class KernelScorer:
    """Keeps the support vectors, since their kernel values are all that is known."""

    kernel: KernelFunction
    support_vectors: Points
    beta: Array
    w = None  # it is never written down

    def __call__(self, X: Points) -> Array:
        """The sum over j of beta_j K(x, x_j), for each row x of X."""
        kernel_rows = against(self.kernel, self.support_vectors)
        scores = np.empty(X.shape[0])
        features = dense_features(self.support_vectors)
        for block in blocks(X.shape[0], len(self.beta), features):
            points = stored_like(X[block], self.support_vectors)
            scores[block] = kernel_rows(points) @ self.beta
        return scores

    def scaled(self, factor: float) -> Self:
        """The same, with w multiplied by `factor`."""
        return replace(self, beta=factor * self.beta)

    def offset_terms(self) -> Array:
        """None at all: our score is w . x itself."""
        return np.zeros(0)


Scorer = LinearScorer | KernelScorer


def blocks(rows: int, row_length: int, features: int = 0) -> list[slice]:
    """Slices that cut a table of kernel values into pieces of a handy size."""
    # Each block reads every point afresh, which costs as much as `features` rows.
    worthwhile = min(features, MAX_BLOCK_VALUES // row_length)
    height = max(16, BLOCK_VALUES // row_length, worthwhile)
    return [slice(start, start + height) for start in range(0, rows, height)]
