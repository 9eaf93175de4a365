"""Exercises of 12_kernels."""

import numpy as np

from checks.judge import Exercise
from helpers import Array
from helpers.kernels import Kernel

distance = Exercise(
    24**0.5,
    {
        "that is the squared distance.": 24,
        "that is the distance between the points before they are mapped.": 2,
        "the cross term K(x, x') counts twice.": 5,
    },
)

X = np.array([[1.0, 2], [-1, 0.5], [0, -1], [2, 1]])
SQUARES = np.column_stack([X**2, 2**0.5 * X.prod(axis=1)])


def dot_products(mapped: Array) -> Array:
    if len(mapped) != len(X):
        raise ValueError("return one row for each point")
    return np.asarray(mapped) @ np.transpose(mapped)


features = Exercise(
    lambda X: np.column_stack([SQUARES, 2**0.5 * X, np.ones(4)]),
    {
        "the linear term is 2 x . x', so its features need a factor of sqrt(2).": (
            lambda X: np.column_stack([SQUARES, X, np.ones(4)])
        ),
        "the factor appears on both sides of the dot product, "
        "so use sqrt(2) and not 2.": (
            lambda X: np.column_stack([SQUARES, 2 * X, np.ones(4)])
        ),
        "the terms 2 s s' t t' and 2 x . x' each need a factor of sqrt(2).": (
            lambda X: np.column_stack([X**2, X.prod(axis=1), X, np.ones(4)])
        ),
        "the term 2 x . x' needs features too.": lambda X: np.column_stack(
            [SQUARES, np.ones(4)]
        ),
        "the constant 1 needs a feature too.": lambda X: np.column_stack(
            [SQUARES, 2**0.5 * X]
        ),
    },
    [(X,)],
    dot_products,
)

rbf = Kernel("rbf", 1.0)
decide = Exercise(
    lambda points, X, y, alpha, b: rbf(points, X) @ (alpha * y) + b,
    {
        "every bump points upwards, and nothing shifts them.": (
            lambda p, X, y, a, b: rbf(p, X) @ a
        ),
        "the labels are missing.": lambda p, X, y, a, b: rbf(p, X) @ a + b,
        "the intercept is missing.": lambda p, X, y, a, b: rbf(p, X) @ (a * y),
    },
    [(X[:3] + 0.3, X, np.array([1, -1, -1, 1]), np.array([0.5, 0.2, 0.9, 0.6]), 0.25)],
)
