"""Exercises of 16_why_margins."""

from collections.abc import Callable
from operator import ge, le, lt

import numpy as np

from checks.cases import decimals, number, tables
from checks.exercise import Exercise
from checks.forms import w_and_b
from helpers import Array

most_updates = Exercise(
    25,
    {
        "that is what you get without the 2, or with the street's whole width for M. "
        "The margin is half of the width.": 6.25,
        "that equals 2 R / M, or R alone. The bound is the square of 2 R / M.": 5,
        "that equals 2 (R / M)^2. The 2 is squared too.": 12.5,
        "that equals (2 R)^2 / M. The margin is squared too.": 50,
        "that equals (2 R)^2. Divide by the square of the margin.": 100,
        "that is what R = 3 gives. R is the largest length of a point.": 9,
        "that is what R = 4 gives. R is the length of (3, 4), and not its largest "
        "coordinate or its distance from the other point.": 16,
        "that is what R = 2 gives. The perceptron's R is measured from the origin, "
        "and not from the middle of the points.": 4,
    },
)


def radius(X: Array) -> float:
    return np.linalg.norm(X, axis=1).max()


def values_with(constant: float | Array, weights: Array, X: Array) -> Array:
    """The decision values, if `constant` is added to every dot product."""
    return (X @ X.T + constant) @ weights


def counted_updates() -> list[tuple]:
    cases = []
    for rng, X, y in tables(16):
        counts = rng.integers(0, 5, len(y))
        if counts @ y == 0:  # b would be 0, and hide any mistake in it
            counts[0] += 1
        cases.append((counts, X, y))
    return cases


decision_values = Exercise(
    lambda counts, X, y: values_with(radius(X) ** 2, counts * y, X),
    {
        "the intercept is missing. Each point has R as one more feature.": (
            lambda c, X, y: values_with(0, c * y, X)
        ),
        "both points have the extra feature, so their dot product gains R squared, "
        "and not R.": lambda c, X, y: values_with(radius(X), c * y, X),
        "that is what an extra feature of 1 gives. Ours is R.": (
            lambda c, X, y: values_with(1, c * y, X)
        ),
        "that adds R to the fourth power. The diagonal of X @ X.T holds lengths that "
        "are already squared.": lambda c, X, y: values_with(radius(X) ** 4, c * y, X),
        "R is the length of the longest row of X, and not the largest entry.": (
            lambda c, X, y: values_with(np.abs(X).max() ** 2, c * y, X)
        ),
        "R is the length of the longest row of X. np.linalg.norm(X) takes all the "
        "rows as one vector.": lambda c, X, y: values_with(np.sum(X**2), c * y, X),
        "that uses each point's own length. R is one number, the largest of them.": (
            lambda c, X, y: values_with(np.sum(X**2, axis=1), c * y, X)
        ),
        "the labels are missing: an update adds y_i z_i.": (
            lambda c, X, y: values_with(radius(X) ** 2, c, X)
        ),
        "the counts are missing: a point is added once for each of its updates.": (
            lambda c, X, y: values_with(radius(X) ** 2, y, X)
        ),
        "those are the decision values times the labels. Return the values alone.": (
            lambda c, X, y: y * values_with(radius(X) ** 2, c * y, X)
        ),
        "those are the predictions. Return the values, and not only their signs.": (
            lambda c, X, y: np.sign(values_with(radius(X) ** 2, c * y, X))
        ),
    },
    counted_updates(),
)


def learner(is_mistake: Callable, step: Callable) -> Callable:
    """A perceptron that updates if `is_mistake(value, 0)`, adding `step` to b."""

    def learn(w: Array, b: float, x: Array, label: float, R: float) -> tuple:
        if is_mistake(label * (w @ x + b), 0):
            return w + label * x, b + step(label, R)
        return w, b

    return learn


def right_step(label: float, R: float) -> float:
    return label * R**2


def points_to_learn() -> list[tuple]:
    """For each label, points that are wrong, barely right, clear, and on the line."""
    rng = np.random.default_rng(16)
    cases = []
    for d, label in [(2, 1.0), (2, -1.0), (3, -1.0), (1, 1.0), (4, -1.0)]:
        for value in [-1.5, 0.3, 2.5, -0.2]:
            w = decimals(rng, d)
            x = decimals(rng, d)
            b = round(label * value - float(w @ x), 2)
            R = float(np.ceil(np.linalg.norm(x) + abs(number(rng)))) + 2
            cases.append((w, b, x, label, R))
        cases.append((np.zeros(d), 0.0, x, label, R))
    for label in [1.0, -1.0]:  # whole numbers, so that the value is exactly 0
        cases.append((np.array([2.0, -1.0]), -2.0, np.array([3.0, 4.0]), label, 5.0))
    return cases


learn = Exercise(
    learner(le, right_step),
    {
        "at w = 0 and b = 0 this makes no update. Elsewhere, b changes too little.": (
            learner(lt, lambda label, R: label * R)
        ),
        "the update is right. But a decision value of exactly 0 is a mistake too, "
        "or the perceptron never starts.": learner(lt, right_step),
        "the test is right. But label * R is the change in the last entry of u, "
        "which is b / R.": learner(le, lambda label, R: label * R),
        "that is the step in b for an extra feature of 1. Ours is R.": (
            learner(le, lambda label, R: label)
        ),
        "that divides by R. The last entry of u is b / R, so b is R times that "
        "entry.": learner(le, lambda label, R: label / R),
        "the change in b must be multiplied by the label.": (
            learner(le, lambda label, R: R**2)
        ),
        "that updates on the points that are already right.": learner(ge, right_step),
        "that also updates on points that are right, with a value below 1. The "
        "perceptron requires no margin.": (
            learner(lambda value, zero: value < 1, right_step)
        ),
        "that updates on every point. Only a mistake changes the line.": (
            learner(lambda value, zero: True, right_step)
        ),
    },
    points_to_learn(),
    read=w_and_b,
)
