"""Homework 3, problem 1: the smallest ball that holds the points, or most of them."""

import numpy as np
from questions.set3_data import two_classes, with_strays

from helpers import Array
from svm_course.judges.verdict import Verdict

ROUNDING = 1e-4  # allowed in each constraint on the multipliers
GAP = 1e-3  # allowed, as a share of P


def squared_distances(X: Array, centre: Array) -> Array:
    return np.sum((X - centre) ** 2, axis=1)


def judge_gap(X: Array, centre: Array, P: float, alpha: Array, C: float) -> Verdict:
    """Whether these multipliers prove that no ball does much better than P."""
    for fault, size in [
        ("A multiplier is negative", -alpha.min()),
        ("A multiplier is above its ceiling", alpha.max() - C),
        ("The multipliers miss the dual's equality", abs(alpha.sum() - 1)),
    ]:
        if size > ROUNDING:
            return Verdict(0, f"{fault}, by {size:.3g}, so they prove nothing.")

    alpha = alpha.clip(0, C)
    alpha /= alpha.sum()  # so that the allowance for rounding cannot hide a gap

    # The gap in two parts: from P down to L, and from there to the bottom of L's bowl.
    slackness = P - alpha @ squared_distances(X, centre)
    slope = 2 * alpha @ (centre - X)
    stationarity = slope @ slope / 4
    gap = (slackness + stationarity) / P
    if gap <= GAP:
        return Verdict(1, f"Proved: the gap is within {GAP:.1%} of P.")
    if stationarity > slackness:
        cause = "stationarity: at your multipliers, L is lowest at another centre"
    else:
        cause = (
            "complementary slackness: your multipliers do not match which points lie "
            "inside your ball, on it and outside it"
        )
    return Verdict(
        0,
        f"The gap is {100 * gap:.3g}% of P, where {GAP:.1%} is allowed. "
        f"Most of it comes from a failure of {cause}.",
    )


def judge_smallest(student_id: str, centre: Array, alpha: Array) -> Verdict:
    X, _ = two_classes(student_id)
    P = squared_distances(X, centre).max()
    return judge_gap(X, centre, P, alpha, C=np.inf)


def judge_soft(student_id: str, centre: Array, s: float, alpha: Array) -> Verdict:
    X, C = with_strays(student_id)
    xi = np.maximum(0, squared_distances(X, centre) - s)
    return judge_gap(X, centre, s + C * xi.sum(), alpha, C)
