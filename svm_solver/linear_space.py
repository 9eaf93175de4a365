"""The space of the linear kernel, where w is written down. See spaces.py."""

import numpy as np
from scipy.linalg import qr

from svm_solver.arrays import FLAT, SUM_ERROR, Array
from svm_solver.problem import Solution
from svm_solver.scorers import LinearScorer
from svm_solver.spaces import EVERY_POINT, Differences, Measurements

POINTS_FOR_CENTRE = 1000  # enough to find the middle of the data


def centre_of(X: Array) -> Array:
    """A point in the middle of the data: a median, as a mean would chase outliers."""
    stride = 1 + len(X) // POINTS_FOR_CENTRE
    return np.median(X[::stride], axis=0)


class LinearSpace:
    """Works on centred points, which changes b and nothing else (lesson 09)."""

    def __init__(self, X: Array) -> None:
        self.centre = centre_of(X)
        self.X = np.subtract(X, self.centre, order="F")  # by columns, X @ w is quicker

    def w_of(self, beta: Array) -> Array:
        return beta @ self.X

    def scores(self, w: Array, points: Array | slice = EVERY_POINT) -> Array:
        return self.X[points] @ w

    def score_error(self, solution: Solution, points: Array) -> float:
        size_of_terms = np.abs(self.X[points]) @ np.abs(solution.w)
        return SUM_ERROR * np.max(size_of_terms, initial=0)

    def differences(self, S: Array) -> Differences:
        first, others = S[0], S[1:]
        vectors = (self.X[others] - self.X[first]).T

        # SciPy's `qr` finds vectors[:, taken] = axes @ R. With `pivoting` it always
        # takes next the vector that sticks out furthest from the axes so far. It keeps
        # the digits of a small feature only if the large features come first.
        by_size = np.argsort(-np.abs(vectors).sum(axis=1))
        axes, R, taken = qr(
            vectors[by_size], mode="economic", pivoting=True, check_finite=False
        )
        axes = axes[np.argsort(by_size)]

        longest = np.abs(R).max(initial=0)
        rank = np.sum(np.abs(R.diagonal()) > FLAT * longest)
        return Differences(np.append(first, others[taken]), R[:rank], axes[:, :rank])

    def w_change(self, within: Differences, delta: Array, along_axes: Array) -> Array:
        # In a narrow street, the terms delta_i x_i are huge and nearly cancel, which
        # costs digits. The coordinates do not suffer from that.
        assert within.axes is not None
        return within.axes @ along_axes

    def measure(self, solution: Solution) -> Measurements:
        # Any line gives an upper bound P, so the solver's own w may stand beside v.
        w = solution.w
        v = self.w_of(solution.beta)
        scorer = LinearScorer(w, self.centre)
        return Measurements(scorer, self.scores(w), w_w=np.dot(w, w), v_v=np.dot(v, v))
