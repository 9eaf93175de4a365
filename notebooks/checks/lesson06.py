"""Exercises of 06_plotting."""

import numpy as np

from checks.judge import Exercise

street_width = Exercise(
    0.4,
    {
        "that is the margin, which is half of the width.": 0.2,
        "divide by the length of w, not by its square.": 0.08,
        "the decision value changes by 2, but that is not a distance.": 2,
    },
)

nearest_on_line = Exercise(
    lambda x, w, b: x - (w @ x + b) * w / (w @ w),
    {
        "divide by the length of w twice: for the distance, and for the direction.": (
            lambda x, w, b: x - (w @ x + b) * w / np.linalg.norm(w)
        ),
        "that walks away from the line.": lambda x, w, b: x + (w @ x + b) * w / (w @ w),
        "the intercept is missing.": lambda x, w, b: x - (w @ x) * w / (w @ w),
    },
    [
        (np.array([4.0, 3]), np.array([3.0, 4]), -10.0),
        (np.array([-1.0, 2]), np.array([2.0, 0]), 1),
    ],
)

bill_margin = Exercise(
    0.3808,
    {
        "that is the margin with flipper length. Train on the new columns.": 0.9941,
        "that is the whole street. The margin is half of it.": 0.7616,
        "that is the length of w. The margin is its reciprocal.": 2.626,
    },
)
