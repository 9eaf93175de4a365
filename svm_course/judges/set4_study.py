"""Homework 4, problems 2 and 3: the student's own model, and what it predicts.

The KKT conditions prove the model, so no judge has to train one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from questions.set4_data import pumps

from helpers import Array
from svm_course.judges.verdict import Verdict

ROW_ERROR = 1e-3  # in a standardised entry
AT_BOUND = 1e-4  # in units of C: how near 0 or C a multiplier counts as there
KKT_ERROR = 0.01  # in y f(x): ten times the `tol` at which SVC stops
OBJECTIVE_ERROR = 1e-3  # relative
GAP_ERROR = 0.05  # relative
LEAST_GAP = 1e-5  # smaller differences are not counted
VALUE_ERROR = 0.01


def standardised(X: Array, by: Array) -> Array:
    return (X - by.mean(axis=0)) / by.std(axis=0)


@dataclass(frozen=True)
class Model:
    """An RBF machine as it was handed in, with the rows that it was trained on."""

    X: Array
    y: Array
    C: float
    gamma: float
    alpha: Array
    b: float

    def values(self, rows: Array) -> Array:
        """The decision values of some rows as measured."""
        ours = standardised(self.X, by=self.X)
        theirs = standardised(rows, by=self.X)
        distances = np.sum((theirs[:, None] - ours) ** 2, axis=2)
        return np.exp(-self.gamma * distances) @ (self.alpha * self.y) + self.b

    def fault(self) -> str:
        """The first KKT condition that fails, in words, or ""."""
        share = self.alpha / self.C
        if share.min() < -AT_BOUND:
            return (
                f"alpha[{share.argmin()}] is negative. "
                "Mind that dual_coef_ holds alpha times y."
            )
        if share.max() > 1 + AT_BOUND:
            return f"alpha[{share.argmax()}] is above C."
        if abs(share @ self.y) > AT_BOUND:
            return f"The sum of alpha times y is {self.alpha @ self.y:.3g}, and not 0."

        m = self.y * self.values(self.X)
        too_low = np.where(share < 1 - AT_BOUND, 1 - m, 0)
        too_high = np.where(share > AT_BOUND, m - 1, 0)
        misses = np.maximum(too_low, too_high)
        worst = misses.argmax()
        if misses[worst] > KKT_ERROR:
            return (
                f"Row {worst} has alpha = {self.alpha[worst]:.4g} and y f(x) = "
                f"{m[worst]:.4g}, which misses its KKT condition by "
                f"{misses[worst]:.3g}. The limit is {KKT_ERROR}."
            )
        return ""


def judge_rows(student_id: str, Z: Array) -> Verdict:
    X, _, X_test, _ = pumps(student_id)

    def error(by: Array) -> float:
        return np.abs(Z - standardised(X_test, by)).max()

    if error(X) <= ROW_ERROR:
        return Verdict(1, "Your test rows are standardised by the training rows.")
    remark = f"An entry is out by {error(X):.3g}, and the limit is {ROW_ERROR}."
    if min(error(X_test), error(np.vstack([X, X_test]))) <= ROW_ERROR:
        remark += " Your means and deviations were learned from test rows."
    return Verdict(0, remark)


def judge_model(student_id: str, **parts: Any) -> Verdict:
    X, y, _, _ = pumps(student_id)
    if fault := Model(X, y, **parts).fault():
        return Verdict(0, fault)
    return Verdict(1, "The KKT conditions hold, to within the tolerance.")


def of_proved_model(judge: Callable[..., Verdict]) -> Callable[..., Verdict]:
    """A judge who hears a claim about a model only if that model passes 2b."""

    def hear(
        student_id: str, C: float, gamma: float, alpha: Array, b: float, **claim: Any
    ) -> Verdict:
        X, y, X_test, y_test = pumps(student_id)
        model = Model(X, y, C, gamma, alpha, b)
        if fault := model.fault():
            return Verdict(0, f"This part needs a model that passes 2b. {fault}")
        return judge(model, X_test, y_test, **claim)

    return hear


@of_proved_model
def judge_objectives(
    model: Model, *_: Array, P: float, D: float, gap: float
) -> Verdict:
    f = model.values(model.X)
    w_squared = (model.alpha * model.y) @ (f - model.b)
    slack = np.maximum(0, 1 - model.y * f)
    true_P = w_squared / 2 + model.C * slack.sum()
    true_D = model.alpha.sum() - w_squared / 2
    for name, given, true in [("P", P, true_P), ("D", D, true_D)]:
        if abs(given - true) > OBJECTIVE_ERROR * abs(true):
            return Verdict(
                0,
                f"Your {name} is {given:.6g}, but your model's is {true:.6g}. "
                f"They must agree to {OBJECTIVE_ERROR:.1%}.",
            )
    true_gap = (true_P - true_D) / true_P
    if abs(gap - true_gap) > max(GAP_ERROR * abs(true_gap), LEAST_GAP):
        return Verdict(0, f"Your gap is {gap:.3g}, but your model's is {true_gap:.3g}.")
    return Verdict(1, "These are your model's P, D and gap.")


@of_proved_model
def judge_values(model: Model, X_test: Array, _: Array, values: Array) -> Verdict:
    errors = np.abs(values - model.values(X_test))
    if errors.max() <= VALUE_ERROR:
        return Verdict(1, "These are your model's decision values.")
    remark = (
        f"Your value for test row {errors.argmax()} is out by {errors.max():.3g}, "
        f"and the limit is {VALUE_ERROR}."
    )
    if np.all(np.abs(values) == 1):
        remark += " These are labels, and not decision values."
    return Verdict(0, remark)


@of_proved_model
def judge_confusion(
    model: Model, X_test: Array, y_test: Array, counts: Array
) -> Verdict:
    """A row that is all but on the boundary may be counted on either side."""
    f = model.values(X_test)
    for name, label, row in zip(["sound", "faulty"], [-1, 1], counts):
        theirs = f[y_test == label]
        if row.sum() != len(theirs):
            return Verdict(
                0,
                f"Your row for the {name} pumps adds up to {row.sum():g}, "
                f"but the test part has {len(theirs)} of them.",
            )
        fewest = np.sum(theirs > VALUE_ERROR)
        most = np.sum(theirs >= -VALUE_ERROR)
        if row[1] not in range(fewest, most + 1):
            return Verdict(
                0,
                f"Your model calls {np.sum(theirs > 0)} of the {name} pumps faulty, "
                f"and not {row[1]:g}.",
            )
    return Verdict(1, "This is your model's confusion matrix.")
