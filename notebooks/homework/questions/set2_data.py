"""The data of homework 2."""

from functools import cache

import numpy as np

from helpers import DATASETS, Array, load_csv
from questions.student import generator

CLOUD_POINTS = 40
CLAIM_POINTS = 20
C = 1.0  # in the claims
ITEMS = 6
# No table of hundredths has this eigenvalue exactly, so rounding decides nothing.
CLEAR_OF_ZERO = 0.055
TUMOURS = 60
FOLDS = 5
JUNK_COLUMNS = 2000


def overlapping(student_id: object) -> tuple[Array, Array, float]:
    """Two clouds X that usually overlap, their labels y, and the price C."""
    random = generator(student_id, "set2 squared slack")
    y = np.repeat([-1.0, 1.0], CLOUD_POINTS // 2)
    centre = random.choice([-1, 1], 2) * random.uniform(0.4, 0.9, 2)
    offset = random.uniform(0.7, 1.0, 2) * random.choice([-1, 1], 2)
    X = centre + y[:, None] * offset + random.normal(size=(CLOUD_POINTS, 2))
    C = random.randint(15, 36) / 100
    return X.round(2), y, C


def solved_problem(random: np.random.RandomState) -> tuple[Array, Array, Array]:
    """Points, labels and optimal multipliers, built outwards from a chosen line.

    The first three points are evenly spaced along one edge, in an order drawn by lot.
    """
    y = random.choice([-1.0, 1.0]) * np.repeat([1, -1] * 3, [3, 2, 2, 2, 5, 6])
    while True:
        w = np.array([1, random.choice([-1, 1]) * random.randint(3, 10) / 10])
        b = random.choice([-1, 1]) * random.randint(200, 1500) / 1000
        free = random.randint(35, 46, 3) / 100
        share = random.randint(45, 76) / 100
        alpha = np.hstack([free, share, free.sum() - share, [C] * 4, [0] * 11])

        values = np.ones(CLAIM_POINTS)  # of y (w . x + b)
        values[5:9] = random.randint(-80, 80, 4) / 100
        values[9:] = random.randint(110, 350, 11) / 100
        heights = random.randint(-25, 26, CLAIM_POINTS) / 10
        spacing = random.randint(6, 13) / 10
        heights[:3] = heights[0] / 2 + spacing * random.permutation([-1, 0, 1])
        X = np.column_stack([y * values - b - w[1] * heights, heights])

        # Move one bound point to where the multipliers add up to w.
        X[8] += y[8] * (w - (alpha * y) @ X) / C
        # These numbers have five decimals at most, so none can tie with a limit.
        is_inside = -1.000005 < y[8] * (X[8] @ w + b) < 0.800005
        if is_inside and abs(X[8, 1]) < 2.500005:
            return X.round(6), y, alpha


def claims(student_id: object) -> tuple[Array, Array, float, Array]:
    """Points X, labels y, the price C, and three feasible alphas, one in each row."""
    random = generator(student_id, "set2 claims")
    X, y, alpha = solved_problem(random)
    # Each claim takes from one of the first three points and gives to the other two.
    alphas = np.tile(alpha, (3, 1))
    alphas[:, :3] += random.randint(8, 15) / 100 * (1 - 3 * np.eye(3))
    order = random.permutation(CLAIM_POINTS)
    return X[order], y[order], C, alphas[:, order].round(2)


def similarities(student_id: object) -> Array:
    """Two symmetric tables, drawn by lot until there is one of each kind."""
    random = generator(student_id, "set2 similarities")
    while True:
        upper = np.triu(random.randint(5, 86, (2, ITEMS, ITEMS)), 1) / 100
        tables = upper + upper.transpose(0, 2, 1) + np.eye(ITEMS)
        lower, higher = np.sort(np.linalg.eigvalsh(tables)[:, 0])
        if lower < -CLEAR_OF_ZERO and higher > CLEAR_OF_ZERO:
            return tables


@cache
def all_tumours() -> tuple[Array, Array]:
    X, labels = load_csv(DATASETS / "wdbc.csv", label="label")
    return X, np.where(labels == "malignant", 1.0, -1.0)


def tumours(student_id: object) -> tuple[Array, Array, Array, Array]:
    """A sample's measurements, its columns of noise, its labels and its folds."""
    random = generator(student_id, "set2 tumours")
    X, y = all_tumours()
    classes = [np.flatnonzero(y == sign) for sign in (-1, 1)]
    rows = np.hstack([random.permutation(each)[: TUMOURS // 2] for each in classes])
    fold = np.arange(TUMOURS) % FOLDS
    junk = random.normal(size=(TUMOURS, JUNK_COLUMNS)).round(3)
    order = random.permutation(TUMOURS)
    return X[rows[order]], junk, y[rows[order]], fold[order]
