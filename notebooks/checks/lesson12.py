"""Exercises of 12_kernels."""

from collections.abc import Callable

import numpy as np

from checks.cases import decimals, number, positives, tables
from checks.exercise import Exercise
from checks.forms import dot_products
from helpers import Array
from helpers.kernels import Kernel

distance = Exercise(
    24**0.5,
    {
        "that is the squared distance.": 24,
        "that equals the distance between the points before they are mapped.": 2,
        "that is what you get if the cross term K(x, x') is used once, not twice.": 5,
        "that is what you get by adding the cross term. Subtract it.": 28**0.5,
        "that is what you get without the cross term, -2 K(x, x').": 26**0.5,
        "that equals K(x, x'). The distance needs K(x, x) and K(x', x') too.": 1,
    },
)

ROOT_2 = 2**0.5


def mapping(cross: float, linear: float, constant: float) -> Callable:
    """The feature map with these factors on s t, on s and t, and on 1."""

    def mapped(X: Array) -> Array:
        s, t = X.T
        ones = np.ones(len(X))
        return np.column_stack([X**2, cross * s * t, linear * X, constant * ones])

    return mapped


features = Exercise(
    mapping(ROOT_2, ROOT_2, 1),
    {
        "the linear term is 2 x . x', so its features need a factor of sqrt(2).": (
            mapping(ROOT_2, 1, 1)
        ),
        "the factor appears on both sides of the dot product, "
        "so use sqrt(2) and not 2.": mapping(ROOT_2, 2, 1),
        "each factor appears on both sides of the dot product, "
        "so use sqrt(2) and not 2.": mapping(2, 2, 1),
        "the terms 2 s s' t t' and 2 x . x' each need a factor of sqrt(2).": (
            mapping(1, 1, 1)
        ),
        "the term 2 s s' t t' needs a factor of sqrt(2) too.": mapping(1, ROOT_2, 1),
        "the term 2 s s' t t' needs a feature too.": mapping(0, ROOT_2, 1),
        "the term 2 x . x' needs features too.": mapping(ROOT_2, 0, 1),
        "the constant 1 needs a feature too.": mapping(ROOT_2, ROOT_2, 0),
        "that gives (x . x')^2. The terms 2 x . x' and 1 need features too.": (
            mapping(ROOT_2, 0, 0)
        ),
    },
    [(decimals(np.random.default_rng(n), n, 2), n) for n in (3, 2, 4, 5)],
    dot_products,
    errors={
        "Each feature needs an entry for every point. NumPy does not repeat a bare 1 "
        "here: use np.ones(len(X)).": r"concatenation axis.* has size 1\b",
    },
)

rbf = Kernel("rbf", 1.0)


def model_and_points(rng: np.random.Generator, X: Array, y: Array) -> tuple:
    """A case whose points are close enough together for every bump to count."""
    n, d = X.shape
    points = (decimals(rng, n - 1, d) / 4).round(1)
    return points, (X / 4).round(1), y, positives(rng, n), number(rng)


decide = Exercise(
    lambda points, X, y, alpha, b: rbf(points, X) @ (alpha * y) + b,
    {
        "every bump goes upwards, and nothing is added to their sum.": (
            lambda p, X, y, a, b: rbf(p, X) @ a
        ),
        "the labels are missing.": lambda p, X, y, a, b: rbf(p, X) @ a + b,
        "the multipliers are missing.": lambda p, X, y, a, b: rbf(p, X) @ y + b,
        "the intercept is missing.": lambda p, X, y, a, b: rbf(p, X) @ (a * y),
        "the intercept is added, not subtracted.": (
            lambda p, X, y, a, b: rbf(p, X) @ (a * y) - b
        ),
        "add the intercept once, after the sum over the points.": (
            lambda p, X, y, a, b: rbf(p, X) @ (a * y + b)
        ),
        "those are the classes. Return the decision values, not their signs.": (
            lambda p, X, y, a, b: np.sign(rbf(p, X) @ (a * y) + b)
        ),
    },
    [model_and_points(*table) for table in tables(seed=12)],
)
