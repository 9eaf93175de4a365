"""Exercises of 09_success_is_not_proof."""

from collections.abc import Callable

import numpy as np

from checks.cases import decimals, number, separable_problems, tables, unfinished_alpha
from checks.exercise import Exercise
from checks.forms import w_and_b
from helpers import Array
from helpers.certificate import midway_intercept

DISTANCE = (2 / 1e-6) ** 0.5
scale_limit = Exercise(
    DISTANCE / 5,
    {
        "that is s squared.": 8e4,
        "that is the distance between the means. Divide by 5.": DISTANCE,
        "that is what you get without the 2 in 2 / distance squared.": 200,
        "that solves 2 / (5 s) = ftol. Square the distance.": 4e5,
        "that solves 2 / (5 s^2) = ftol. The 5 is squared too.": DISTANCE / 5**0.5,
        "that is 1 / s.": 5 / DISTANCE,
    },
)


undo = Exercise(
    lambda w_new, b_new, c, s: (w_new / s, b_new - w_new @ c / s),
    {
        "w is right, but the intercept changes too.": lambda w, b, c, s: (w / s, b),
        "the term with c has a minus sign in b.": (
            lambda w, b, c, s: (w / s, b + w @ c / s)
        ),
        "b is one number: use a dot product with c.": (
            lambda w, b, c, s: (w / s, b - w * c / s)
        ),
        "use the rescaled w in the intercept.": lambda w, b, c, s: (w / s, b - w @ c),
        "w is divided by s, not multiplied.": lambda w, b, c, s: (w * s, b - w @ c * s),
        "w is divided by s, not multiplied. The intercept is right.": (
            lambda w, b, c, s: (w * s, b - w @ c / s)
        ),
        "b_new itself is not divided by s.": (
            lambda w, b, c, s: (w / s, (b - w @ c) / s)
        ),
        "that is the right line, but its decision values are s times too large.": (
            lambda w, b, c, s: (w, b * s - w @ c)
        ),
        "return w first, and then b.": lambda w, b, c, s: (b - w @ c / s, w / s),
    },
    [
        (decimals(rng, X.shape[1]), number(rng), X[0], abs(number(rng)))
        for rng, X, _ in tables(seed=9)
    ],
    w_and_b,
)


def gap_from(formula: Callable) -> Callable:
    """An answer that finds P for the line as it is, D, and the least y (w . x + b)."""

    def answer(X: Array, y: Array, alpha: Array) -> float:
        w = (alpha * y) @ X
        b = midway_intercept(X @ w, y)
        least = np.min(y * (X @ w + b))
        P = w @ w / 2
        return formula(P, alpha.sum() - P, least)

    return answer


def relative(P: float, D: float) -> float:
    return (P - D) / P


gap = Exercise(
    gap_from(lambda P, D, least: relative(P / least**2, D)),
    {
        "P comes from a line that need not be feasible.": (
            gap_from(lambda P, D, least: relative(P, D))
        ),
        "divide the difference by P.": gap_from(lambda P, D, least: P / least**2 - D),
        "divide the difference by P, not by D.": (
            gap_from(lambda P, D, least: (P / least**2 - D) / D)
        ),
        "rescale w in P only. Compute D from the original alpha and w.": (
            gap_from(lambda P, D, least: relative(P / least**2, D + P - P / least**2))
        ),
        "P contains w squared, so divide P "
        "by the square of the least functional margin.": (
            gap_from(lambda P, D, least: relative(P / least, D))
        ),
        "divide w by the least functional margin. Do not multiply.": (
            gap_from(lambda P, D, least: relative(P * least**2, D))
        ),
        "that is the absolute value of the old gap. Its line need not be feasible.": (
            gap_from(lambda P, D, least: abs(relative(P, D)))
        ),
        "a line that separates the classes can be made feasible, by rescaling it. "
        "Its gap is then finite.": lambda X, y, alpha: np.inf,
    },
    [(X, y, unfinished_alpha(X, y)) for X, y in separable_problems(seed=9)],
)
