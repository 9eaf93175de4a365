"""Exercises of 19_digits_and_words."""

import numpy as np

from checks.cases import decimals
from checks.exercise import Exercise
from helpers import Array

decision_value = Exercise(
    0.6,
    {
        'that is what counting "win" twice gives. A bag has each word once.': 0.9,
        "that equals the sum of the weights. Add the intercept.": 1.0,
        "that is what subtracting b gives. Add it, with its own sign.": 1.4,
        "that is what you get without the labels. A ham message subtracts its alpha "
        "from the weight of each of its words.": 1.6,
        "that is what the spam message gives alone. The ham ones share words with "
        "this message too.": 1.1,
        'that is what you get without "NOW". Change it to small letters first.': 0.4,
        'that is what you get without "cash". A comma is not part of a word.': 0.1,
        "that is what you get with the labels swapped. Spam is +1.": -1.4,
        "that equals b alone, as if each support vector counted once. It counts "
        "once for each word that it shares with the message.": -0.4,
    },
)

# Rows of the first table, rows of the second, and features.
SHAPES = [(2, 3, 4), (3, 3, 2), (4, 2, 3), (1, 4, 5), (4, 4, 4)]


def pairs_of_tables() -> list[tuple]:
    rng = np.random.default_rng(19)
    return [(decimals(rng, n, d), decimals(rng, k, d)) for n, k, d in SHAPES]


def lengths(A: Array) -> Array:
    return np.linalg.norm(A, axis=1)


cosine = Exercise(
    lambda A, B: A @ B.T / np.outer(lengths(A), lengths(B)),
    {
        "that equals the plain dot product. Divide it by both lengths.": (
            lambda A, B: A @ B.T
        ),
        "that divides by the squared lengths. Take their square roots.": (
            lambda A, B: A @ B.T / np.outer(lengths(A), lengths(B)) ** 2
        ),
        "that divides by the length of each whole table. Each row has its own length: "
        "give the norm axis=1.": (
            lambda A, B: A @ B.T / np.linalg.norm(A) / np.linalg.norm(B)
        ),
        "that divides by the lengths of A's rows only.": (
            lambda A, B: A @ B.T / lengths(A)[:, None]
        ),
        "that divides by the lengths of B's rows only.": (
            lambda A, B: A @ B.T / lengths(B)
        ),
        "that divides by the sum of the two lengths, and not by their product.": (
            lambda A, B: A @ B.T / np.add.outer(lengths(A), lengths(B))
        ),
        "that divides by one length and multiplies by the other. Put brackets "
        "around their product.": (
            lambda A, B: A @ B.T / lengths(A)[:, None] * lengths(B)
        ),
    },
    pairs_of_tables(),
    errors={
        "Each entry needs its own divisor, with a row for each row of A and a column "
        "for each row of B. Try np.outer.": "could not be broadcast",
    },
)


def agree_in_all(A: Array, B: Array) -> Array:
    return np.all(A[:, None] == B, axis=2)


def agree_in_any(A: Array, B: Array) -> Array:
    return np.any(A[:, None] == B, axis=2)


def tables_with_duplicates() -> list[tuple]:
    """Tables of 0 and 1, in which only some test rows have a duplicate."""
    rng = np.random.default_rng(19)
    cases: list[tuple] = []
    for n, k, d in [(3, 2, 4), (4, 3, 3), (5, 4, 6), (3, 5, 4), (6, 3, 5), (4, 4, 5)]:
        while True:
            X_test = rng.integers(0, 2, (n, d))
            X_train = rng.integers(0, 2, (k, d))
            if 0 < agree_in_all(X_test, X_train).any(axis=1).sum() < n:
                break
        cases.append((X_test, X_train))
    # One row with two duplicates, and one that agrees with no training row anywhere.
    X_test = np.array([[0, 1, 0], [1, 0, 1], [1, 1, 0]])
    X_train = np.array([[1, 0, 1], [1, 0, 1]])
    cases.append((X_test, X_train))
    return cases


has_twin = Exercise(
    lambda X_test, X_train: agree_in_all(X_test, X_train).any(axis=1),
    {
        "that asks whether every training row agrees in some feature.": (
            lambda A, B: agree_in_any(A, B).all(axis=1)
        ),
        "that is what you get if one shared feature makes a duplicate. Duplicates "
        "are equal in all the features.": lambda A, B: agree_in_any(A, B).any(axis=1),
        "that is what you get if every training row must be a duplicate. One is "
        "enough.": lambda A, B: agree_in_all(A, B).all(axis=1),
        "that allows each feature to match a different training row. One "
        "row must match in all the features.": (
            lambda A, B: np.any(A[:, None] == B, axis=1).all(axis=1)
        ),
        "that has an answer for each training row. Give one for each test row.": (
            lambda A, B: agree_in_all(A, B).any(axis=0)
        ),
        "that counts the duplicates. Say only whether there is one.": (
            lambda A, B: agree_in_all(A, B).sum(axis=1)
        ),
        "that says yes for every row. Compare whole rows, feature by feature.": (
            lambda A, B: np.ones(len(A), dtype=bool)
        ),
        "that marks the rows that have no duplicate.": (
            lambda A, B: ~agree_in_all(A, B).any(axis=1)
        ),
    },
    tables_with_duplicates(),
)
