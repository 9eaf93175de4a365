"""Exercises of 04_vectorized_objective."""

import numpy as np

from checks.judge import Exercise

X, y = np.array([[1.0, 2], [3, 1], [0, -2]]), np.array([-1.0, 1, 1])

objective_value = Exercise(
    0.5,
    {
        "the labels are missing from Q.": 10.5,
        "the factor 1/2 is missing.": 3,
        "subtract the sum of the multipliers.": 2.5,
        "that is the dual D. The function f is its negative.": -0.5,
    },
)

gradient = Exercise(
    lambda alpha, X, y: y * (X @ ((alpha * y) @ X)) - 1,
    {
        "that is Q alpha. Subtract the 1.": lambda a, X, y: y * (X @ ((a * y) @ X)),
        "the label y_i is missing from entry i.": lambda a, X, y: X @ ((a * y) @ X) - 1,
        "the labels are missing from the sum for w.": (
            lambda a, X, y: y * (X @ (a @ X)) - 1
        ),
    },
    [(np.array([0.7, 0.2, 0.5]), X, y)],
)

q_matrix = Exercise(
    lambda X, y: np.outer(y, y) * (X @ X.T),
    {
        "these are the plain dot products: the labels have had no effect.": (
            lambda X, y: X @ X.T
        ),
        "each entry has y_j, but not y_i.": lambda X, y: y * (X @ X.T),
        "each entry has y_i, but not y_j.": lambda X, y: y[:, None] * (X @ X.T),
        "y @ y is one number. You need a table of products.": (
            lambda X, y: y @ y * (X @ X.T)
        ),
    },
    [(X, y)],
)
