"""The data of homework 3."""

from functools import cache

import numpy as np

from helpers import DATASETS, Array, load_csv
from questions.student import generator

N_POINTS = 40
N_STRAYS = 3
PRICE = 0.15  # of a unit of slack, in the soft ball
# Unit vectors with short decimals, so that a point can lie exactly on a line.
DIRECTIONS = [(0.6, 0.8), (0.8, 0.6), (0.28, 0.96), (0.96, 0.28)]
PENALTIES = [(35, 60), (165, 195), (205, 230), (450, 600)]  # ranges, in thousandths
RARE_DIGITS = [2, 3, 8, 9]


def two_classes(student_id: object) -> tuple[Array, Array]:
    """Points and labels: two separable classes, some way from the origin."""
    rng = generator(student_id, "set3 ball")
    y = rng.permutation(np.resize([-1.0, 1.0], N_POINTS))
    across = y * rng.randint(50, 300, N_POINTS)
    up = rng.randint(-220, 221, N_POINTS)
    middle = rng.randint(400, 800, 2)
    return (np.column_stack([across, up]) + middle) / 100, y


def with_strays(student_id: object) -> tuple[Array, float]:
    """The same points and then a few wild ones; and the price of slack."""
    X, _ = two_classes(student_id)
    rng = generator(student_id, "set3 strays")
    beyond = rng.randint([100, -400], [600, 300], (N_STRAYS, 2)) / 100
    strays = (X.max(axis=0) + beyond).round(2)
    return np.vstack([X, strays]), PRICE


def one_class(rng: np.random.RandomState) -> tuple[Array, Array]:
    """Each point's m, and its place along the street."""
    m = [np.ones(4)]
    places = [np.array([-3, -1, 1, 3]) + rng.randint(-8, 9, 4) / 10]
    clear = rng.randint(13, 30, 7) / 10
    for group in ([-0.4, -0.2], [0, 0], [0.3, 0.5, 0.7, 0.8, 0.9], clear):
        tenths = rng.choice(np.arange(-30, 31, 3), len(group), replace=False)
        m.append(np.array(group))
        places.append((tenths - tenths.sum() // len(group)) / 10)
    return np.concatenate(m), np.concatenate(places)


def claims(student_id: object) -> tuple[Array, Array, Array, float, Array]:
    """The points X, their labels y, a line w and b, and three values of lambda."""
    rng = generator(student_id, "set3 claims")
    w = rng.choice([-1, 1], 2) * np.array(DIRECTIONS[rng.randint(len(DIRECTIONS))])
    b = int(rng.choice([-1, 1]) * rng.randint(5, 31)) / 10
    m, places = np.hstack([one_class(rng), one_class(rng)])
    y = np.repeat([-1.0, 1.0], N_POINTS // 2)
    X = np.outer(y * m - b, w) + np.outer(places, [-w[1], w[0]])
    order = rng.permutation(N_POINTS)
    lambdas = rng.permutation([rng.randint(*ends) for ends in PENALTIES])[:3] / 1000
    return X[order].round(3), y[order], w, b, lambdas


@cache
def upper_halves() -> tuple[Array, Array]:
    ink, digits = load_csv(DATASETS / "digits.csv", label="digit")
    return ink[:, :32] / 16, digits


def torn_digits(student_id: object) -> tuple[Array, Array, Array, Array]:
    """Images and labels to train on, and others held out. One in twenty is a +1."""
    images, digits = upper_halves()
    rng = generator(student_id, "set3 digits")
    is_rare = digits == rng.choice(RARE_DIGITS)
    y = np.where(is_rare, 1.0, -1.0)
    rare = rng.permutation(np.flatnonzero(is_rare))
    common = rng.permutation(np.flatnonzero(~is_rare))
    train = rng.permutation(np.append(rare[:12], common[:228]))
    held = rng.permutation(np.append(rare[12:52], common[228:988]))
    return images[train], y[train], images[held], y[held]


def reader_scores(student_id: object) -> Array:
    """A whole number from 0 to 100 for each held-out image: higher if more suspect."""
    X, y, X_held, _ = torn_digits(student_id)
    # Sixteenths add and multiply exactly, so every computer gets the same scores.
    template = 19 * X[y > 0].sum(axis=0) - X[y < 0].sum(axis=0)
    likeness = X_held @ template
    return (100 * (likeness - likeness.min()) // np.ptp(likeness)).astype(int)
