"""Homework 3: the conventions and slips that its judges recognise."""

import numpy as np
from questions.set3_data import N_POINTS, PRICE, claims

from svm_course.judges.readings import (
    OPPOSITE_ALPHA,
    ROUNDING,
    Answer,
    Reading,
    each,
    inexact,
    near_to,
    nearest_solution,
    option,
    slip,
    witness_of,
)

HELD_OUT = 800  # images


def summing_to_one(answer: Answer, student_id: str) -> Answer:
    alpha = answer["alpha"]
    free = (alpha > 0) & (alpha != PRICE)
    exact = nearest_solution(alpha, free, np.ones((1, len(alpha))), np.ones(1))
    return {"alpha": exact}


def balanced_pulls(claim: int) -> list[Reading]:
    def balanced(answer: Answer, student_id: str) -> Answer:
        pulls = answer["witness"]
        if len(pulls) != N_POINTS:
            return {}
        X, y, w, _, lambdas = claims(student_id)
        free = np.abs(pulls - pulls.round()) > ROUNDING / 2
        A = np.vstack([X.T * y, y]) / N_POINTS
        exact = nearest_solution(pulls, free, A, np.append(lambdas[claim] * w, 0))
        return {"witness": exact}

    return inexact(near_to(balanced))


BALL = [OPPOSITE_ALPHA, *inexact(near_to(summing_to_one))]
CLAIM = [
    slip(
        "You gave subgradients. A pull is the negative of a subgradient.",
        witness_of((N_POINTS,), np.negative),
    ),
    slip(
        "Your pulls are divided by n.",
        witness_of((N_POINTS,), lambda pulls: N_POINTS * pulls),
    ),
    slip(
        "Your line has b first, but b should be last.",
        witness_of((3,), lambda line: np.roll(line, -1)),
    ),
]
MEAN_COST = slip(
    "You gave the mean cost of an image, in place of the total cost.",
    each(lambda costs: HELD_OUT * costs, "costs"),
)

READINGS = {
    "set3_1b": BALL,
    "set3_1c": [
        *BALL,
        slip("You gave the radius, but s is its square.", each(np.square, "s")),
    ],
    "set3_2b": [*CLAIM, *balanced_pulls(0)],
    "set3_2c": [*CLAIM, *balanced_pulls(1)],
    "set3_2d": [*CLAIM, *balanced_pulls(2)],
    "set3_3a": [
        Reading("Your AUCs are percentages.", each(lambda aucs: aucs / 100, "aucs")),
        Reading("Your table has a row for each weight.", each(np.transpose, "aucs")),
        slip(
            "You gave 1 - AUC: the class +1 should have the higher values.",
            each(lambda aucs: 1 - aucs, "aucs"),
        ),
    ],
    "set3_3b": [
        Reading(
            "You also flag a score that is equal to the threshold.",
            each(lambda thresholds: np.ceil(thresholds) - 1, "thresholds"),
        ),
        MEAN_COST,
    ],
    "set3_3c": [
        Reading(
            "Among equally cheap thresholds, you did not take the lowest.",
            option(any_tie=True),
        ),
        MEAN_COST,
        slip(
            "You gave the mean of the two batches' costs, in place of their sum.",
            each(lambda costs: 2 * costs, "costs"),
        ),
    ],
}
