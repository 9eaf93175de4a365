"""Kernels: dot products in a feature space that is never written down."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from helpers.inputs import Array

BLOCK = 1_000_000  # kernel values to hold at a time when scoring many points: 8 MB


@dataclass
class Kernel:
    """The "rbf" or the "poly" kernel, with options as in scikit-learn's SVC."""

    name: str
    gamma: float
    degree: int = 3
    coef0: float = 0.0

    def __call__(self, A: Array, B: Array) -> Array:
        """The table of K(a, b) for every row a of A and row b of B."""
        if self.name == "rbf":
            return np.exp(-self.gamma * cdist(A, B, "sqeuclidean"))
        return (self.gamma * (A @ B.T) + self.coef0) ** self.degree

    def scores(self, vectors: Array, weights: Array, X: Array) -> Array:
        """The sum over j of weights[j] K(vectors[j], x), for every row x of X."""
        rows = 1 + BLOCK // len(vectors)
        return np.hstack([weights @ self(vectors, X[i : i + rows]) for i in range(0, len(X), rows)])
