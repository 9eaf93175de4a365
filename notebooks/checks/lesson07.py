"""Exercises of 07_primal_problem."""

import numpy as np

from checks.judge import Exercise

estimate = Exercise(
    7.7,
    {
        "loosening a constraint lowers the minimum.": 8.3,
        "epsilon is the change in the constraint, 0.1, and not its new value.": 5.3,
        "that is the fall in P. Subtract it from 8.": 0.3,
    },
)

# Here P = 5, v = (0.6, 0.3) and D = 0.375.
CASE = (
    np.array([3.0, 1]),
    np.array([0.3, 0.3]),
    np.array([[-1.0, 1], [1, 2]]),
    np.array([-1, 1]),
)
LOW, HIGH = 10**-0.5, 0.75**-0.5
margin_range = Exercise(
    lambda *case: (LOW, HIGH),
    {
        "give the lower end first: the larger objective has the smaller margin.": (
            lambda *case: (HIGH, LOW)
        ),
        "those are bounds on the objective. Turn them into margins.": lambda *case: (
            0.375,
            5,
        ),
        "P is half of the squared length of w, so a margin is 1 / sqrt(2 P).": (
            lambda *case: (5**-0.5, 0.375**-0.5)
        ),
        "the upper end comes from D, and not from the length of v.": (
            lambda *case: (LOW, 0.45**-0.5)
        ),
    },
    [CASE],
)

objective = Exercise(
    lambda z: z[:-1] @ z[:-1] / 2,
    {
        "this charges for b as well as for w.": lambda z: z @ z / 2,
        "that mends the bug, but keep the factor 1/2.": lambda z: z[:-1] @ z[:-1],
        "b is the last entry of z, not the first.": lambda z: z[1:] @ z[1:] / 2,
        "w may have more than two entries.": lambda z: z[:2] @ z[:2] / 2,
    },
    [(np.array([3.0, 4, -7]),), (np.array([1.0, 2, 3, 5]),)],
)
