"""Homework 4: its data, and the form of each answer."""

from typing import Any

from questions.forms import Form, WrongForm, number, numbers
from questions.question import Question
from questions.set4_data import COLUMNS, TEST_ROWS, TRAINING_ROWS, colleague, pumps


def between(least: float, most: float) -> Form:
    """One number in this range, give or take rounding."""

    def read(answer: Any) -> float:
        value = number(answer)
        if not least * (1 - 1e-9) <= value <= most * (1 + 1e-9):
            raise WrongForm(f"should be from {least} to {most}, but is {value:g}.")
        return value

    return read


AUDIT = {"w": numbers(3), "P": number, "D": number, "gap": number}
LINE = {"w": numbers(3), "b": number}
ROWS = {"Z": numbers(TEST_ROWS, len(COLUMNS))}
MODEL = {
    "C": between(1, 100),
    "gamma": between(0.01, 1),
    "alpha": numbers(TRAINING_ROWS),
    "b": number,
}

audit = Question("set4_1b", 6, AUDIT)
witness = Question("set4_1c", 4, LINE)
standardised = Question("set4_2a", 3, ROWS)
model = Question("set4_2b", 7, MODEL)
objectives = Question("set4_2c", 3, {"P": number, "D": number, "gap": number, **MODEL})
values = Question("set4_3a", 4, {"values": numbers(TEST_ROWS), **MODEL})
confusion = Question("set4_3b", 3, {"counts": numbers(2, 2), **MODEL})

QUESTIONS = [audit, witness, standardised, model, objectives, values, confusion]
