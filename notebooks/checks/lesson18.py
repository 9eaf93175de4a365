"""Exercises of 18_rare_classes."""

import numpy as np

from checks.cases import at_bounds_exactly, decimals, labels, on_edge
from checks.exercise import Exercise
from helpers import Array, fit

precision = Exercise(
    90 / 1085,
    {
        "that equals the recall. Precision divides by all the payments flagged.": 0.9,
        "that equals the fraction of honest payments that are not flagged. Precision "
        "looks only at the payments flagged.": 0.95,
        "that is what equal classes would give. There are 199 honest payments for "
        "each fraud.": 90 / 95,
        "that equals TP / FP. Divide by all the flagged payments, which "
        "are TP + FP.": 90 / 995,
        "that is what 5% of all the payments gives. The false positive rate is a "
        "fraction of the honest payments only.": 90 / 1090,
        "that equals the fraction of flagged payments that are honest.": 995 / 1085,
        "that equals the fraction of all payments that are flagged. How many of "
        "those are frauds?": 1085 / 20_000,
        "that equals TP divided by the number of all payments. Divide by the number "
        "of flagged payments.": 90 / 20_000,
        "that is the precision in per cent. Give it as a number between 0 and 1.": (
            9000 / 1085
        ),
    },
)


def leads(values: Array, y: Array) -> Array:
    """Each fraud's decision value minus each honest payment's."""
    return values[y > 0][:, None] - values[y < 0]


def share_won(values: Array, y: Array, tie: float = 0.5) -> float:
    lead = leads(values, y)
    return float(np.mean(lead > 0) + tie * np.mean(lead == 0))


auc_by_pairs = Exercise(
    lambda values, y: share_won(values, y),
    {
        "that counts a tied pair as 0. A tie counts as half.": (
            lambda values, y: share_won(values, y, tie=0)
        ),
        "that counts a tied pair as a win for the fraud. A tie counts as half.": (
            lambda values, y: share_won(values, y, tie=1)
        ),
        "that equals 1 minus the AUC. Count the pairs in which the fraud, labelled "
        "+1, has the higher decision value.": lambda values, y: share_won(-values, y),
        "that equals the number of pairs in the right order. Divide by the number of "
        "all pairs.": lambda values, y: share_won(values, y) * leads(values, y).size,
        "that divides by all pairs of points. Count only those of one fraud and one "
        "honest payment.": (
            lambda values, y: share_won(values, y) * leads(values, y).size / len(y) ** 2
        ),
        "that equals the accuracy at the threshold 0. The AUC has no threshold: it "
        "compares decision values with each other.": (
            lambda values, y: np.mean((values > 0) == (y > 0))
        ),
        "that is nan, as the mean of no pairs would be. The labels are -1 and +1, "
        "and never 0.": lambda values, y: np.nan,
    },
    [
        (np.array([0.5, -1, 0.5, 2]), np.array([1.0, -1, -1, 1])),
        (np.array([-2, 0.3, -0.4, 1.5, -0.9]), np.array([-1.0, 1, -1, -1, 1])),
        (np.array([-1.0, -1, -1]), np.array([-1.0, 1, -1])),
        (np.array([3, 1.2, 1.2, 0.7, 1.2, 4]), np.array([1.0, 1, -1, 1, -1, -1])),
        (
            np.array([-0.2, -3, -0.6, -0.2, -1.1, -0.21, -3]),
            np.array([1.0, -1, -1, -1, 1, -1, -1]),
        ),
    ],
    errors={
        "the classes differ in size, so you cannot subtract one array from the other. "
        "Use two loops, or make one array a column with [:, None], to get every "
        "pair.": "broadcast",
    },
)


def upper_bounds(y: Array, C: float, weight: float) -> Array:
    return np.where(y > 0, weight * C, C)


def weighted_problem(
    seed: int, n: int, d: int, C: float, weight: float, only_high: bool = False
) -> tuple:
    """A solved problem with zero and free multipliers, and bounded ones in each class.

    With `only_high`, no free multiplier is below the smaller upper bound.
    """
    rng = np.random.default_rng(seed)
    while True:
        y = labels(rng, n)
        X = (decimals(rng, n, d) + y[:, None] + 1).round(1)
        model = fit(X, y, C=C, class_weight={1: weight})
        upper = upper_bounds(y, C, weight)
        alpha = at_bounds_exactly(model.alpha, upper)
        bound = alpha == upper
        free = (alpha > 0) & ~bound
        has_every_kind = 0 in alpha and free.any() and len(set(y[bound])) == 2
        is_high = alpha[free] > 1.01 * upper.min()
        is_low = alpha[free] < 0.99 * upper.min()
        is_as_asked = is_high.all() if only_high else is_low.any()
        if has_every_kind and is_as_asked and np.isfinite(model.margin):
            return alpha, X, y, C, weight


def b_below(upper: Array | float, alpha: Array, X: Array, y: Array) -> float:
    """The mean b of the support vectors whose multipliers are below `upper`."""
    chosen = on_edge(alpha, X, y)[(alpha > 0) & (alpha < upper)]
    return float(chosen.mean()) if len(chosen) else np.nan


intercept = Exercise(
    lambda alpha, X, y, C, weight: b_below(upper_bounds(y, C, weight), alpha, X, y),
    {
        "that gives every point the upper bound C, but the class +1 has another. It "
        "includes bounded support vectors, or finds no point and is nan.": (
            lambda a, X, y, C, weight: b_below(C, a, X, y)
        ),
        "that gives every point the upper bound weight * C. The class -1 keeps C.": (
            lambda a, X, y, C, weight: b_below(weight * C, a, X, y)
        ),
        "that gives the weight to the class -1, and not to the class +1. It includes "
        "bounded support vectors, or finds no point and is nan.": (
            lambda a, X, y, C, weight: b_below(upper_bounds(-y, C, weight), a, X, y)
        ),
        "that gives the class +1 the upper bound weight, and not weight * C.": (
            lambda a, X, y, C, weight: b_below(upper_bounds(y, C, weight / C), a, X, y)
        ),
        "that gives both classes the smaller upper bound. If every free multiplier "
        "is above that, the result is nan.": (
            lambda a, X, y, C, weight: b_below(min(C, weight * C), a, X, y)
        ),
        "that includes the bounded support vectors, which need not lie on an edge.": (
            lambda a, X, y, C, weight: b_below(np.inf, a, X, y)
        ),
        "that includes the points with alpha = 0, which need not lie on an edge.": (
            lambda a, X, y, C, weight: np.mean(
                on_edge(a, X, y)[a < upper_bounds(y, C, weight)]
            )
        ),
    },
    [
        weighted_problem(0, 7, 2, 1.0, 0.5),
        weighted_problem(1, 8, 3, 0.1, 3.0),
        weighted_problem(2, 8, 1, 2.0, 0.25),
        weighted_problem(3, 9, 2, 0.5, 2.0),
        weighted_problem(4, 10, 4, 0.05, 0.4),
        weighted_problem(5, 9, 2, 0.2, 4.0),
        weighted_problem(6, 8, 2, 0.3, 2.5, only_high=True),
    ],
    errors={
        "`if`, `and` and `or` take one truth value, not an array of them. Choose "
        "point by point with np.where, and join tests with & or |.": "truth value",
    },
)
