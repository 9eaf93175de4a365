"""Exercises of 09_success_is_not_proof."""

import numpy as np

from checks.judge import Exercise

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
        "the shift enters b with a minus sign.": lambda w, b, c, s: (w / s, b + w @ c / s),
        "b is one number: use a dot product with c.": lambda w, b, c, s: (w / s, b - w * c / s),
        "use the rescaled w in the intercept.": lambda w, b, c, s: (w / s, b - w @ c),
        "w is divided by s, not multiplied.": lambda w, b, c, s: (w * s, b - w @ c * s),
    },
    [(np.array([2.0, -6]), 1.5, np.array([10.0, 4]), 4.0)],
    np.hstack,
)

# Two points 2 apart, with alpha = (a, a): w = 2a, D = 2a - 2a^2, and the feasible line has P = 1/2.
X, y = np.array([[0.0, 0], [2, 0]]), np.array([-1.0, 1])
gap = Exercise(
    lambda X, y, alpha: 1 - 4 * alpha[0] * (1 - alpha[0]),
    {
        "P comes from a line that need not be feasible.": lambda X, y, alpha: 2 - 1 / alpha[0],
        "divide the difference by P.": lambda X, y, alpha: 0.5 - 2 * alpha[0] * (1 - alpha[0]),
        "rescale w in P only. D belongs to alpha as it is.": lambda X, y, alpha: 2 - 4 * alpha[0],
        "P has the square of w, so divide it by the square of the least value.": (
            lambda X, y, alpha: 2 * alpha[0] - 1
        ),
    },
    [(X, y, np.full(2, a)) for a in (0.1, 0.3)],
)
