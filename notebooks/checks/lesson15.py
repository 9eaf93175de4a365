"""Exercises of 15_interior_point."""

import numpy as np

from checks.cases import positives, tables
from checks.exercise import Exercise
from helpers import Array

steps_needed = Exercise(
    9,
    {
        "that brings tau to 1e-6, but the gap is 2 n times tau.": 5,
        "that is what a gap of n times tau gives. Each point has two products.": (
            np.log10(5000 * 0.1 / 1e-6)
        ),
        "that is one step too few. The gap starts at 2 n times tau.": 8,
        "that is one step too many. The gap starts at 2 n times tau, "
        "and need only reach 1e-6.": 10,
        "that is right for a gap that starts at 1. It starts at 2 n times tau.": 6,
        "that equals the gap at the start. How many steps take it to 1e-6?": 1000,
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
        "this charges for b as well as for w.": (
            lambda A, m: np.eye(A.shape[1]) + weighted(A, m)
        ),
        "b is the last unknown, not the first.": (
            lambda A, m: identity_without(0, A) + weighted(A, m)
        ),
        "E is still needed for w.": weighted,
        "the weights m are missing.": lambda A, m: identity_without(-1, A) + A.T @ A,
        "only E has a zero in its last corner. The other term keeps its entry there.": (
            lambda A, m: without_corner(np.eye(A.shape[1]) + weighted(A, m))
        ),
    },
    [
        (y[:, None] * np.column_stack([X, np.ones(len(y))]), positives(rng, len(y)))
        for rng, X, y in tables(seed=15)
    ],
)
