"""Evidence that an answer is right, or that there is none."""

import numpy as np
from scipy.optimize import OptimizeResult, linprog

from helpers.inputs import Array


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


def is_separable(X: Array, y: Array) -> bool:
    """False if linear programming finds that no (w, b) meets every constraint of the primal."""
    rows = y[:, None] * np.column_stack([X, np.ones(len(y))])
    result = linprog(
        np.zeros(rows.shape[1]), A_ub=-rows, b_ub=-np.ones(len(y)), bounds=(None, None)
    )
    return result.status != 2  # 2 means infeasible
