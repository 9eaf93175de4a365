"""Exercises of 22_when_not_to."""

from collections.abc import Callable

import numpy as np

from checks.cases import SIZES, decimals, positives
from checks.exercise import Exercise
from checks.forms import dot_products
from helpers import Array

features_needed = Exercise(
    5000,
    {
        "that is the number of frequencies. Each gives two features.": 2500,
        "that equals 1 / 0.02. The bound is 1 / sqrt(m), and not 1 / m.": 50,
        "that equals 2 / 0.02. The bound is 1 / sqrt(m), and not 1 / m.": 100,
        "that is half the number of frequencies. Each gives two features.": 1250,
    },
)


def deviation(values: Array) -> float:
    return float(np.std(values, ddof=1))


def standard_error(values: Array) -> float:
    return deviation(values) / len(values) ** 0.5


def two_methods(k: int) -> tuple[Array, Array]:
    """Two methods' errors in k repetitions."""
    rng = np.random.default_rng(k)
    ours = (positives(rng, k) / 10).round(2)
    theirs = (positives(rng, k) / 10).round(2)
    return ours, theirs


paired_error = Exercise(
    lambda ours, theirs: standard_error(ours - theirs),
    {
        "that is s itself. Divide it by the square root of k.": (
            lambda a, b: deviation(a - b)
        ),
        "divide by the square root of k, and not by k.": (
            lambda a, b: deviation(a - b) / len(a)
        ),
        "that is what np.std gives without ddof=1.": (
            lambda a, b: np.std(a - b) / len(a) ** 0.5
        ),
        "that treats the two methods as independent. Subtract their errors first.": (
            lambda a, b: np.hypot(standard_error(a), standard_error(b))
        ),
        "that is the mean difference. Return its standard error.": (
            lambda a, b: np.mean(a - b)
        ),
    },
    [two_methods(k) for k in (3, 5, 4, 6, 7)],
)


def mapping(stretch: Callable, divisor: Callable) -> Callable:
    """Features with the frequencies stretch(gamma) Z, all divided by divisor(m)."""

    def mapped(X: Array, Z: Array, gamma: float) -> Array:
        angles = X @ (stretch(gamma) * Z).T
        return np.hstack([np.cos(angles), np.sin(angles)]) / divisor(len(Z))

    return mapped


def points_and_draws(n: int, d: int) -> tuple[Array, Array, float, int]:
    rng = np.random.default_rng([n, d])
    X = decimals(rng, n - 1, d)
    Z = (decimals(rng, n + 1, d) / 2).round(1)
    gamma = (2 * n - 1) / 10
    return X, Z, gamma, len(X)


waves = Exercise(
    mapping(lambda gamma: np.sqrt(2 * gamma), np.sqrt),
    {
        "the frequencies are wrong, and so is the divisor.": (
            mapping(lambda gamma: 2 * gamma, float)
        ),
        "2 gamma is the variance of a frequency. Multiply Z by its square root.": (
            mapping(lambda gamma: 2 * gamma, np.sqrt)
        ),
        "the divisor appears on both sides of the dot product, so use sqrt(m).": (
            mapping(lambda gamma: np.sqrt(2 * gamma), float)
        ),
        "those frequencies have the variance gamma, and need 2 gamma.": (
            mapping(np.sqrt, np.sqrt)
        ),
        "divide by the square root of m, the number of frequencies, and not of 2 m.": (
            mapping(lambda gamma: np.sqrt(2 * gamma), lambda m: np.sqrt(2 * m))
        ),
    },
    [points_and_draws(n, d) for n, d in SIZES],
    dot_products,
)
