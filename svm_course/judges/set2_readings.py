"""Homework 2: the conventions and slips that its judges recognise."""

import numpy as np
from questions.set2_data import ITEMS, claims, overlapping, similarities, tumours
from questions.set2_data import C as C_OF_CLAIMS
from scipy.optimize import minimize

from helpers import Array
from svm_course.judges.readings import (
    FROM_ONE,
    OPPOSITE_ALPHA,
    OPPOSITE_B,
    OPPOSITE_LINE,
    SAMPLE_DEVIATION,
    Answer,
    Reading,
    Work,
    each,
    inexact,
    near_to,
    option,
    signed_multipliers,
    slip,
    witness_of,
)
from svm_course.judges.set2_slack import SLACK_SLOPE, primal, slack

NEARLY_BEST = 1.1  # times the least P. A worse line is not the result of a small slip.
TWO_DECIMALS = 0.01  # a witness needs no solver, so only rounding can explain an error


def best_line(student_id: str) -> Array:
    return minimize(primal, np.zeros(3), args=overlapping(student_id)).x


def exact_line(answer: Answer, student_id: str) -> Answer:
    line = best_line(student_id)
    return {"w": line[:2], "b": line[2]}


def exact_multipliers(answer: Answer, student_id: str) -> Answer:
    X, y, C = overlapping(student_id)
    return {"alpha": C * slack(**exact_line(answer, student_id), X=X, y=y)}


def exact_claim(which: int, answer: Answer, student_id: str) -> Answer:
    X, y, _, alphas = claims(student_id)
    r = y - X @ ((alphas[which] * y) @ X)
    if np.ndim(answer["witness"]) == 0:
        is_free = (alphas[which] > 0) & (alphas[which] < C_OF_CLAIMS)
        return {"witness": float(r[is_free].mean())}
    i, j, _ = answer["witness"]
    return {"witness": np.array([i, j, r[int(i)] - r[int(j)]])}


def near_claim(which: int) -> list[Reading]:
    def near(answer: Answer, work: Work, error: float) -> Answer:
        exact = exact_claim(which, answer, work.student_id)
        # The error is absolute, or a large index would excuse a wrong clash.
        is_near = np.abs(exact["witness"] - answer["witness"]).max() <= error
        return exact if is_near else {}

    return inexact(near, TWO_DECIMALS)


def near_features(which: int) -> list[Reading]:
    def exact(answer: Answer, student_id: str) -> Answer:
        """Of all the features that give this table, those nearest to the student's."""
        features = answer["witness"]
        eigenvalues, V = np.linalg.eigh(similarities(student_id)[which])
        if features.ndim == 1 or eigenvalues[0] < 0:
            return {}
        factor = V * np.sqrt(eigenvalues)
        left, _, right = np.linalg.svd(factor.T @ features, full_matrices=False)
        return {"witness": factor @ left @ right}

    return inexact(near_to(exact), TWO_DECIMALS)


def from_own_line(answer: Answer, work: Work) -> Answer:
    """The optimal multipliers, if these follow correctly from a nearly optimal line."""
    X, y, C = overlapping(work.student_id)
    w, b = answer["w"], answer["b"]
    if np.abs(answer["alpha"] - C * slack(w, b, X, y)).max() > SLACK_SLOPE:
        return {}
    least = primal(best_line(work.student_id), X, y, C)
    if primal(np.append(w, b), X, y, C) > NEARLY_BEST * least:
        return {}
    return exact_multipliers(answer, work.student_id)


def pair_from_one(answer: Answer, work: Work) -> Answer:
    witness = answer["witness"]
    if np.ndim(witness) == 0 or witness[:2].min() == 0:
        return {}
    return {"witness": witness - [1, 1, 0]}


def in_order_of_rows(answer: Answer, work: Work) -> Answer:
    *_, fold = tumours(work.student_id)
    values = np.empty(len(fold))
    values[np.argsort(fold, kind="stable")] = answer["values"]
    return {"values": values}


def as_labels(answer: Answer, work: Work) -> Answer:
    return {"as_labels": True} if np.all(np.abs(answer["values"]) == 1) else {}


OTHER_C = [
    slip(f"You solved the problem with {words} in place of C.", option(used_C=used_C))
    for words, used_C in [
        ("2 C", lambda C: 2 * C),
        ("C / 2", lambda C: C / 2),
        ("1 / C", lambda C: 1 / C),
    ]
]
CLAIM = [
    slip(OPPOSITE_B.remark, witness_of((), lambda b: -b)),
    slip(FROM_ONE, pair_from_one),
    slip(
        "Your two points are in the opposite order.",
        witness_of((3,), lambda given: np.abs(given[[1, 0, 2]])),
    ),
    slip("Your clash has the opposite sign.", witness_of((3,), np.abs)),
]
TABLE = [
    Reading(
        "Your features have one column for each item, in place of one row.",
        witness_of((ITEMS, ITEMS), np.transpose),
    )
]
STUDY = [
    SAMPLE_DEVIATION,
    slip("These are labels, and not decision values.", as_labels),
    slip("Your values have the opposite sign.", each(np.negative, "values")),
    slip("Your values are in the order of the folds, not of y3.", in_order_of_rows),
    slip("Your values do not include b.", option(with_b=False)),
    slip(
        "You standardised by all the rows, held-out ones included.",
        option(scaled_by="all rows"),
    ),
    slip(
        "You standardised the held-out rows by their own mean and deviation.",
        option(scaled_by="own rows"),
    ),
    slip("You used the linear kernel, the default of `fit`.", option(kernel="linear")),
    slip("You used gamma = 1, in place of 1 / d.", option(gamma=1)),
]
STUDY_OF_JUNK = [
    *STUDY,
    slip("You kept the gamma of 3a, but d is now 20.", option(gamma=1 / 30)),
    slip("Your contrast lacks the absolute value.", option(is_signed=True)),
]

READINGS = {
    "set2_1b": [OPPOSITE_B, OPPOSITE_LINE, *OTHER_C, *inexact(near_to(exact_line))],
    "set2_1c": [
        signed_multipliers(lambda _, student: overlapping(student)[1]),
        Reading("They follow correctly from your own line of 1b.", from_own_line),
        OPPOSITE_ALPHA,
        *OTHER_C,
        *inexact(near_to(exact_multipliers)),
    ],
    "set2_2a": [*CLAIM, *near_claim(0)],
    "set2_2b": [*CLAIM, *near_claim(1)],
    "set2_2c": [*CLAIM, *near_claim(2)],
    "set2_2d": [*TABLE, *near_features(0)],
    "set2_2e": [*TABLE, *near_features(1)],
    "set2_3a": STUDY,
    "set2_3b": STUDY_OF_JUNK,
    "set2_3c": STUDY_OF_JUNK,
}
