"""Exercises of 01_dual_derivation."""

import numpy as np

from checks.judge import Exercise
from helpers import Array

two_points = Exercise(
    0.4,
    {
        "the sum of the multipliers is 2a, since both points contribute; "
        "and keep the 1/2.": 0.2,
        "that is the sum of both multipliers, or the first component of w.": 0.8,
        "v is a (x2 - x1): the label -1 belongs in the sum.": 2 / 25,
        "D has the squared length of v, not its length.": 2 / 5**0.5,
    },
)

# A solved problem with w = (1, 0) and b = -3. Most points are not support vectors.
X = np.array(
    [[8.0, 2], [4, 1], [6, 0], [2, 0], [9, 1], [2, 4], [7, 3], [5, 5], [-1, 1]]
)
y = np.array([1.0, 1, 1, -1, 1, -1, 1, 1, -1])
ALPHA = np.array([0, 0.5, 0, 0.375, 0, 0.125, 0, 0, 0])


def on_edge(alpha: Array, X: Array, y: Array) -> Array:
    """For each point, the b that would put it on its edge."""
    return y - X @ ((alpha * y) @ X)


intercept = Exercise(
    lambda a, X, y: on_edge(a, X, y)[a.argmax()],
    {
        "the first point need not be a support vector.": lambda *case: on_edge(*case)[
            0
        ],
        "the last point need not be a support vector.": lambda *case: on_edge(*case)[
            -1
        ],
        "only support vectors lie on an edge, so do not average over all points.": (
            lambda *case: on_edge(*case).mean()
        ),
        "the labels are missing from the sum for w.": (
            lambda a, X, y: (y - X @ (a @ X))[a.argmax()]
        ),
        "on an edge, w . x + b is the point's label, which may be -1.": (
            lambda a, X, y: (on_edge(a, X, y) + 1 - y)[a.argmax()]
        ),
    },
    [(ALPHA / 4, 2 * X, y), (np.roll(ALPHA, 1), np.roll(X, 1, axis=0), -np.roll(y, 1))],
)

distances = Exercise(
    lambda w, b, X, y: y * (X @ w + b) / np.linalg.norm(w),
    {
        "these are the sizes of the decision values. "
        "They are not distances, and have no sign.": (
            lambda w, b, X, y: abs(X @ w + b)
        ),
        "the signs are right. Now divide by the length of w.": (
            lambda w, b, X, y: y * (X @ w + b)
        ),
        "the sizes are right, but a point on the wrong side must come out negative.": (
            lambda w, b, X, y: abs(X @ w + b) / np.linalg.norm(w)
        ),
        "drop the absolute value: it hides the side that a point is on.": (
            lambda w, b, X, y: y * abs(X @ w + b) / np.linalg.norm(w)
        ),
        "divide by the length of w, not by its square.": (
            lambda w, b, X, y: y * (X @ w + b) / (w @ w)
        ),
        "the label is missing: it says which side is the right one.": (
            lambda w, b, X, y: (X @ w + b) / np.linalg.norm(w)
        ),
    },
    [
        (
            np.array([3.0, 4]),
            -2.0,
            np.array([[1.0, 2], [-1, 0], [2, 2]]),
            np.array([1.0, -1, -1]),
        )
    ],
)
