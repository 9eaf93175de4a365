"""Exercises of 09_success_is_not_proof."""

import numpy as np

from checks.judge import Exercise
from helpers import Array
from helpers.certificate import duality_gap, midway_intercept

scale_limit = Exercise(
    282.8,
    {
        "that is s squared.": 8e4,
        "that is the distance between the means. Divide by 5.": 1414,
        "the 2 in 2 / distance squared is missing.": 200,
    },
)

undo = Exercise(
    lambda w, b, c, s: (w / s, b - w @ c / s),
    {
        "the intercept moves too.": lambda w, b, c, s: (w / s, b),
        "the shift enters b with a minus sign.": lambda w, b, c, s: (
            w / s,
            b + w @ c / s,
        ),
        "b is one number: use a dot product with c.": lambda w, b, c, s: (
            w / s,
            b - w * c / s,
        ),
        "use the rescaled w in the intercept.": lambda w, b, c, s: (w / s, b - w @ c),
        "w is divided by s, not multiplied.": lambda w, b, c, s: (w * s, b - w @ c * s),
    },
    [(np.array([2.0, -6]), 1.5, np.array([10.0, 4]), 4.0)],
    np.hstack,
)

# The inner points are 1 apart, so the feasible line has P = 2.
X, y = np.array([[-1.0, 1], [2, 1], [3, 1], [4, 1]]), np.array([-1.0, -1, 1, 1])


def gap_if(alpha: Array, X: Array, y: Array, in_P: int = 2, in_D: int = 0) -> float:
    """The gap, if w . w is divided by these powers of the least value in P and in D."""
    w = (alpha * y) @ X
    least = np.min(y * (X @ w + midway_intercept(X @ w, y)))
    return 1 - (alpha.sum() - w @ w / 2 / least**in_D) / (w @ w / 2 / least**in_P)


gap = Exercise(
    duality_gap,
    {
        "P comes from a line that need not be feasible.": lambda X, y, a: gap_if(
            a, X, y, in_P=0
        ),
        "divide the difference by P.": lambda X, y, a: 2 * duality_gap(X, y, a),
        "rescale w in P only. D belongs to alpha as it is.": (
            lambda X, y, a: gap_if(a, X, y, in_D=2)
        ),
        "P has the square of w, so divide it by the square of the least value.": (
            lambda X, y, a: gap_if(a, X, y, in_P=1)
        ),
    },
    [(X, y, np.full(4, a)) for a in (0.05, 0.1)],
)
