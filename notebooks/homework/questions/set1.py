"""Homework 1: its data, and the form of each answer."""

from questions.forms import index_below, number, numbers
from questions.question import Question
from questions.set1_data import (
    SCALES,
    N,
    far_from_origin,
    near_origin,
    one_wrong_label,
    reports,
    slanted,
)

per_point = numbers(N)
a_point = index_below(N)
a_report = index_below(3)

no_intercept = Question("set1_1b", 5, {"w": numbers(2), "alpha": per_point})
no_line = Question("set1_1c", 3, {"u": per_point})
infeasible = Question("set1_2a", 2, {"report": a_report, "point": a_point})
too_narrow = Question("set1_2b", 3, {"report": a_report, "w": numbers(3), "b": number})
optimal = Question("set1_2c", 4, {"report": a_report, "alpha": per_point})
overlap = Question("set1_2d", 2, {"u": per_point})
relabel = Question("set1_2e", 3, {"point": a_point, "w": numbers(4), "b": number})
units = Question(
    "set1_3a", 4, {"margins": numbers(len(SCALES)), "alphas": numbers(len(SCALES), N)}
)
ceiling = Question("set1_3c", 4, {"w": numbers(2), "b": number, "alpha": per_point})

QUESTIONS = [
    no_intercept,
    no_line,
    infeasible,
    too_narrow,
    optimal,
    overlap,
    relabel,
    units,
    ceiling,
]
