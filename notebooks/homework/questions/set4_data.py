"""The data of homework 4.

They are worked out in whole numbers, so that every processor makes the same ones.
"""

import numpy as np

from helpers import Array
from questions.student import generator

AUDIT_ROWS = 40
AUDIT_C = 2
HEAVIEST = 200  # the largest load, in kg

TRAINING_ROWS = 240
TEST_ROWS = 160
COLUMNS = {  # each with its usual value and its spread
    "temperature (°C)": (60, 8),
    "pressure (Pa)": (300_000, 20_000),
    "vibration (mm/s)": (4, 0.7),
    "speed (rpm)": (1500, 120),
    "flow (m³/s)": (0.02, 0.003),
    "current (A)": (12, 1.5),
}


def near_miss(random: np.random.RandomState) -> tuple[Array, Array, Array, int]:
    """Points, labels, multipliers and an intercept, all but the labels in hundredths.

    They are built outwards from a line that ignores the load. The multipliers suit
    that line, except that they give the load a small weight, which ruins it.
    """
    y = np.tile([1, -1], AUDIT_ROWS // 2)
    ceiling = 100 * AUDIT_C
    while True:
        sign = random.choice([-1, 1])
        tenths = random.choice([-1, 1]) * random.randint(5, 16)
        stray = random.choice([-1, 1]) * random.randint(2, 5)
        w = np.array([100 * sign, 10 * tenths, 0])
        middle = np.append(random.randint(900, 1500), 100 * random.randint(4, 10))

        alpha = np.zeros(AUDIT_ROWS, dtype=int)
        alpha[:3] = random.randint([30, 30, 30], [90, 60, 90])
        alpha[3] = alpha[0] - alpha[1] + alpha[2]
        alpha[4:10] = ceiling

        values = random.randint(110, 350, AUDIT_ROWS)  # of y (w . x + b)
        values[:4] = 100
        values[4:10] = random.randint(-80, 80, 6)
        heights = random.randint(-20, 21, AUDIT_ROWS)
        across = sign * (y * values - tenths * heights)
        load = random.randint(0, 100 * HEAVIEST, AUDIT_ROWS)
        X = np.column_stack([across, 10 * heights, load])

        # Move one bound point to where the multipliers add up to the stray line.
        wanted = w + [0, 0, stray]
        shortfall = 100 * wanted - (alpha * y) @ X
        X[4] += (shortfall + ceiling // 2) // ceiling
        is_inside = -100 * 100 < X[4] @ w < 80 * 100
        is_usual = abs(X[4, 1]) <= 200 and 0 <= X[4, 2] < 100 * HEAVIEST
        if is_inside and is_usual:
            X[:, :2] += middle
            b = -(w[:2] @ middle) // 100 - stray * HEAVIEST // 2
            return X, y, alpha, b


def colleague(student_id: object) -> tuple[Array, Array, float, Array, float]:
    """Points X, labels y, the price C, and a colleague's feasible alpha and b."""
    random = generator(student_id, "set4 audit")
    X, y, alpha, b = near_miss(random)
    order = random.permutation(AUDIT_ROWS)
    labels = y[order].astype(float)
    return X[order] / 100, labels, float(AUDIT_C), alpha[order] / 100, float(b / 100)


def pumps(student_id: object) -> tuple[Array, Array, Array, Array]:
    """The training rows and their labels, then the test rows and theirs."""
    random = generator(student_id, "set4 pumps")
    rows = TRAINING_ROWS + TEST_ROWS
    # A sum of three even draws is nearly bell-shaped, with a deviation of 100.
    readings = random.randint(-100, 101, (3, rows, len(COLUMNS))).sum(axis=0)

    # Four columns matter: two when far from usual, and two when they rise together.
    first, second, third, fourth = readings.T[random.permutation(len(COLUMNS))[:4]]
    luck = random.randint(-9000, 9001, rows)
    strain = first**2 + second**2 + third * fourth + luck
    is_faulty = strain >= np.sort(strain)[-rows // 3]
    y = np.where(is_faulty, 1.0, -1.0)

    usual, spread = np.transpose(list(COLUMNS.values()))
    X = (usual + spread * readings / 100).round(6)
    return X[:TRAINING_ROWS], y[:TRAINING_ROWS], X[TRAINING_ROWS:], y[TRAINING_ROWS:]
