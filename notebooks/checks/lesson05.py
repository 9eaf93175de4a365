"""Exercises of 05_tolerance_selection."""

import numpy as np

from checks.judge import Exercise
from checks.lesson01 import ALPHA, X, on_edge, y

centimetres = Exercise(
    2e-4,
    {
        "w is divided by s, but the multipliers are divided by s squared.": 2e-2,
        "larger coordinates mean a wider margin, and so smaller multipliers.": 2e4,
        "the multipliers do depend on the units.": 2,
    },
)

NOISY = np.array([1e-13, 3.0, 0, 0.02, 4e-12, 1.0])
support_indices = Exercise(
    lambda alpha, fraction: np.flatnonzero(alpha > fraction * alpha.max()),
    {
        "that threshold is absolute. Scale it by the largest multiplier.": (
            lambda alpha, fraction: np.flatnonzero(alpha > fraction)
        ),
        "the test is right, but return indices, not True and False.": (
            lambda alpha, fraction: alpha > fraction * alpha.max()
        ),
        "np.where returns a tuple of arrays. Take the first.": (
            lambda alpha, fraction: np.where(alpha > fraction * alpha.max())
        ),
    },
    [(NOISY, 1e-8), (NOISY * 1e8, 1e-8), (NOISY, 0.01), (NOISY, 0.3)],
    np.sort,
)

average_intercept = Exercise(
    lambda alpha, X, y: -3,
    {
        "a point with a noise-sized multiplier counts as much as a support vector.": (
            lambda *case: on_edge(*case).mean()
        ),
        "most multipliers are noise, so the median is wrong too.": (
            lambda *case: np.median(on_edge(*case))
        ),
        "a fixed threshold lets the noise back in when the units change.": (
            lambda a, X, y: on_edge(a, X, y)[a > 1e-10].mean()
        ),
        "divide the weighted sum by the sum of the weights.": (
            lambda a, X, y: -3 * a.sum()
        ),
    },
    [((ALPHA + 1e-13) / s**2, X * s, y) for s in (1, 1e-6)],
)
