"""Exercises of 15_interior_point."""

import numpy as np

from checks.cases import positives, tables
from checks.exercise import Exercise
from helpers import Array

# Learners' copies set this with n = 3,000 and tau = 0.02, or with 5,000 and 0.1.
# Both need 9 steps, and each piece of advice must hold for both.
steps_needed = Exercise(
    9,
    {
        "that is enough for tau itself, but the gap is 2 n times tau.": 5,
        "that is one step too few. Each point has two products, so the gap starts at "
        "2 n times tau, and a part of a step counts as a whole one.": 8,
        "that is one step too many. The gap starts at 2 n times tau.": 10,
        "that takes a gap of 1 to 1e-6. Ours starts at 2 n times tau.": 6,
        "the number of steps must be a whole number, so round it up.": (
            np.log10(120 / 1e-6)
        ),
        "round up to a whole number. Check too that your gap starts at 2 n times tau, "
        "and not at n times tau.": np.log10(60 / 1e-6),
        "round up to a whole number. Check too that you gave each point two products: "
        "the gap is not n times tau.": np.log10(500 / 1e-6),
        "if that is the gap at the start, now count the steps down from it.": 120,
        "if that is the gap at the start, how many steps take it to 1e-6?": 1000,
    },
)


def fractions(now: Array, then: Array) -> Array:
    """How far along each entry that crosses zero does so."""
    crossing = then < 0
    return now[crossing] / (now - then)[crossing]


def shrinking_fractions(now: Array, then: Array) -> Array:
    shrinking = then < now
    return now[shrinking] / (now - then)[shrinking]


first_zero = Exercise(
    lambda now, then: min(fractions(now, then), default=1),
    {
        "an entry that grows never reaches zero: leave it out.": (
            lambda now, then: min(1, np.min(now / (now - then)))
        ),
        "an entry that grows never reaches zero: leave it out. And return at most 1.": (
            lambda now, then: np.min(now / (now - then))
        ),
        "go all the way to the zero here, not 99% of it.": (
            lambda now, then: min(0.99 * fractions(now, then), default=1)
        ),
        "that is 99% of the answer. Go all the way here.": (
            lambda now, then: 0.99 * min(fractions(now, then), default=1)
        ),
        "return at most 1.": (
            lambda now, then: min(shrinking_fractions(now, then), default=1)
        ),
        "that is where the last of them reaches zero. Find the first.": (
            lambda now, then: max(fractions(now, then), default=1)
        ),
        "that is for the first in the array. Find the one that reaches zero soonest.": (
            lambda now, then: next(iter(fractions(now, then)), 1)
        ),
        "`then` holds the targets, not the steps. A step is then - now.": (
            lambda now, then: np.min(-now[then < 0] / then[then < 0], initial=1)
        ),
    },
    [
        (np.array(now), np.array(then))
        for now, then in [
            ([1.0, 2, 3], [4.0, -2, -9]),
            ([1.0, 0.2], [0.5, 0.7]),
            ([2.0, 4], [1.5, 1]),
            ([0.2, 5, 1, 3], [-0.6, -8, 1.5, 2]),
            ([2.0, 0.5, 1], [3.0, 4, 1.5]),
            ([4.0, 0.3, 2, 6, 1], [-0.1, 0.1, -0.5, -0.9, 7]),
            ([3.0], [-1.0]),
        ]
    ],
)


def weighted(A: Array, m: Array) -> Array:
    return (A.T * m) @ A


def identity_without(position: int, A: Array) -> Array:
    E = np.eye(A.shape[1])
    E[position, position] = 0
    return E


def without_corner(matrix: Array) -> Array:
    matrix[-1, -1] = 0
    return matrix


system = Exercise(
    lambda A, m: identity_without(-1, A) + weighted(A, m),
    {
        "this puts a penalty on b as well as on w.": (
            lambda A, m: np.eye(A.shape[1]) + weighted(A, m)
        ),
        "b is the last unknown, not the first.": (
            lambda A, m: identity_without(0, A) + weighted(A, m)
        ),
        "E is still needed for w.": weighted,
        "the numbers m are missing.": lambda A, m: identity_without(-1, A) + A.T @ A,
        "only E has a zero in its last corner. The other term keeps its entry there.": (
            lambda A, m: without_corner(np.eye(A.shape[1]) + weighted(A, m))
        ),
    },
    [
        (y[:, None] * np.column_stack([X, np.ones(len(y))]), positives(rng, len(y)))
        for rng, X, y in tables(seed=15)
    ],
)
