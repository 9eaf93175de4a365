"""Homework 3, problem 2: is one line the best at three different penalties?"""

import numpy as np
from questions.set3_data import N_POINTS, claims

from helpers import Array
from svm_course.judges.verdict import Verdict

TOLERANCE = 1e-4  # in each condition on the pulls
GAIN = 1e-3  # the share of J that a better line must save


def loss(m: Array) -> Array:
    return np.maximum(0, np.maximum(1 - m, 1 - 2 * m))


def objective(X: Array, y: Array, w: Array, b: float, lam: float) -> float:
    return loss(y * (X @ w + b)).mean() + lam * (w @ w) / 2


def overshoots(pulls: Array, m: Array) -> Array:
    """For each point, how far its line of slope -pull rises above the loss."""
    z = np.array([[-5], [0], [1], [5]])  # the corners, and a place beyond every m
    return np.max(loss(m) - pulls * (z - m) - loss(z), axis=0)


def judge_pulls(
    X: Array, y: Array, w: Array, b: float, lam: float, pulls: Array
) -> Verdict:
    m = y * (X @ w + b)
    excess = overshoots(pulls, m)
    if excess.max() > TOLERANCE:
        i = excess.argmax()
        return Verdict(
            0,
            f"X2[{i}], at m = {m[i]:z.1f}, cannot have the pull {pulls[i]:.6g}: "
            f"for some z, loss(m) - pull * (z - m) is {excess[i]:.3g} above loss(z).",
        )
    for unknown, imbalance in [
        ("b", abs(np.mean(pulls * y))),
        ("w", np.abs(lam * w - (pulls * y) @ X / len(y)).max()),
    ]:
        if imbalance > TOLERANCE:
            fault = f"they miss the balance in {unknown} by {imbalance:.3g}"
            return Verdict(0, f"Each pull is allowed, but {fault}.")
    return Verdict(1, "Certified: each pull is allowed, and they balance.")


def judge_line(
    X: Array, y: Array, w: Array, b: float, lam: float, line: Array
) -> Verdict:
    claimed = objective(X, y, w, b, lam)
    rival = objective(X, y, line[:-1], line[-1], lam)
    both = f"your line has J = {rival:.5g}, and the colleague's has {claimed:.5g}"
    if rival <= (1 - GAIN) * claimed:
        return Verdict(1, f"Refuted: {both}.")
    return Verdict(0, f"Not refuted: {both}. Yours must be {GAIN:.1%} lower.")


def judge(claim: int, student_id: str, verdict: str, witness: Array) -> Verdict:
    X, y, w, b, lambdas = claims(student_id)
    if verdict == "best" and len(witness) == N_POINTS:
        return judge_pulls(X, y, w, b, lambdas[claim], witness)
    if verdict == "beaten" and len(witness) == 3:
        return judge_line(X, y, w, b, lambdas[claim], witness)
    return Verdict(0, 'The witness does not fit: "best" needs pulls, "beaten" a line.')
