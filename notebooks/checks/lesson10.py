"""Exercises of 10_active_set."""

import numpy as np

from checks.cases import split_by_a_line
from checks.exercise import Exercise
from helpers import Array, fit

blocked_step = Exercise(
    [0.825, 0, 0.825],
    {
        "that violates the equality constraint. Stop when a multiplier reaches zero.": (
            [1.5, 0, 0.9]
        ),
        "the other multipliers change too.": [0.6, 0, 0.8],
        "a multiplier may not go below zero.": [1.5, -0.6, 0.9],
        "that is the step size. Give the three multipliers after the step.": 0.25,
        "those are right. Give all three, with the one that left S.": [0.825, 0.825],
        "that is the change. Add it to the multipliers.": [0.225, -0.2, 0.025],
        "that is the search direction. Now use the ratio test.": [0.9, -0.8, 0.1],
    },
)

square = Exercise(
    [0.1, 0.4, 0.1, 0.4],
    {
        "with those, the second entry of w is not 0.": [0.1, 0.4, 0.4, 0.1],
        "each class's multipliers add up to 1/2, not 1.": [0.1, 0.9, 0.1, 0.9],
        "each class's multipliers add up to 1/2, not 1/4.": [0.1, 0.15, 0.1, 0.15],
        "that is optimal, but its first entry is not 0.1.": [0.4, 0.1, 0.4, 0.1],
        "each class's multipliers add up to 1/2, not 0.2.": [0.1, 0.1, 0.1, 0.1],
        "those are alpha times y. Do not multiply by the labels: "
        "a multiplier is never negative.": [-0.1, -0.4, 0.1, 0.4],
        "the sizes are right, but a multiplier is never negative, "
        "whatever its class.": [0.1, 0.4, -0.1, -0.4],
        "the order is (0, 0), (0, 2), (2, 0), (2, 2), "
        "so the first two make one class.": [0.1, 0.1, 0.4, 0.4],
    },
)


def errors_leaving_out_each(X: Array, y: Array) -> int:
    errors = 0
    for i in range(len(y)):
        model = fit(np.delete(X, i, axis=0), np.delete(y, i))
        errors += model.predict(X[[i]])[0] != y[i]
    return errors


# Seed, points and features. No point that is left out lands on the boundary.
PROBLEMS = [(1, 5, 2), (0, 5, 2), (9, 6, 3), (12, 6, 1), (4, 7, 4), (12, 8, 2)]
leave_one_out = Exercise(
    errors_leaving_out_each,
    {
        "that equals the number of support vectors, which is the upper bound. "
        "Not every one is misclassified.": lambda X, y: len(fit(X, y).support),
        "that is always 0, as it is if the model was trained on the point. "
        "For each point, train again without it.": lambda X, y: 0,
        "that is the fraction of the points. Return their number.": (
            lambda X, y: errors_leaving_out_each(X, y) / len(y)
        ),
        "that counts the support vectors that are classified correctly.": (
            lambda X, y: len(fit(X, y).support) - errors_leaving_out_each(X, y)
        ),
        "that counts the points that are classified correctly.": (
            lambda X, y: len(y) - errors_leaving_out_each(X, y)
        ),
    },
    [split_by_a_line(np.random.default_rng(seed), n, d) for seed, n, d in PROBLEMS],
)
