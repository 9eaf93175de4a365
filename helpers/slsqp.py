"""The plain method of part 1: hand the dual to `scipy.optimize.minimize`."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import OptimizeResult, minimize

from helpers.certificate import ConvergenceError, duality_gap, shared_point
from helpers.inputs import Array, as_points, as_signs, require, unit_box

MAX_POINTS = 2000  # SLSQP's work grows as n cubed, and takes minutes by here
MAX_GAP = 1e-3  # a larger relative duality gap counts as a wrong answer


def q_matrix(X: Array, y: Array) -> Array:
    """The matrix with entries Q[i, j] = y_i y_j x_i . x_j."""
    Z = y[:, None] * X
    return Z @ Z.T


def minimize_dual(
    Q: Array, y: Array, ftol: float = 1e-10, maxiter: int = 1000, C: float = np.inf
) -> OptimizeResult:
    """Whatever SLSQP makes of the dual, unchecked."""
    return minimize(
        lambda alpha: alpha @ Q @ alpha / 2 - alpha.sum(),
        x0=np.zeros(len(y)),
        method="SLSQP",
        jac=lambda alpha: Q @ alpha - 1,
        bounds=[(0, C)] * len(y),
        constraints={"type": "eq", "fun": lambda alpha: alpha @ y, "jac": lambda alpha: y},
        options={"ftol": ftol, "maxiter": maxiter},
    )


def solve_dual(X: ArrayLike, y: ArrayLike) -> OptimizeResult:
    """SLSQP's result, with the raw alpha in `.x`, once the duality gap has vouched for it."""
    points = as_points(X)
    require(len(points) <= MAX_POINTS, f"X is over the limit of {MAX_POINTS:,} points. Use fit.")
    classes, signs = as_signs(y, len(points))
    found = classes.tolist()
    advice = f"Convert them with np.where(y == {found[1]!r}, 1, -1)."
    require(found == [-1, 1], f"The dual needs the labels -1 and +1, but y has {found}. {advice}")
    separable = shared_point(unit_box(points), signs) is None
    # With no optimum to find, SLSQP could wander for minutes: one step will do.
    result = minimize_dual(q_matrix(points, signs), signs, maxiter=1000 if separable else 1)
    if not separable:
        raise ConvergenceError("The classes overlap: no line separates. Use fit with C=1.", result)
    if not abs(gap := duality_gap(points, signs, result.x)) <= MAX_GAP:
        raise ConvergenceError(f"SLSQP's answer has a duality gap of {gap:.2g}. Use fit.", result)
    return result
