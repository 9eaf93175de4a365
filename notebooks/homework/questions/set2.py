"""Homework 2: its data, and the form of each answer."""

from typing import Any

import numpy as np

from helpers import Array
from questions.forms import Form, WrongForm, number, numbers
from questions.question import Question
from questions.set2_data import (
    CLAIM_POINTS,
    CLOUD_POINTS,
    ITEMS,
    TUMOURS,
    claims,
    overlapping,
    similarities,
    tumours,
)

MOST_FEATURES = 50


def shape_of(answer: Any) -> tuple[int, ...] | None:
    """The answer's shape without its axes of length 1, or None if it is ragged."""
    try:
        return np.squeeze(answer).shape
    except (TypeError, ValueError):
        return None


def intercept_or_clash(answer: Any) -> float | Array:
    """One number, or two indices and a number."""
    shape = shape_of(answer)
    if shape == ():
        return number(answer)
    if shape != (3,):
        raise WrongForm("should be one number, b, or a list of three, [i, j, clash].")
    witness = numbers(3)(answer)
    if not np.isin(witness[:2], np.arange(CLAIM_POINTS)).all():
        last = CLAIM_POINTS - 1
        raise WrongForm(f"should start with two whole numbers from 0 to {last}.")
    return witness


def features_or_beta(answer: Any) -> Array:
    """A table with a row for each item, or a list with a number for each."""
    shape = shape_of(answer) or ()
    is_table = len(shape) == 2 and shape[0] == ITEMS and 0 < shape[1] <= MOST_FEATURES
    if not (is_table or shape == (ITEMS,)):
        raise WrongForm(
            f"should be a table of {ITEMS} rows and 2 to {MOST_FEATURES} columns, "
            f"or a list of {ITEMS} numbers."
        )
    return numbers(*shape)(answer)


LINE = {"w": numbers(2), "b": number}
MULTIPLIERS = {"alpha": numbers(CLOUD_POINTS), **LINE}
CLAIM: dict[str, Form] = {"witness": intercept_or_clash}
TABLE: dict[str, Form] = {"witness": features_or_beta}
VALUES = {"values": numbers(TUMOURS)}

line = Question("set2_1b", 4, LINE)
multipliers = Question("set2_1c", 5, MULTIPLIERS)
claim_a = Question("set2_2a", 2, CLAIM)
claim_b = Question("set2_2b", 2, CLAIM)
claim_c = Question("set2_2c", 2, CLAIM)
table_d = Question("set2_2d", 3, TABLE)
table_e = Question("set2_2e", 3, TABLE)
measured = Question("set2_3a", 3, VALUES)
chosen_once = Question("set2_3b", 3, VALUES)
chosen_by_fold = Question("set2_3c", 3, VALUES)

QUESTIONS = [
    line,
    multipliers,
    claim_a,
    claim_b,
    claim_c,
    table_d,
    table_e,
    measured,
    chosen_once,
    chosen_by_fold,
]
