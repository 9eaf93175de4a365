"""Homework 2, problem 2: claims to certify or refute, each with a witness.

A witness's shape says which of the two it is meant to do, so no verdict is asked for.
"""

import numpy as np
from questions.set2_data import C, claims, similarities

from helpers import Array
from svm_course.judges.verdict import Verdict

GAP = 1e-4  # the largest (P - D) / P that counts as closed
LEAST_CLASH = 1e-6  # anything less could be rounding
CLASH_ERROR = 1e-3

PRODUCT_ERROR = 1e-4
LEAST_DIP = 1e-6  # below 0, for a beta of length 1


def judge_claim(which: int, student_id: str, witness: float | Array) -> Verdict:
    X, y, _, alphas = claims(student_id)
    alpha = alphas[which]
    if isinstance(witness, float):
        return judge_intercept(X, y, alpha, witness)
    i, j, clash = witness
    return judge_clash(X, y, alpha, int(i), int(j), clash)


def judge_intercept(X: Array, y: Array, alpha: Array, b: float) -> Verdict:
    w = (alpha * y) @ X
    P = w @ w / 2 + C * np.maximum(0, 1 - y * (X @ w + b)).sum()
    D = alpha.sum() - w @ w / 2
    gap = (P - D) / P
    if gap > GAP:
        return Verdict(
            0, f"Your b leaves (P - D) / P at {gap:.3g}, and the limit is {GAP}."
        )
    return Verdict(1, "Your b closes the gap, so the claim is optimal.")


def judge_clash(
    X: Array, y: Array, alpha: Array, i: int, j: int, clash: float
) -> Verdict:
    def forbids(k: int, direction: int) -> bool:
        """Whether b may not move this way from where it puts point k on its edge."""
        moves_clear = direction * y[k] > 0
        return alpha[k] > 0 if moves_clear else alpha[k] < C

    r = y - X @ ((alpha * y) @ X)
    if forbids(j, -1) and forbids(i, 1) and r[j] - r[i] >= LEAST_CLASH:
        return Verdict(
            0, f"Points {i} and {j} clash, but {j} sets the floor, so it goes first."
        )
    for k, direction, limit in [(i, -1, "floor under"), (j, 1, "ceiling on")]:
        if not forbids(k, direction):
            return Verdict(
                0,
                f"Point {k}, with y = {y[k]:+g} and alpha = {alpha[k]:g}, "
                f"puts no {limit} b.",
            )
    if r[i] - r[j] < LEAST_CLASH:
        return Verdict(0, f"Point {i}'s floor is not above point {j}'s ceiling.")
    error = abs(r[i] - r[j] - clash)
    if error > CLASH_ERROR:
        return Verdict(
            0,
            f"Points {i} and {j} clash, but your size for it is out by {error:.3g}, "
            f"and the limit is {CLASH_ERROR}.",
        )
    return Verdict(1, f"No b suits both {i} and {j}, so the claim is not optimal.")


def judge_table(which: int, student_id: str, witness: Array) -> Verdict:
    K = similarities(student_id)[which]
    return judge_features(K, witness) if witness.ndim == 2 else judge_beta(K, witness)


def judge_features(K: Array, features: Array) -> Verdict:
    errors = np.abs(features @ features.T - K)
    if errors.max() > PRODUCT_ERROR:
        i, j = np.unravel_index(errors.argmax(), errors.shape)
        return Verdict(
            0,
            f"The dot product of your rows {i} and {j} misses K[{i}, {j}] by "
            f"{errors.max():.3g}, and the limit is {PRODUCT_ERROR}.",
        )
    return Verdict(1, "Your features have these dot products, so the table is valid.")


def judge_beta(K: Array, beta: Array) -> Verdict:
    if not beta.any():
        return Verdict(0, "Your beta is all zeros, which refutes nothing.")
    beta = beta / np.abs(beta).max()  # or a tiny beta's squares would underflow
    total = beta @ K @ beta / (beta @ beta)
    if total > -LEAST_DIP:
        return Verdict(
            0,
            f"Scaled to length 1, your beta gives the double sum {total:.3g}, "
            f"which is not below {-LEAST_DIP}.",
        )
    return Verdict(1, "Your double sum is negative, so no features give this table.")
