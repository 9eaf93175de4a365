"""Homework 1: the hard margin, and how to prove an answer right or wrong."""

import numpy as np
from questions.set1_data import (
    SCALES,
    far_from_origin,
    near_origin,
    one_wrong_label,
    reports,
    slanted,
)

from helpers import Array
from helpers.certificate import midway_intercept
from svm_course.judges.set1_proofs import (
    Unproved,
    all_or_nothing,
    balanced,
    closed_gap,
    feasible_w,
    margin_of,
    not_negative,
    require_total_of_one,
    require_zero_sum,
)
from svm_course.judges.verdict import Verdict

SHORTFALL = 1e-6  # a constraint that fails by less than this is met, but for rounding
NEAR = 5e-3  # closer points count as one; minimising a squared distance leaves 1e-3
WIDER = 1.01  # a better line must multiply the margin by this
MARGIN_ERROR = 0.01  # as a share of the margin


@all_or_nothing
def judge_no_intercept(student_id: str, w: Array, alpha: Array) -> str:
    X, y = near_origin(student_id)
    return closed_gap(X, y, feasible_w(X, y, w, 0), not_negative(alpha, "alpha"))


@all_or_nothing
def judge_no_line(student_id: str, u: Array) -> str:
    X, y = far_from_origin(student_id)
    u = not_negative(u, "u")
    require_total_of_one(u, "The weights")
    length = np.linalg.norm((u * y) @ X)
    if length > NEAR:
        raise Unproved(
            f"The sum of u_i y_i x_i has length {length:.3g}, which is over {NEAR:g}."
        )
    return "Proved: no line through the origin separates these classes."


@all_or_nothing
def judge_infeasible(student_id: str, report: int, point: int) -> str:
    X, y, w, b = reports(student_id)[report]
    value = y[point] * (X[point] @ w + b)
    finding = f"In report {report}, point {point} has y (w . x + b) = {value:.3g}"
    if value > 1 - SHORTFALL:
        raise Unproved(f"{finding}, which meets its constraint.")
    return f"Proved. {finding}."


@all_or_nothing
def judge_too_narrow(student_id: str, report: int, w: Array, b: float) -> str:
    claim = reports(student_id)[report]
    claimed = 1 / np.linalg.norm(claim.w)
    margin = margin_of(claim.X, claim.y, w, b)
    finding = f"Your margin is {margin:.4g}, and report {report} claims {claimed:.4g}"
    if margin < WIDER * claimed:
        raise Unproved(f"{finding}. Yours must be at least {WIDER - 1:.0%} larger.")
    return f"Proved. {finding}."


@all_or_nothing
def judge_optimal(student_id: str, report: int, alpha: Array) -> str:
    X, y, w, b = reports(student_id)[report]
    if np.min(y * (X @ w + b)) < 1 - SHORTFALL:
        raise Unproved(f"The line of report {report} is not feasible.")
    return closed_gap(X, y, w, balanced(alpha, y))


@all_or_nothing
def judge_overlap(student_id: str, u: Array) -> str:
    X, y = one_wrong_label(student_id)
    u = not_negative(u, "u")
    require_total_of_one(u[y > 0], "The weights of the class +1")
    require_total_of_one(u[y < 0], "The weights of the class -1")
    distance = np.linalg.norm((u * y) @ X)
    if distance > NEAR:
        raise Unproved(f"Your p and q are {distance:.3g} apart, over {NEAR:g}.")
    return "Proved: your weights give a point in both hulls."


@all_or_nothing
def judge_relabel(student_id: str, point: int, w: Array, b: float) -> str:
    X, y = one_wrong_label(student_id)
    y[point] = -y[point]
    margin = margin_of(X, y, w, b)
    return f"Proved: with label {point} changed, your line has the margin {margin:.3g}."


def prove_margin(X: Array, y: Array, margin: float, alpha: Array) -> None:
    alpha = balanced(alpha, y)
    v = (alpha * y) @ X
    w = feasible_w(X, y, v, midway_intercept(X @ v, y), "The line that alpha gives")
    closed_gap(X, y, w, alpha)
    error = abs(margin * np.linalg.norm(w) - 1)
    if error > MARGIN_ERROR:
        raise Unproved(
            f"alpha is optimal, but the margin is out by {100 * error:.3g}%."
        )


def judge_units(student_id: str, margins: Array, alphas: Array) -> Verdict:
    X, y = slanted(student_id)
    faults = []
    for s, margin, alpha in zip(SCALES, margins, alphas):
        try:
            prove_margin(X * [s, 1], y, margin, alpha)
        except Unproved as fault:
            faults.append(f"At s = {s:g}: {fault}")
    proved = len(SCALES) - len(faults)
    summary = f"Proved at {proved} of the {len(SCALES)} scales."
    return Verdict(proved / len(SCALES), " ".join([summary, *faults]))


@all_or_nothing
def judge_ceiling(student_id: str, w: Array, b: float, alpha: Array) -> str:
    X, y = slanted(student_id)
    w = feasible_w(X, y, w, b)
    alpha = balanced(alpha, y)
    require_zero_sum(alpha, y * X[:, 0], "alpha_i y_i times feature 1")
    return closed_gap(X[:, 1:], y, w[1:], alpha)
