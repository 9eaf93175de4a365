"""Homework 4, problem 1: the audit of a colleague's multipliers and intercept."""

import numpy as np
from questions.set4_data import colleague

from helpers import Array
from svm_course.judges.verdict import Verdict

ERROR = 1e-3  # in each number of the audit
WITNESS_GAP = 0.02  # the largest (P - D) / P, with the colleague's D


def primal(w: Array, b: float, X: Array, y: Array, C: float) -> float:
    slack = np.maximum(0, 1 - y * (X @ w + b))
    return w @ w / 2 + C * slack.sum()


def dual(alpha: Array, X: Array, y: Array) -> float:
    w = (alpha * y) @ X
    return alpha.sum() - w @ w / 2


def judge_audit(student_id: str, w: Array, P: float, D: float, gap: float) -> Verdict:
    """A third each for w, for P with the gap, and for D with w.

    Two students' D, or their gaps, can agree by chance, so neither counts alone.
    """
    X, y, C, alpha, b = colleague(student_id)
    true_w = (alpha * y) @ X
    true_P = primal(true_w, b, X, y, C)
    true_D = dual(alpha, X, y)
    errors = {
        "w": np.abs(w - true_w).max(),
        "P": abs(P - true_P),
        "D": abs(D - true_D),
        "gap": abs(gap - (true_P - true_D) / true_P),
    }
    wrong = [name for name, error in errors.items() if error > ERROR]
    if not wrong:
        return Verdict(1, "Your w, P, D and gap are right.")
    thirds = [{"w"}, {"w", "D"}, {"P", "gap"}]
    earned = sum(third.isdisjoint(wrong) for third in thirds)
    misses = [f"Your {name} is out by {errors[name]:.3g}." for name in wrong]
    return Verdict(earned / 3, f"{' '.join(misses)} The limit is {ERROR}.")


def judge_witness(student_id: str, w: Array, b: float) -> Verdict:
    X, y, C, alpha, _ = colleague(student_id)
    P = primal(w, b, X, y, C)
    gap = (P - dual(alpha, X, y)) / P
    if gap > WITNESS_GAP:
        return Verdict(
            0,
            f"On the columns as measured, your line has P = {P:.6g}. With your "
            f"colleague's D that is a gap of {gap:.3g}, and the limit is "
            f"{WITNESS_GAP}.",
        )
    return Verdict(1, "Your line nearly meets D, so your colleague's was not the best.")
