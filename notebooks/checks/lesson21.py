"""Exercises of 21_scikit_learn."""

import numpy as np

from checks.exercise import Exercise
from helpers import Array

dual_value = Exercise(
    2.5,
    {
        "that equals D with the signs left in the first sum. Each multiplier is the "
        "absolute value of its coefficient.": -2.5,
        "that equals D with the whole squared length of w. Subtract half of it.": 0,
        "that adds half the squared length of w. Subtract it.": 7.5,
        "that equals the sum of the multipliers. Now find w, and its term.": 5,
        "that uses the length of w. Square it.": 5 - np.sqrt(5) / 2,
    },
)


def placed(values: Array, rows: Array, n: int) -> Array:
    """n numbers, which are zero except in these rows."""
    result = np.zeros(n)
    result[rows] = np.ravel(values)
    return result


multipliers = Exercise(
    lambda dual_coef, support, n: placed(np.abs(dual_coef), support, n),
    {
        "those still have their labels attached, as signs. Use absolute values.": (
            placed
        ),
        "that lists only the support vectors. Give every other point a 0.": (
            lambda dual_coef, support, n: np.abs(dual_coef[0])
        ),
        "the coefficients come in the order of support, which is not sorted by row.": (
            lambda dual_coef, support, n: placed(np.abs(dual_coef), np.sort(support), n)
        ),
        "those are cut to whole numbers. Start from an array of floats.": (
            lambda dual_coef, support, n: placed(np.abs(dual_coef) // 1, support, n)
        ),
    },
    [
        (np.array([[-2.0, -0.5, 2.5]]), np.array([1, 3, 0]), 4),
        (np.array([[-0.3, 0.3]]), np.array([4, 2]), 6),
        (np.array([[-1.0, -0.4, 0.8, 0.6]]), np.array([2, 4, 0, 3]), 5),
        (np.array([[-1.5, 0.2, 0.9, 0.4]]), np.array([5, 1, 2, 6]), 8),
    ],
    errors={
        "dual_coef has one row, with an entry for each index in support.": (
            "shape mismatch|could not be broadcast|with a sequence"
        )
    },
)


def slacks(values: Array, signs: Array) -> Array:
    return np.maximum(0, 1 - signs * values)


total_slack = Exercise(
    lambda values, labels: slacks(values, 2 * labels - 1).sum(),
    {
        "this gives every point with the label 0 a slack of 1, wherever it lies.": (
            lambda values, labels: slacks(values, labels).sum()
        ),
        "the classes are swapped. The label 1 becomes +1, and 0 becomes -1.": (
            lambda values, labels: slacks(values, 1 - 2 * labels).sum()
        ),
        "that leaves out the points with the label 0. They can have slack too.": (
            lambda values, labels: slacks(values, labels)[labels == 1].sum()
        ),
        "that lets a slack be negative. The least possible slack is 0.": (
            lambda values, labels: (1 - (2 * labels - 1) * values).sum()
        ),
        "that is the mean slack. Return the total.": (
            lambda values, labels: slacks(values, 2 * labels - 1).mean()
        ),
    },
    [
        (np.array([-2.0, 0.4, -0.7]), np.array([0, 1, 0])),
        (np.array([1.6, 0.3, -0.2, -1.4]), np.array([1, 0, 1, 0])),
        (np.array([0.8, -0.6, 2.2, 1.3, 0.1]), np.array([1, 0, 1, 0, 1])),
        (np.array([-0.9, -3.0, 0.5, -1.2, 0.2, 2.4]), np.array([0, 0, 1, 1, 0, 1])),
    ],
)
