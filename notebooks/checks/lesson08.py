"""Exercises of 08_no_separating_line."""

import numpy as np
from scipy.optimize import linprog

from checks.judge import Exercise
from helpers import Array, two_clouds

best_dual = Exercise(
    2 / 9,
    {
        "(0, 2) is the closest data point, but the hull is the whole segment.": 0.2,
        "D has the squared distance.": 2 / 3,
        "that is the margin. D is 2 over the squared distance.": 1.5,
        "that is the distance. D is 2 over its square.": 3,
    },
)

ray = Exercise(
    [0.75, 0.25, 1],
    {
        "the nearer point has the larger weight.": [0.25, 0.75, 1],
        "equal weights give the point 2, which is not in the other hull.": [
            0.5,
            0.5,
            1,
        ],
        "that is the right direction. Scale it so that each class sums to 1.": [
            3,
            1,
            4,
        ],
        "the weights carry no labels, so none is negative.": [-0.75, -0.25, 1],
    },
)


def feasible(X: Array, y: Array, w_least: float | None, b_least: float | None) -> bool:
    A, bounds = (
        y[:, None] * np.column_stack([X, np.ones(len(y))]),
        [w_least, w_least, b_least],
    )
    return linprog(
        [0, 0, 0], -A, -np.ones(len(y)), bounds=[(low, None) for low in bounds]
    ).success


X, y = two_clouds()
separable = Exercise(
    lambda X, y: feasible(X, y, None, None),
    {
        "lines with a negative entry in w or b are ruled out.": lambda X, y: feasible(
            X, y, 0, 0
        ),
        "b must be free to be negative, and as large as it likes.": (
            lambda X, y: feasible(X, y, None, 0)
        ),
        "a narrow street needs a large w, so any finite bound is too tight.": (
            lambda X, y: feasible(X, y, -1e6, -1e6)
        ),
        "overlapping clouds must be rejected.": lambda X, y: True,
    },
    [
        (X, y),
        (X, -y),
        (X + 10, y),
        (X * [-1, 1], y),
        (X * 1e-7, -y),
        two_clouds(spread=3),
    ],
)
