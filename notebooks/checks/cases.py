"""Small seeded problems to try functions on, short enough to read in a message."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from helpers import Array, fit

# Points and features. They never match, so that a transposed table cannot pass.
SIZES = [(4, 2), (5, 3), (6, 1), (7, 4), (8, 2)]

# Most points are of one class and far from the street, so no median happens to fit.
LOPSIDED = (
    np.array([[8.0, 2], [4, 1], [6, 0], [2, 0], [9, 1], [2, 4], [7, 3], [5, 5]]),
    np.array([1.0, 1, 1, -1, 1, -1, 1, 1]),
)


def decimals(rng: np.random.Generator, *shape: int) -> Array:
    """Numbers between -4 and 4 with one decimal place, none of them 0, 1 or -1."""
    sizes = rng.choice(np.setdiff1d(np.arange(2, 40), [10]), shape) / 10
    return sizes * rng.choice([-1, 1], shape)


def positives(rng: np.random.Generator, n: int) -> Array:
    return np.abs(decimals(rng, n))


def number(rng: np.random.Generator) -> float:
    return float(decimals(rng, 1)[0])


def labels(rng: np.random.Generator, n: int) -> Array:
    """Shuffled labels, with at least two of each class."""
    return rng.permutation(np.append([-1.0, -1, 1, 1], rng.choice([-1, 1], n - 4)))


def tables(seed: int) -> Iterator[tuple[np.random.Generator, Array, Array]]:
    """Points and labels of each size, with a generator for whatever else is needed."""
    rng = np.random.default_rng(seed)
    for position, (n, d) in enumerate(SIZES):
        y = labels(rng, n)
        first_label = (-1) ** position
        yield rng, decimals(rng, n, d), y * y[0] * first_label


def split_by_a_line(rng: np.random.Generator, n: int, d: int) -> tuple[Array, Array]:
    """Points off the origin that a line separates, at least two on each side."""
    while True:
        X = (decimals(rng, n, d) + decimals(rng, d)).round(1)
        w = decimals(rng, d)
        values = (X - X.mean(axis=0)) @ w / np.linalg.norm(w) + number(rng) / 4
        y = np.sign(values)
        if np.abs(values).min() > 0.3 and abs(y.sum()) <= n - 4:
            return X, y


def separable_problems(seed: int) -> Iterator[tuple[Array, Array]]:
    """Each is given again with its labels swapped, so neither class is special."""
    rng = np.random.default_rng(seed)
    for n, d in SIZES:
        X, y = split_by_a_line(rng, n + 1, d)
        yield X, y
        order = rng.permutation(len(y))
        yield X[order], -y[order]


def solved_problems(seed: int) -> list[tuple[Array, Array, Array]]:
    """The optimal alpha, X and y of some hard-margin problems."""
    problems = [*separable_problems(seed), LOPSIDED]
    return [(fit(X, y).alpha, X, y) for X, y in problems]


def unfinished_alpha(X: Array, y: Array) -> Array:
    """A feasible alpha with D > 0, whose line separates but is not yet feasible."""
    best = fit(X, y).alpha
    even = np.where(y > 0, 1 / np.sum(y > 0), 1 / np.sum(y < 0))
    for halvings in count(2):
        alpha = 0.6 * best + even * best.sum() / 2**halvings
        w = (alpha * y) @ X
        scores = X @ w
        least = (scores[y > 0].min() - scores[y < 0].max()) / 2
        if 0.1 < least < 0.9 and alpha.sum() > 0.6 * w @ w:
            break
    return alpha


def at_bounds_exactly(alpha: Array, upper: Array | float) -> Array:
    """Multipliers with no rounding noise at 0 or `upper`, as the exercises promise."""
    alpha = np.where(alpha < 1e-9 * upper, 0, alpha)
    return np.where(alpha > (1 - 1e-9) * upper, upper, alpha)


def on_edge(alpha: Array, X: Array, y: Array) -> Array:
    """For each point, the b that would put it on its edge."""
    w = (alpha * y) @ X
    return y - X @ w
