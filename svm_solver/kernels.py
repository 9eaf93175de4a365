"""Kernels: dot products in a feature space that is never written down."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from svm_solver.arrays import Array


@dataclass
class Kernel:
    """A kernel, to be called as `kernel(A, B)`.

    Args:
        name: "rbf" for exp(-gamma |a - b|^2), or "poly" for
            (gamma a . b + coef0) ** degree.
        gamma: The scale, above 0.
        degree: The power of the polynomial kernel.
        coef0: The constant of the polynomial kernel.
    """

    name: str
    gamma: float
    degree: int = 3
    coef0: float = 0.0

    def __call__(self, A: Array, B: Array) -> Array:
        """The table of K(a, b) for every row a of A and row b of B."""
        if self.name == "rbf":
            return np.exp(-self.gamma * cdist(A, B, "sqeuclidean"))
        return (self.gamma * (A @ B.T) + self.coef0) ** self.degree

    def diagonal(self, X: Array) -> Array:
        """K(x, x) for every row x of X."""
        if self.name == "rbf":
            return np.ones(len(X))
        squared_lengths = np.sum(X * X, axis=1)
        return (self.gamma * squared_lengths + self.coef0) ** self.degree
