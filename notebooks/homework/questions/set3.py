"""Homework 3: its data, and the form of each answer."""

from contextlib import suppress
from typing import Any

from helpers import Array
from questions.forms import WrongForm, number, numbers, one_of
from questions.question import Question
from questions.set3_data import (
    N_POINTS,
    N_STRAYS,
    claims,
    reader_scores,
    torn_digits,
    two_classes,
    with_strays,
)


def pulls_or_line(answer: Any) -> Array:
    """The form of a witness."""
    for size in (N_POINTS, 3):
        with suppress(WrongForm):
            return numbers(size)(answer)
    raise WrongForm(
        f"should be {N_POINTS} pulls, or the 3 numbers w[0], w[1] and b, with none "
        "that is nan, infinite or absurdly large."
    )


smallest_ball = Question(
    "set3_1b", 4, {"centre": numbers(2), "alpha": numbers(N_POINTS)}
)
soft_ball = Question(
    "set3_1c",
    5,
    {
        "centre": numbers(2),
        "s": number,
        "alpha": numbers(N_POINTS + N_STRAYS),
    },
)

CLAIM = {"verdict": one_of("best", "beaten"), "witness": pulls_or_line}
first_claim = Question("set3_2b", 3, CLAIM)
second_claim = Question("set3_2c", 3, CLAIM)
third_claim = Question("set3_2d", 3, CLAIM)

four_rankings = Question("set3_3a", 4, {"aucs": numbers(2, 2)})
cheapest_thresholds = Question(
    "set3_3b", 4, {"thresholds": numbers(3), "costs": numbers(3)}
)
honest_costs = Question("set3_3c", 4, {"costs": numbers(3)})

QUESTIONS = [
    smallest_ball,
    soft_ball,
    first_claim,
    second_claim,
    third_claim,
    four_rankings,
    cheapest_thresholds,
    honest_costs,
]
