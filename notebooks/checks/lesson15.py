"""Exercises of 15_interior_point."""

import numpy as np

from checks.judge import Exercise

steps_needed = Exercise(
    9, {"that brings tau to 1e-6, but the gap is 2 n times tau.": 5}
)

NOW = np.array([1.0, 2, 3])
first_zero = Exercise(
    lambda now, then: 1 / max(1, np.max(1 - then / now)),
    {
        "an entry that grows never reaches zero: leave it out.": (
            lambda now, then: min(1, np.min(now / (now - then)))
        ),
        "go all the way to the zero here, not 99% of it.": (
            lambda now, then: 1 / max(1, np.max(1 - then / now) / 0.99)
        ),
        "return at most 1.": lambda now, then: 1 / np.max(1 - then / now),
    },
    [
        (NOW, np.array(then))
        for then in ([4.0, -2, -9], [0.5, 5, 2], [-0.6, -0.8, 1], [2.0, 3, 4])
    ],
)

system = Exercise(
    lambda A, m: np.diag([1, 1, 0]) + (A.T * m) @ A,
    {
        "this charges for b as well as for w.": lambda A, m: np.eye(3) + (A.T * m) @ A,
        "b is the last unknown, not the first.": (
            lambda A, m: np.diag([0, 1, 1]) + (A.T * m) @ A
        ),
        "E is still needed for w.": lambda A, m: (A.T * m) @ A,
    },
    [
        (
            np.array([[1.0, 2, 1], [-3, 0, -1], [2, -1, 1], [0, 1, -1]]),
            np.array([0.5, 2, 1, 3]),
        )
    ],
)
