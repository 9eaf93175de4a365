"""Exercises of 01_dual_derivation."""

import numpy as np

from helpers.exercises import Exercise

two_points = Exercise(
    0.4,
    {
        "the sum of the multipliers is 2a, since both points contribute; and keep the 1/2.": 0.2,
        "that is the sum of both multipliers, or the first component of w.": 0.8,
        "v is a (x2 - x1): the label -1 belongs in the sum.": 2 / 25,
        "D has the squared length of v, not its length.": 2 / 5**0.5,
    },
)

# Solved problems in which the first point is not a support vector.
SOLVED = [
    (np.array([0, 0.5, 0.5]), np.array([[5.0, 2], [4, 1], [2, 1]]), np.array([1.0, 1, -1])),
    (np.array([0, 0.4, 0.4]), np.array([[-1.0, 0], [1, 1], [3, 2]]), np.array([-1.0, -1, 1])),
]
intercept = Exercise(
    lambda alpha, X, y: y[1] - (alpha * y) @ X @ X[1],
    {
        "the first point need not be a support vector.": lambda a, X, y: y[0] - (a * y) @ X @ X[0],
        "the labels are missing from the sum for w.": lambda a, X, y: y[1] - a @ X @ X[1],
        "on an edge, w . x + b is the point's label, which may be -1.": (
            lambda a, X, y: 1 - (a * y) @ X @ X[1]
        ),
        "only support vectors lie on an edge, so do not average over all points.": (
            lambda a, X, y: np.mean(y - X @ ((a * y) @ X))
        ),
    },
    SOLVED,
)

distances = Exercise(
    lambda w, b, X, y: y * (X @ w + b) / np.linalg.norm(w),
    {
        "these are the sizes of the decision values. They are not distances, and have no sign.": (
            lambda w, b, X, y: abs(X @ w + b)
        ),
        "the signs are right. Now divide by the length of w.": lambda w, b, X, y: y * (X @ w + b),
        "the sizes are right, but a point on the wrong side must come out negative.": (
            lambda w, b, X, y: abs(X @ w + b) / np.linalg.norm(w)
        ),
        "the label is missing: it says which side is the right one.": (
            lambda w, b, X, y: (X @ w + b) / np.linalg.norm(w)
        ),
    },
    [(np.array([3.0, 4]), -2.0, np.array([[1.0, 2], [-1, 0], [2, 2]]), np.array([1.0, -1, -1]))],
)
