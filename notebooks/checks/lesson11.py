"""Exercises of 11_soft_margin."""

import numpy as np

from checks.cases import decimals, labels, on_edge
from checks.exercise import Exercise
from helpers import Array, fit

objective = Exercise(
    9.5,
    {
        "that is what a slack of -2 gives. The first point is clear of the street, "
        "so its slack is 0 and not -2.": 3.5,
        "that is what the third point's slack gives alone. A point inside the street "
        "has slack even when it is classified correctly.": 8,
        "that equals C times the slacks. Add half of the squared length of w.": 7.5,
        "that is what you get if the total slack is not multiplied by C.": 4.5,
        "that is 2 too many. The first term is half of the squared length of w.": 11.5,
        "that is 1 too few. The first term is half of the squared length of w.": 8.5,
        "that is what slacks measured from the boundary give, or slacks that leave "
        "out b. A slack is 1 - y (w . x + b), or 0.": 5,
        "that equals the total slack. Now put it into P.": 2.5,
        "that equals the first term alone. Add C times the slacks.": 2,
    },
)

capped_dual = Exercise(
    0.3,
    {
        "that equals the hard margin's answer, whose multipliers are above C.": 0.4,
        "that equals the best a. Put it into D.": 0.2,
        "that is what you get if a is not squared.": -0.1,
    },
)


def soft_problem(seed: int, n: int, d: int, C: float) -> tuple[Array, Array, Array]:
    """The alpha, X and y of a problem with zero, free and bound multipliers."""
    rng = np.random.default_rng(seed)
    while True:
        y = labels(rng, n)
        X = (decimals(rng, n, d) + y[:, None] + 1).round(1)
        alpha = fit(X, y, C=C).alpha.copy()
        zero = alpha < 1e-9 * C
        bound = alpha > (1 - 1e-9) * C
        alpha[zero] = 0  # the exercise promises exact multipliers
        alpha[bound] = C
        if zero.any() and bound.any() and not np.all(zero | bound):
            return alpha, X, y


def soft_problems() -> list[tuple]:
    cases = []
    sizes = [(6, 2, 0.5), (7, 3, 0.1), (7, 1, 2.0), (9, 2, 5.0), (9, 4, 0.03)]
    for seed, (n, d, C) in enumerate(sizes):
        alpha, X, y = soft_problem(seed, n, d, C)
        cases.append((alpha, X, y, C))
        cases.append((alpha[::-1], X[::-1], -y[::-1], C))
    return cases


def free(alpha: Array, C: float) -> Array:
    return (alpha > 0) & (alpha < C)


intercept = Exercise(
    lambda alpha, X, y, C: np.mean(on_edge(alpha, X, y)[free(alpha, C)]),
    {
        "bound support vectors need not lie on an edge.": (
            lambda a, X, y, C: np.mean(on_edge(a, X, y)[a > 0])
        ),
        "points with alpha = 0 need not lie on an edge either.": (
            lambda a, X, y, C: np.mean(on_edge(a, X, y)[a < C])
        ),
        "that averages over all the points. Only the free ones must be on an edge.": (
            lambda a, X, y, C: np.mean(on_edge(a, X, y))
        ),
        "that uses the bound support vectors. It is the free ones that are on an "
        "edge.": lambda a, X, y, C: np.mean(on_edge(a, X, y)[a == C]),
        "the largest multiplier may be at the bound, and its point off the edge.": (
            lambda a, X, y, C: on_edge(a, X, y)[a.argmax()]
        ),
        "weighting by alpha does not help: the bound support vectors weigh most.": (
            lambda a, X, y, C: np.average(on_edge(a, X, y), weights=a)
        ),
        "the bound support vectors still belong in the sum for w.": (
            lambda a, X, y, C: np.mean(on_edge(a * (a < C), X, y)[free(a, C)])
        ),
    },
    soft_problems(),
)
