"""The space of any other kernel, where w is known by its scores. See spaces.py."""

from functools import lru_cache

import numpy as np
from scipy.linalg.lapack import dpstrf

from svm_solver.arrays import EPS, FLAT, Array
from svm_solver.errors import ConvergenceError
from svm_solver.kernels import Kernel
from svm_solver.problem import Solution
from svm_solver.scorers import KernelScorer
from svm_solver.spaces import EVERY_POINT, Differences, Measurements

CACHE_BYTES = 200e6  # for rows of K
MAX_FREE = 3000  # the kernel matrix of this many points takes 72 MB
HOPELESS_ERROR = 1e-5  # no proof survives such an error in the scores


class KernelSpace:
    """Computes a row of K when it is asked for, and remembers the recent ones."""

    def __init__(self, X: Array, kernel: Kernel) -> None:
        self.X = X
        self.kernel = kernel
        self.diagonal = kernel.diagonal(X)

        @lru_cache(maxsize=int(CACHE_BYTES / (8 * len(X))))
        def row(i: int) -> Array:
            return kernel(X[i : i + 1], X)[0]

        self.row = row

    def combine_rows(self, points: Array, amounts: Array) -> Array:
        """The sum of these points' rows of K, each multiplied by its amount."""
        total = np.zeros(len(self.X))
        for i, amount in zip(points.tolist(), amounts):
            total += amount * self.row(i)
        return total

    def w_of(self, beta: Array) -> Array:
        support = np.flatnonzero(beta)
        return self.combine_rows(support, beta[support])

    def scores(self, w: Array, points: Array | slice = EVERY_POINT) -> Array:
        return w[points]

    def score_error(self, solution: Solution, points: Array) -> float:
        # A score's terms are beta_j K_ij, and |K_ij| <= |x_i| |x_j|.
        lengths = np.sqrt(self.diagonal)
        longest = lengths[points].max(initial=0)
        error = EPS * longest * (np.abs(solution.beta) @ lengths)
        return error if error < HOPELESS_ERROR else np.inf

    def differences(self, S: Array) -> Differences:
        if len(S) > MAX_FREE:
            raise ConvergenceError(
                f"Over {MAX_FREE:,} points are on the edges. Lower C or gamma."
            )
        K = np.array([self.row(i)[S] for i in S.tolist()])
        # (x_i - x_0) . (x_j - x_0) = K_ij - K_i0 - K_0j + K_00
        products = K[1:, 1:] - K[1:, :1] - K[:1, 1:] + K[0, 0]
        # Cholesky's factorisation finds coordinates R that have these dot products.
        # `taken` counts from 1, as the places of these points in S do.
        R, taken, rank, _ = dpstrf(products, tol=FLAT * K.max())
        return Differences(np.append(S[0], S[taken]), np.triu(R[:rank]), axes=None)

    def w_change(self, within: Differences, delta: Array, along_axes: Array) -> Array:
        return self.combine_rows(within.S, delta)

    def measure(self, solution: Solution) -> Measurements:
        # The solver's scores are a running total, on which no proof should rest.
        beta = solution.beta
        scores = self.w_of(beta)
        support = np.flatnonzero(beta)
        scorer = KernelScorer(self.kernel, self.X[support], beta[support])
        v_v = np.dot(beta, scores)
        return Measurements(scorer, scores, w_w=v_v, v_v=v_v)
