"""Exercises of 11_soft_margin."""

import numpy as np

from checks.cases import at_bounds_exactly, decimals, labels, on_edge
from checks.exercise import Exercise
from helpers import Array, fit

objective = Exercise(
    9.5,
    {
        "that is what a slack of -2 gives. The first point is outside the street, "
        "so its slack is 0 and not -2.": 3.5,
        "that is what you get with only the third point's slack. A point inside the "
        "street has slack even when it is classified correctly.": 8,
        "that equals C times the total slack. Add half of w . w.": 7.5,
        "that is what you get if the total slack is not multiplied by C.": 4.5,
        "that is 2 too large. The first term is half of the squared length of w.": 11.5,
        "that is 1 too small. The first term is half of the squared length of w.": 8.5,
        "that is what you get if you measure the slacks from the decision boundary, or "
        "leave out b. A slack is the larger of 0 and 1 - y (w . x + b).": 5,
        "that equals the total slack. Now put it into P.": 2.5,
        "that equals the first term alone. Add C times the total slack.": 2,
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
    """The alpha, X and y of a problem with zero, free and bounded multipliers."""
    rng = np.random.default_rng(seed)
    while True:
        y = labels(rng, n)
        X = (decimals(rng, n, d) + y[:, None] + 1).round(1)
        alpha = at_bounds_exactly(fit(X, y, C=C).alpha, C)
        if 0 in alpha and C in alpha and free(alpha, C).any():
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
        "a bounded support vector, with alpha = C, may not be on its edge.": (
            lambda a, X, y, C: np.mean(on_edge(a, X, y)[a > 0])
        ),
        "a point with alpha = 0 may not be on its edge either.": (
            lambda a, X, y, C: np.mean(on_edge(a, X, y)[a < C])
        ),
        "that averages over all the points. Only the free support vectors are sure "
        "to be on their edges.": lambda a, X, y, C: np.mean(on_edge(a, X, y)),
        "that uses the bounded support vectors. Use the free ones, which are on their "
        "edges.": lambda a, X, y, C: np.mean(on_edge(a, X, y)[a == C]),
        "the largest multiplier may equal C, and its point may be past its edge.": (
            lambda a, X, y, C: on_edge(a, X, y)[a.argmax()]
        ),
        "weighting by alpha does not help: the bounded support vectors get the "
        "largest weights.": (
            lambda a, X, y, C: np.average(on_edge(a, X, y), weights=a)
        ),
        "the bounded support vectors still belong in the sum for w.": (
            lambda a, X, y, C: np.mean(on_edge(a * (a < C), X, y)[free(a, C)])
        ),
    },
    soft_problems(),
)
