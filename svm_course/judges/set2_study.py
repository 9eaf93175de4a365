"""Homework 2, problem 3: a leak in cross-validation.

A study's numbers have no short proof, so they are judged by working them out again.
"""

from collections.abc import Callable

import numpy as np
from questions.set2_data import FOLDS, TUMOURS, tumours

from helpers import Array, fit
from svm_course.judges.verdict import Verdict

KEPT_COLUMNS = 20
TOLERANCE = 0.01  # on each decision value


def most_telling(X: Array, y: Array) -> Array:
    contrast = np.abs(X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0)) / X.std(axis=0)
    return np.argsort(-contrast)[:KEPT_COLUMNS]


def held_out(
    y: Array, fold: Array, table_for: Callable[[Array], Array], scale_by_all: bool
) -> Array:
    """The held-out values. `table_for(training)` gives the columns for one fold."""
    values = np.empty(TUMOURS)
    for k in range(FOLDS):
        training = fold != k
        X = table_for(training)
        seen = X if scale_by_all else X[training]
        X = (X - seen.mean(axis=0)) / seen.std(axis=0)
        model = fit(X[training], y[training], C=1, kernel="rbf", gamma=1 / X.shape[1])
        values[~training] = model.decision_function(X[~training])
    return values


def compare(
    values: Array, y: Array, fold: Array, table_for: Callable[[Array], Array]
) -> Verdict:
    """Judge held-out values, and name the slip if it is a common one."""
    errors = np.abs(values - held_out(y, fold, table_for, scale_by_all=False))
    if errors.max() <= TOLERANCE:
        return Verdict(1, "Your held-out decision values are right.")
    remark = (
        f"{np.sum(errors > TOLERANCE)} of your {TUMOURS} values missed by more "
        f"than {TOLERANCE}. The worst, for tumour {errors.argmax()}, is out by "
        f"{errors.max():.3g}."
    )
    leaky = held_out(y, fold, table_for, scale_by_all=True)
    if np.all(np.abs(values) == 1):
        remark += " These are labels, and not decision values."
    elif np.abs(values - leaky).max() <= TOLERANCE:
        remark += " They match standardising by all the rows, held-out ones included."
    return Verdict(0, remark)


def judge_measured(student_id: str, values: Array) -> Verdict:
    X, _, y, fold = tumours(student_id)
    return compare(values, y, fold, lambda training: X)


def judge_chosen_once(student_id: str, values: Array) -> Verdict:
    _, junk, y, fold = tumours(student_id)
    kept = junk[:, most_telling(junk, y)]
    return compare(values, y, fold, lambda training: kept)


def judge_chosen_by_fold(student_id: str, values: Array) -> Verdict:
    _, junk, y, fold = tumours(student_id)

    def kept(training: Array) -> Array:
        return junk[:, most_telling(junk[training], y[training])]

    return compare(values, y, fold, kept)
