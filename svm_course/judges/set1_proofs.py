"""The steps of homework 1's proofs. Each raises `Unproved` if its condition fails."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from helpers import Array
from svm_course.judges.verdict import Verdict

GAP = 1e-3  # the largest relative gap that counts as a proof, as in lesson 09
NEAR_MISS = 0.03  # SLSQP's default ftol can leave a gap as large as this
ROUNDING = 1e-5  # allowed in a constraint on multipliers, as a share of their total
TOUCHING = 1e-12  # a smaller distance from a line is lost in rounding


class Unproved(Exception):
    """A condition fails. The message says which, and by how much."""


def all_or_nothing(prove: Callable[..., str]) -> Callable[..., Verdict]:
    """A judge that gives full marks if `prove` returns, and none if it objects."""

    @wraps(prove)
    def judge(student_id: str, **answer: Any) -> Verdict:
        try:
            return Verdict(1, prove(student_id, **answer))
        except Unproved as fault:
            return Verdict(0, str(fault))

    return judge


def feasible_w(X: Array, y: Array, w: Array, b: float, line: str = "The line") -> Array:
    """w, rescaled so that the least y (w . x + b) is 1."""
    size = np.abs(w).max()
    if size == 0:
        raise Unproved("w is zero, so there is no line.")
    values = y * (X @ w + b)
    wrong = np.sum(values <= TOUCHING * size)
    if wrong:
        raise Unproved(
            f"{line} does not separate the classes: it has {wrong} of the "
            f"{len(y)} points on it or on the wrong side."
        )
    return w / values.min()


def margin_of(X: Array, y: Array, w: Array, b: float) -> float:
    """The distance from a separating line to the nearest point."""
    return float(1 / np.linalg.norm(feasible_w(X, y, w, b)))


def not_negative(values: Array, name: str) -> Array:
    """The multipliers or weights, with any negative rounding noise set to zero."""
    if not values.any():
        raise Unproved(f"Every entry of {name} is zero, which proves nothing.")
    if values.min() < -ROUNDING * np.abs(values).sum():
        raise Unproved(f"{name} has a negative entry, {values.min():.3g}.")
    return np.maximum(values, 0)


def require_zero_sum(alpha: Array, factors: Array, terms: str) -> None:
    total = alpha @ factors
    if abs(total) > ROUNDING * alpha.sum():
        raise Unproved(f"The sum of {terms} should be 0, but is {total:.3g}.")


def require_total_of_one(u: Array, name: str) -> None:
    if abs(u.sum() - 1) > ROUNDING:
        raise Unproved(f"{name} should sum to 1, but sum to {u.sum():.6g}.")


def balanced(alpha: Array, y: Array) -> Array:
    """Multipliers that are feasible for the ordinary dual."""
    alpha = not_negative(alpha, "alpha")
    require_zero_sum(alpha, y, "alpha_i y_i")
    return alpha


def closed_gap(X: Array, y: Array, w: Array, alpha: Array) -> str:
    """The proof, in words, that a feasible w and a feasible alpha are optimal."""
    v = (alpha * y) @ X
    P = w @ w / 2
    D = alpha.sum() - v @ v / 2
    gap = (P - D) / P
    if gap > GAP:
        advice = (
            " If a solver stopped early, lower its ftol." if gap < NEAR_MISS else ""
        )
        raise Unproved(
            f"P = {P:.5g} and D = {D:.5g}, so the relative gap is {gap:.2g}. "
            f"A proof needs at most {GAP:g}.{advice}"
        )
    return f"Proved: P = {P:.5g} and D = {D:.5g}."
