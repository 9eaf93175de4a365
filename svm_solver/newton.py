"""The two linear equations of lesson 15, and how a Newton step solves them.

    E z = A.T alpha        and        A z + xi - s = 1.

Lesson 15 shows that a step comes down to

    change in alpha_i = m_i (u_i - (A z')_i),  where

    1 / m_i = s_i / alpha_i + xi_i / (C_i - alpha_i),
    u_i = 1 + tau / alpha_i - tau / (C_i - alpha_i),  and M has m on its diagonal.

With few features we solve that for z'. With a kernel we solve it for alpha.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np
from scipy import sparse
from scipy.linalg.lapack import dpotrf, dpotrs

from svm_solver.arrays import FLAT, Array
from svm_solver.points import Points, dot_products

# Given u - 1, the changes in z and in alpha.
StepSolver = Callable[[Array], tuple[Array, Array]]


class Equations(Protocol):
    """What the interior-point method needs to know about a problem."""

    @property
    def size_of_z(self) -> int:
        """How many unknowns describe the line."""

    def factorised(self, z: Array, alpha: Array, m: Array) -> StepSolver | None:
        """The system at this point, ready to solve; None if rounding forbids that."""


def constraint_matrix(X: Points, y: Array) -> Points:
    """The matrix A, whose row i is y_i (x_i, 1). If dense, it is stored by columns."""
    if sparse.issparse(X):
        return sparse.csr_array(sparse.hstack([X, np.ones((len(y), 1))]) * y[:, None])
    columns = np.vstack([X.T, np.ones(len(y))])
    columns *= y
    return columns.T


class FeatureEquations(NamedTuple):
    """For the linear kernel: d + 1 equations in z = (w, b), as in the lesson."""

    A: Points
    # If some points were left out of A because their alphas are settled, their share
    # of the sum: E z = A.T alpha + pull. See screening.py.
    pull: Array | float = 0.0

    @property
    def size_of_z(self) -> int:
        return self.A.shape[1]

    def factorised(self, z: Array, alpha: Array, m: Array) -> StepSolver | None:
        A = self.A
        E = np.diag([1.0] * (len(z) - 1) + [0.0])
        weighted = (A * np.sqrt(m)[:, None]).T
        cholesky, failure = dpotrf(E + dot_products(weighted, weighted))  # E + A.T M A
        shortfall = 1 - A @ z
        imbalance = alpha @ A + self.pull - E @ z

        def solve(u_minus_1: Array) -> tuple[Array, Array]:
            # The lesson solves for z'. Solving for z' - z keeps more digits:
            # (E + A.T M A) (z' - z) = A.T alpha - E z + A.T M (u - A z)
            u_minus_Az = u_minus_1 + shortfall
            z_change, _ = dpotrs(cholesky, imbalance + (m * u_minus_Az) @ A)
            return z_change, m * (u_minus_Az - A @ z_change)

        return None if failure else solve


class KernelEquations(NamedTuple):
    """For any kernel: n equations. Since w is the sum of beta_i x_i, z is just (b,)."""

    K: Array
    y: Array
    # These points may be only a part of a problem: see rounds.py.
    other_scores: Array  # what the other points add to this part's scores
    total: float  # the sum that this part's betas must keep

    @property
    def size_of_z(self) -> int:
        return 1

    def factorised(self, z: Array, alpha: Array, m: Array) -> StepSolver | None:
        K, y = self.K, self.y
        beta = alpha * y
        r = y - K @ beta - self.other_scores
        excess = beta.sum() - self.total

        # Rounding can leave an eigenvalue of K just below 0, so we add a little.
        matrix = K.copy()
        matrix[np.diag_indices(len(y))] += 1 / m + FLAT * K.diagonal().max()
        cholesky, failure = dpotrf(matrix.T, lower=True, overwrite_a=True, clean=False)
        per_unit_of_b, _ = dpotrs(cholesky, np.ones(len(y)), lower=True)

        def solve(u_minus_1: Array) -> tuple[Array, Array]:
            # Here (A z')_i = y_i (score_i + (K beta_change)_i + b'). Multiply the
            # step's equation by y_i / m_i, and gather the unknowns on the left:
            # (K + inverse of M) beta_change + b_change = y (u - 1) + r - b
            right_side = y * u_minus_1 + r - z[0]
            if_b_stays, _ = dpotrs(cholesky, right_side, lower=True)
            # So beta_change = if_b_stays - b_change * per_unit_of_b. One equation is
            # left to fix b_change: beta_change must sum to -excess.
            b_change = (if_b_stays.sum() + excess) / per_unit_of_b.sum()
            beta_change = if_b_stays - b_change * per_unit_of_b
            return np.array([b_change]), beta_change * y

        return None if failure else solve
