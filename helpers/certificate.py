"""Evidence that an answer is right, or that there is none."""

import numpy as np
from scipy.optimize import OptimizeResult, linprog

from helpers.inputs import Array

MAX_GAP = 1e-6  # what `fit` promises: the relative distance of its objective from the best
EQUAL = 1e-12  # two long sums that agree this closely, relatively, differ only by rounding


class NotSeparableError(Exception):
    """No line separates the classes. The proof is `point`, which lies in both convex hulls."""

    def __init__(self, point: Array) -> None:
        super().__init__("The classes overlap (see this error's .point). Try a soft margin, C=1.")
        self.point = point


class ConvergenceError(RuntimeError):
    """No answer could be proved. `result` is what SciPy returned, if SciPy was the solver."""

    def __init__(self, message: str, result: OptimizeResult | None = None) -> None:
        super().__init__(message)
        self.result = result


def midway_intercept(scores: Array, y: Array) -> float:
    """The b that puts the boundary midway between the classes, given the scores w . x."""
    return -(scores[y > 0].min() + scores[y < 0].max()) / 2


def duality_gap(X: Array, y: Array, alpha: Array) -> float:
    """(P - D) / P, or infinity if alpha is not feasible or its line does not separate."""
    w = (alpha * y) @ X
    least = np.min(y * (X @ w + midway_intercept(X @ w, y)))
    feasible = alpha.min() >= 0 and abs(alpha @ y) <= 1e-8 * alpha.sum()  # allow for rounding
    if not (feasible and least > 0):
        return np.inf
    primal = (w @ w) / least**2 / 2
    dual = alpha.sum() - (w @ w) / 2
    return (primal - dual) / primal


def shared_point(X: Array, y: Array) -> Array | None:
    """A point in both convex hulls, if linear programming finds one."""
    equations = np.vstack([X.T * y, y > 0, y < 0])
    totals = np.append(np.zeros(X.shape[1]), [1, 1])
    result = linprog(np.zeros(len(y)), A_eq=equations, b_eq=totals, bounds=(0, None))
    return result.x[y > 0] @ X[y > 0] if result.success else None


def meeting_point(X: Array, y: Array, alpha: Array) -> Array | None:
    """The mean of each class, weighted by alpha, if the two are the same point."""
    X, y, alpha = X[alpha > 0], y[alpha > 0], alpha[alpha > 0]
    if len(np.unique(y)) < 2:
        return None
    p, q = (np.average(X[y == sign] - X[0], axis=0, weights=alpha[y == sign]) for sign in (1, -1))
    return X[0] + p if np.all(np.abs(p - q) <= EQUAL * np.ptp(X, axis=0)) else None


def best_intercept(scores: Array, y: Array) -> float:
    """The b with the least total slack for these scores; the midpoint, if a whole interval does."""
    k = int(np.sum(y > 0))
    return np.partition(y - scores, [k - 1, k])[k - 1 : k + 1].mean()


def certify(values: Array, alpha: Array, y: Array, C: float, w_w: float, v_v: float) -> tuple:
    """The factor that makes a line feasible, the dual objective, and their relative gap.

    `values` are the line's y (w . x + b), and `w_w` is its w . w; `v_v` is the same for the sum of
    alpha y x. Only points with alpha = C may fall short of 1, and they pay for it.
    """
    least = values.min(where=alpha < C, initial=1)
    feasible = 0 <= alpha.min() <= alpha.max() <= C and abs(alpha @ y) <= EQUAL * alpha.sum()
    scale = 1 / least if feasible and least > 0 else np.nan
    primal = scale**2 * w_w / 2 + np.sum(C * np.maximum(0, 1 - scale * values[alpha == C]))
    dual = alpha.sum() - v_v / 2
    gap = (primal - dual) / primal
    return scale, dual, 0.0 if -EQUAL < gap < 0 else gap
