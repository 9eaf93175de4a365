"""Exercises of 03_naive_objective."""

from typing import Any

import numpy as np

from checks.calling import call
from checks.cases import decimals, number, tables
from checks.exercise import Exercise
from checks.forms import WrongForm
from checks.habits import NO_POWER
from helpers import Array

ten_times_the_points = Exercise(
    3000,
    {
        "that is 10 times as long. A gradient needs 10 times as many calls, "
        "but each call is slower too.": 30,
        "that is 100 times as long. Each call is 100 times slower, "
        "but a gradient needs more calls too.": 300,
        "that is how many times longer it takes. Multiply it by the 3 seconds.": 1000,
        "that is the time in minutes. Give it in seconds.": 50,
        "that is 10,000 times as long, which is one factor of 10 too many.": 30_000,
        f"that equals 3 * 10^3 as Python reads it. {NO_POWER}": 3 * 10 ^ 3,
    },
)

LINES = [(decimals(rng, X.shape[1]), number(rng), X) for rng, X, _ in tables(seed=3)]
# Points just either side of the right line and of each mistake's, to tell them apart.
CLOSE_CALLS = np.add.outer([3, 0, -3, 4], [-0.001, 0.001]).ravel()
CLOSE_POINTS = np.column_stack([CLOSE_CALLS / 2 - 1, np.full(8, 4)])
LINES.append((np.array([2.0, 0.5]), -3.0, CLOSE_POINTS))
predict = Exercise(
    lambda w, b, X_new: np.sign(X_new @ w + b),
    {
        "the intercept is missing.": lambda w, b, X: np.sign(X @ w),
        "the intercept must be added, and not subtracted.": (
            lambda w, b, X: np.sign(X @ w - b)
        ),
        "these are the decision values. The class is their sign.": (
            lambda w, b, X: X @ w + b
        ),
        "the classes are -1 and +1, not 0 and 1, or False and True.": (
            lambda w, b, X: X @ w + b > 0
        ),
        "the class should change where the decision value is 0. "
        "Yours changes where it is 1, on an edge of the street.": (
            lambda w, b, X: np.where(X @ w + b > 1, 1, -1)
        ),
    },
    LINES,
)


def values_at(functions: Any, alpha: Array) -> dict[str, list]:
    if not isinstance(functions, list) or not all(map(callable, functions)):
        raise WrongForm("return a list of functions, each of which takes alpha.")
    return {"[g(alpha) for g in functions]": [call(g, alpha) for g in functions]}


make_all_g = Exercise(
    lambda n: [lambda alpha, i=i: alpha[i] for i in range(n)],
    {
        "every function returns the last entry.": (
            lambda n: [lambda alpha: alpha[-1]] * n
        ),
        "every function returns the first entry.": (
            lambda n: [lambda alpha: alpha[0]] * n
        ),
        "each function returns its index i, and not alpha[i].": (
            lambda n: [lambda alpha, i=i: i for i in range(n)]
        ),
    },
    [(n, decimals(np.random.default_rng(n), n)) for n in (3, 2, 1, 7)],
    values_at,
)
