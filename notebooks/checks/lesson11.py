"""Exercises of 11_soft_margin."""

import numpy as np

from checks.judge import Exercise
from checks.lesson01 import on_edge
from helpers import fit, two_clouds

objective = Exercise(
    9.5,
    {
        "the first point is clear of the street, so its slack is 0 and not -2.": 3.5,
        "a point inside the street has slack even when it is classified correctly.": 8,
        "add half of the squared length of w.": 7.5,
        "the total slack is multiplied by C.": 4.5,
        "the first term is half of the squared length of w.": 11.5,
    },
)

capped_dual = Exercise(
    0.3,
    {
        "that is the hard margin's answer, whose multipliers are above C.": 0.4,
        "that is the best a. Put it into D.": 0.2,
    },
)

X, y = two_clouds(spread=2, seed=0)
PROBLEMS = [
    (X, y, 0.1),
    (X[:42], y[:42], 2.0),
]  # unequal classes, so no median happens to fit
intercept = Exercise(
    lambda alpha, X, y, C: fit(X, y, C=C).b,
    {
        "bound support vectors need not lie on an edge.": (
            lambda a, X, y, C: np.mean(on_edge(a, X, y)[a > 0])
        ),
        "points with alpha = 0 need not lie on an edge either.": (
            lambda a, X, y, C: np.mean(on_edge(a, X, y)[a < C])
        ),
        "the bound support vectors still belong in the sum for w.": (
            lambda a, X, y, C: np.mean(on_edge(a * (a < C), X, y)[(a > 0) & (a < C)])
        ),
    },
    [(fit(X, y, C=C).alpha, X, y, C) for X, y, C in PROBLEMS],
)
