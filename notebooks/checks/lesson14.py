"""Exercises of 14_smo."""

import numpy as np

from checks.judge import Exercise

step = Exercise(
    1.2,
    {
        "that is the peak, but it would take beta_j below zero.": 1.5,
        "that is the room above beta_i, but another limit comes first.": 2,
        "the curvature subtracts 2 K_ij.": 0.5,
    },
)

r, K = np.array([0.9, -0.6, 0.2]), np.array([[2.0, 0.5, 0.1], [0.5, 3, 1], [0.1, 1, 1]])
eta = np.diag(K)[:, None] - 2 * K + np.diag(K)
gain = Exercise(
    lambda r, K, i, j: (r[i] - r[j]) ** 2 / (2 * eta[i, j]),
    {
        "that is the best t. Put it into the parabola.": (
            lambda r, K, i, j: (r[i] - r[j]) / eta[i, j]
        ),
        "that is the first term alone. The second takes half of it back.": (
            lambda r, K, i, j: (r[i] - r[j]) ** 2 / eta[i, j]
        ),
    },
    [(r, K, 0, 1), (r, K, 2, 1)],
)

updated = Exercise(
    lambda r, K, i, j, t: r - t * (K[i] - K[j]),
    {
        "this has both multipliers rising.": (
            lambda r, K, i, j, t: r - t * (K[i] + K[j])
        ),
        "both signs are flipped: r is y minus the score.": (
            lambda r, K, i, j, t: r + t * (K[i] - K[j])
        ),
    },
    [(r, K, 0, 1, 0.3)],
)
