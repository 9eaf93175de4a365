"""Exercises of 04_vectorized_objective."""

import numpy as np

from checks.cases import positives, tables
from checks.exercise import Exercise
from helpers import Array

objective_value = Exercise(
    0.5,
    {
        "that is what you get if the labels are missing from Q.": 10.5,
        "that is what you get without the factor 1/2.": 3,
        "that equals the first term alone. Subtract the sum of the multipliers.": 2.5,
        "that equals the dual D. The function f is its negative.": -0.5,
        "that is what you get by adding the multipliers. Subtract them.": 4.5,
        "that equals the sum of Q's entries. Put it into the formula for f.": 5,
        "that is what the diagonal of Q gives alone. There are two more entries.": 5.5,
        "that is what you get by subtracting 1. The multipliers add up to 2.": 1.5,
        "that is Q. Now give the value of f.": [[5, -5], [-5, 10]],
    },
)


def w_dot_x(alpha: Array, X: Array, y: Array) -> Array:
    w = (alpha * y) @ X
    return X @ w


gradient = Exercise(
    lambda alpha, X, y: y * w_dot_x(alpha, X, y) - 1,
    {
        "that is Q alpha. Subtract the 1.": lambda a, X, y: y * w_dot_x(a, X, y),
        "that is Q alpha + 1. Subtract the 1.": (
            lambda a, X, y: y * w_dot_x(a, X, y) + 1
        ),
        "the label y_i is missing from entry i.": lambda a, X, y: w_dot_x(a, X, y) - 1,
        "the labels are missing from the sum for w.": (
            lambda a, X, y: y * (X @ (a @ X)) - 1
        ),
        "the labels have had no effect. They appear twice: in w, and in each entry.": (
            lambda a, X, y: X @ (a @ X) - 1
        ),
        "the label multiplies w . x_i, but not the 1.": (
            lambda a, X, y: y * (w_dot_x(a, X, y) - 1)
        ),
        "the factor 1/2 cancels when the square is differentiated.": (
            lambda a, X, y: y * w_dot_x(a, X, y) / 2 - 1
        ),
    },
    [(positives(rng, len(y)), X, y) for rng, X, y in tables(seed=4)],
)

q_matrix = Exercise(
    lambda X, y: np.outer(y, y) * (X @ X.T),
    {
        "these are the plain dot products: the labels have had no effect.": (
            lambda X, y: X @ X.T
        ),
        "each entry has y_j, but not y_i.": lambda X, y: y * (X @ X.T),
        "each entry has y_i, but not y_j.": lambda X, y: y[:, None] * (X @ X.T),
        "that is n times the dot products, as y @ y would give. "
        "You need the matrix of all products y_i y_j.": lambda X, y: y @ y * (X @ X.T),
        "that is the matrix product of the two matrices. Multiply entry by entry.": (
            lambda X, y: np.outer(y, y) @ (X @ X.T)
        ),
        "that has a row for each feature. Q has a row for each point.": (
            lambda X, y: X.T @ X
        ),
    },
    [(X, y) for _, X, y in tables(seed=40)],
)
