"""Homework 4: right answers earn their marks from any library; wrong ones do not."""

from functools import cache
from hashlib import sha256
from itertools import permutations, product

import numpy as np
import pytest
from questions import set4
from sklearn.metrics import confusion_matrix
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from helpers import fit
from svm_course import judges
from tests.support.homework import full_marks, marked, solved

IDS = ["ada", "Grace Hopper", "s1234567", "0", 20260042, "Zoë", "李雷", "B-07"]
QUESTIONS = {q.name.removeprefix("set4_"): q for q in set4.QUESTIONS}
CORNERS = list(product([1, 10, 100], [0.01, 0.1, 1]))


def trained(library, X, y, **options):
    """The multipliers, the intercept and the decision function."""
    if library is fit:
        model = fit(X, y, **options)
        return model.alpha, model.b, model.decision_function
    svc = SVC(**options).fit(X, y)
    alpha = np.zeros(len(y))
    alpha[svc.support_] = np.abs(svc.dual_coef_[0])
    return alpha, svc.intercept_[0], svc.decision_function


def objectives(alpha, b, f, y, C):
    w_squared = (alpha * y) @ (f - b)
    P = w_squared / 2 + C * np.maximum(0, 1 - y * f).sum()
    D = alpha.sum() - w_squared / 2
    return {"P": P, "D": D, "gap": (P - D) / P}


@cache
def audit(student, library=fit):
    X, y, C, alpha, b = set4.colleague(student)
    w = (alpha * y) @ X
    found = objectives(alpha, b, X @ w + b, y, C)
    better, better_b, _ = trained(library, X, y, C=C, kernel="linear")
    return {
        "1b": {"w": w, "gap": 1 - found["D"] / found["P"], **found},
        "1c": {"w": (better * y) @ X, "b": better_b},
    }


@cache
def study(student, library=SVC, C=10, gamma=0.1):
    X, y, X_test, y_test = set4.pumps(student)
    scaler = StandardScaler().fit(X)
    Z = scaler.transform(X)
    Z_test = scaler.transform(X_test)
    alpha, b, f = trained(library, Z, y, C=C, kernel="rbf", gamma=gamma)
    model = {"C": C, "gamma": gamma, "alpha": alpha, "b": b}
    return {
        "2a": {"Z": Z_test},
        "2b": model,
        "2c": model | objectives(alpha, b, f(Z), y, C),
        "3a": model | {"values": f(Z_test)},
        "3b": model | {"counts": confusion_matrix(y_test, np.sign(f(Z_test)))},
    }


def mark(part, student, answer):
    return judges.mark(QUESTIONS[part], student, answer)


def assert_full_marks(student, answers):
    for part, answer in answers.items():
        points, remark = mark(part, student, answer)
        assert points == QUESTIONS[part].points, (student, part, remark)


@pytest.mark.parametrize("student", IDS[:3])
def test_the_reference_solution_earns_full_marks(student):
    points, remarks = marked(solved(4, student))
    assert points == full_marks(4), remarks


@pytest.mark.parametrize("library", [fit, SVC])
@pytest.mark.parametrize("student", IDS)
def test_either_library_earns_full_marks_across_the_range(student, library):
    assert_full_marks(student, audit(student, library))
    for C, gamma in CORNERS:
        assert_full_marks(student, study(student, library, C, gamma))


@pytest.mark.parametrize("student", IDS)
def test_the_colleague_is_feasible_and_far_from_the_optimum(student):
    X, y, C, alpha, b = set4.colleague(student)
    assert X.min() >= 0
    assert 0 <= alpha.min() <= alpha.max() <= C
    assert alpha @ y == pytest.approx(0, abs=1e-12)
    found = audit(student)["1b"]
    assert found["gap"] > 0.1
    assert mark("1c", student, {"w": found["w"], "b": b})[0] == 0


def test_another_students_answers_earn_nothing():
    for student, other in permutations(IDS, 2):
        for part, answer in (audit(other) | study(other)).items():
            assert mark(part, student, answer)[0] == 0, (student, other, part)


@pytest.mark.parametrize(
    ("part", "name", "slip", "points", "advice"),
    [
        ("1b", "gap", lambda gap: 10 * gap, 4, "Your gap is out"),
        ("1b", "D", lambda D: -D, 4, "Your D is out"),
        ("1b", "w", lambda w: -w, 4, "Your w is out"),
        ("1c", "b", lambda b: -b, 0, "the limit is 0.02"),
        ("2a", "Z", lambda Z: (Z - Z.mean(0)) / Z.std(0), 0, "from test rows"),
        ("2b", "alpha", lambda a: a * set4.pumps("ada")[1], 7, "dual_coef_"),
        ("2b", "alpha", lambda a: a[a > 0], 0, "list of 240"),
        ("2b", "alpha", lambda a: 2 * a, 0, "above C"),
        ("2b", "alpha", np.sort, 0, "and not 0"),
        ("2b", "b", lambda b: b + 0.02, 0, "KKT"),
        ("2b", "gamma", lambda gamma: 1.1 * gamma, 0, "KKT"),
        ("2b", "C", lambda C: 2 * C, 0, "KKT"),
        ("2b", "C", lambda C: 1000, 0, "from 1 to 100"),
        ("2c", "P", lambda P: 1.01 * P, 0, "Your P"),
        ("2c", "gap", lambda gap: gap + 0.01, 0, "Your gap"),
        ("2c", "D", lambda D: 0.99 * D, 0, "Your D"),
        ("3a", "values", np.sign, 0, "labels"),
        ("3a", "b", lambda b: 0, 4, "marked in 2b"),
        ("3b", "counts", np.flipud, 0, "adds up to"),
        ("3b", "counts", np.fliplr, 0, "Your model calls"),
    ],
)
def test_a_slip_is_named(part, name, slip, points, advice):
    right = (audit("ada") | study("ada"))[part]
    earned, remark = mark(part, "ada", right | {name: slip(right[name])})
    assert earned == points
    assert advice in remark


@pytest.mark.quotes_lesson
def test_the_data_are_the_same_to_the_last_bit_everywhere():
    parts = [*set4.colleague("ada"), *set4.pumps("ada")]
    numbers = np.hstack([np.ravel(part) for part in parts]).astype("<f8")
    assert sha256(numbers.tobytes()).hexdigest()[:16] == "242510c4ba0c4c18"
