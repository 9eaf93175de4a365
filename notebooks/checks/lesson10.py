"""Exercises of 10_active_set."""

import numpy as np

from checks.judge import Exercise
from helpers import Array, fit, two_clouds

blocked_step = Exercise(
    [0.825, 0, 0.825],
    {
        "clipping the solution breaks the equality constraint. Stop part of the way.": [
            1.5,
            0,
            0.9,
        ],
        "the other multipliers move too.": [0.6, 0, 0.8],
        "a multiplier may not go below zero.": [1.5, -0.6, 0.9],
    },
)

square = Exercise(
    [0.1, 0.4, 0.1, 0.4],
    {
        "that rung is not horizontal, so w has a second component.": [
            0.1,
            0.4,
            0.4,
            0.1,
        ],
        "each class's multipliers add up to 1/2, not 1.": [0.1, 0.9, 0.1, 0.9],
    },
)


def errors_leaving_out_each(X: Array, y: Array) -> int:
    models = (fit(np.delete(X, i, axis=0), np.delete(y, i)) for i in range(len(y)))
    return sum(model.predict(x)[0] != label for model, x, label in zip(models, X, y))


leave_one_out = Exercise(
    errors_leaving_out_each,
    {
        "that is the upper bound. Not every support vector is misclassified.": (
            lambda X, y: len(fit(X, y).support)
        ),
        "train again without the point. With it, the model is never wrong.": (
            lambda X, y: 0
        ),
    },
    [two_clouds(8, spread=1.8, seed=seed) for seed in (3, 5, 9)],
)
