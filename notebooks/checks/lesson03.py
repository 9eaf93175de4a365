"""Exercises of 03_naive_objective."""

import numpy as np

from checks.judge import Exercise

ten_times_the_points = Exercise(
    3000,
    {
        "a gradient needs 10 times as many calls, but each call is slower too.": 30,
        "each call is 100 times slower, but a gradient needs more calls too.": 300,
        "that is the factor. Multiply it by the 3 seconds.": 1000,
        "that is in minutes. Give it in seconds.": 50,
    },
)

predict = Exercise(
    lambda w, b, X: np.sign(X @ w + b),
    {
        "the intercept is missing.": lambda w, b, X: np.sign(X @ w),
        "the intercept is added, not subtracted.": lambda w, b, X: np.sign(X @ w - b),
        "these are the decision values. The class is their sign.": (
            lambda w, b, X: X @ w + b
        ),
        "the classes are -1 and +1, not 0 and 1.": lambda w, b, X: X @ w + b > 0,
    },
    [
        (
            np.array([1.0, 2]),
            -3.0,
            np.array([[1.0, 0], [2, 2], [-1, -0.5], [0, 1.7], [0.5, 1]]),
        )
    ],
)

make_all_g = Exercise(
    lambda n: [lambda alpha, i=i: alpha[i] for i in range(n)],
    {"every function returns the last entry.": lambda n: [lambda alpha: alpha[-1]] * n},
    [(2,), (4,)],
    lambda functions: [g(np.arange(1.0, len(functions) + 1)) for g in functions],
)
