"""Exercises of 02_minimize_interface."""

import numpy as np

from checks.judge import Exercise

bounded_value = Exercise(
    -2.75,
    {
        "that is the height. SciPy reports the flipped function "
        "that it minimised.": 2.75,
        "that is the summit, which the bound rules out.": -5,
    },
)


def behaviour(constraint: dict) -> list:
    """The constraint's type, whether it varies by degrees, and what it allows."""
    grid = np.mgrid[-3:4, -3:4].reshape(2, -1).T + 0.01
    values = [constraint["fun"](p, *constraint.get("args", ())) for p in grid]
    graded = len(np.unique(values)) > 2
    return [
        constraint["type"] == "ineq",
        graded,
        *(np.all(value >= 0) for value in values),
    ]


at_most = Exercise(
    lambda limit: {"type": "ineq", "fun": lambda p: limit - p[0] - 2 * p[1]},
    {
        'the sign is flipped: "ineq" means that fun(p) is at least 0.': (
            lambda limit: {"type": "ineq", "fun": lambda p: p[0] + 2 * p[1] - limit}
        ),
        '"eq" would hold p on the line itself.': (
            lambda limit: {"type": "eq", "fun": lambda p: limit - p[0] - 2 * p[1]}
        ),
        "the sides are right, but the solver needs to know how much room is left.": (
            lambda limit: {
                "type": "ineq",
                "fun": lambda p: np.sign(limit - p[0] - 2 * p[1]),
            }
        ),
        "return the room that is left, as a number. "
        "True and False both count as at least 0.": (
            lambda limit: {"type": "ineq", "fun": lambda p: p[0] + 2 * p[1] <= limit}
        ),
    },
    [(1.5,), (-2.0,)],
    behaviour,
)


def highest_on_fence(radius: float) -> float:
    turn = np.linspace(0, np.pi / 2, 10_000)
    return np.max(
        5
        - (radius * np.cos(turn) - 4) ** 2 / 4
        - (radius * np.sin(turn) - 1.5) ** 2 / 2
    )


def highest_in_field(radius: float) -> float:
    return 5 if radius > np.hypot(4, 1.5) else highest_on_fence(radius)


best_height = Exercise(
    highest_in_field,
    {
        "that stays on the fence even when the summit is inside the field.": (
            highest_on_fence
        ),
        "the search reached the summit, outside the field, "
        "and its value is negative.": (
            lambda radius: -5 if radius < 5 else -highest_on_fence(radius)
        ),
        "that is the summit: the constraint keeps p outside the field.": (
            lambda radius: 5 if radius < 5 else highest_on_fence(radius)
        ),
        "the position is right, but .fun is minus the height.": (
            lambda radius: -highest_in_field(radius)
        ),
    },
    [(2.0,), (3.0,), (5.0,)],
)
