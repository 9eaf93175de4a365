"""Exercises of 05_tolerance_selection."""

import numpy as np

from helpers.exercises import Exercise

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
    [(NOISY, 1e-8), (NOISY * 1e8, 1e-8), (NOISY, 0.01)],
)

# A solved problem with b = -3 and noise on its first point, in three different units.
ALPHA, X = np.array([1e-13, 0.5, 0.5]), np.array([[8.0, 2], [4, 1], [2, 1]])
average_intercept = Exercise(
    lambda alpha, X, y: -3,
    {
        "a point with a noise-sized multiplier counts as much as a support vector.": (
            lambda a, X, y: np.mean(y - X @ ((a * y) @ X))
        ),
        "divide the weighted sum by the sum of the weights.": lambda a, X, y: -3 * a.sum(),
    },
    [(ALPHA / s**2, X * s, np.array([1.0, 1, -1])) for s in (1, 1e-4, 1e6)],
)
