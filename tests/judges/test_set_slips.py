"""In every set, a convention costs nothing and a slip is charged once."""

import time
from itertools import product

import numpy as np
import pandas as pd
import pytest
from questions import set1, set2, set4

from svm_course.judges import mark
from svm_course.judges.points import QUESTIONS
from tests.judges.handed_in import answers_of

pytestmark = pytest.mark.one_python

IDS = ["ada", "s1234567", "李雷"]
each_student = pytest.mark.parametrize("student", IDS)
PERFECT = "266"  # in set 2, both 3a and 3b predict all the labels of this ID


def losses(student, answers):
    """The points that each part loses, if any; and all the remarks."""
    lost = {}
    remarks = []
    for part, answer in answers.items():
        points, remark = mark(QUESTIONS[part], student, answer, answers)
        remarks.append(remark)
        if points < QUESTIONS[part].points:
            lost[part[-2:]] = QUESTIONS[part].points - points
    return lost, "\n".join(remarks)


def changed(answers, names, change):
    """The answers, with a change to every value that has one of these names."""
    return {
        part: {n: change(x) if n in names.split() else x for n, x in answer.items()}
        for part, answer in answers.items()
    }


def to_decimals(digits):
    return lambda x: np.round(x, digits)


STD = ".std(axis=0)"
DDOF = (STD, ".std(axis=0, ddof=1)")
OWN_ROWS = ("standardised(X_test, by=X)", "standardised(X_test, by=X_test)")
ALL_ROWS = ("by=X)", "by=np.vstack([X, X_test]))")
MIN_MAX = ("by.mean(axis=0)) / by.std(axis=0)", "by.min(axis=0)) / np.ptp(by, axis=0)")
VALUES = "values = model.decision_function(Z_test)"
IN_FOLD = "model.decision_function(Z[~training])"

# The set, the edits of its reference code, the points lost, and words of the feedback.
EDITS = [
    (1, [("fit(", "svc(")], {}, ""),
    (1, [("model.margin for", "2 * model.margin for")], {}, "width of the street"),
    (1, [("point=intruder", "point=(intruder + 1) % 30")], {"2a": 2}, "from 1"),
    (2, [DDOF], {}, "ddof=1"),
    (2, [("fit(", "svc(")], {}, ""),
    (2, [("V * np.sqrt(eigenvalues)", "np.linalg.cholesky(K).T")], {}, "column"),
    (2, [("eye(len(y1)) / C1", "eye(len(y1)) / (2 * C1)")], {"1b": 4}, "2 C in"),
    (2, [("eye(len(y1)) / C1", "eye(len(y1)) * C1")], {"1b": 4}, "1 / C in"),
    (2, [("b1 = np.mean", "b1 = -np.mean")], {"1b": 4}, "opposite sign"),
    (2, [("kept[training].", "kept.")], {"3a": 3}, "charged in 3a"),
    (2, [("kept[training].", "kept."), DDOF], {"3a": 3}, "by all the rows"),
    (2, [(IN_FOLD, f"{IN_FOLD} - model.b")], {"3a": 3}, "do not include b"),
    (2, [(IN_FOLD, f"-{IN_FOLD}")], {"3a": 3}, "opposite sign"),
    (2, [('kernel="rbf", ', "")], {"3a": 3}, "linear kernel"),
    (2, [("gamma=1 / Z.shape[1]", "gamma=1")], {"3a": 3}, "gamma = 1"),
    (2, [("gamma=1 / Z.shape[1]", "gamma=1 / 30")], {"3b": 3}, "gamma of 3a"),
    (2, [("np.abs(difference)", "difference")], {"3b": 3}, "absolute value"),
    (
        2,
        [("return values", "return values[np.argsort(fold3, stable=True)]")],
        {"3a": 3},
        "order of the folds",
    ),
    (2, [("choose(X[training], y3[training])", "choose(X, y3)")], {"3c": 3}, ""),
    (3, [("scores > t", "scores >= t")], {}, ""),
    (
        3,
        [("candidates[np.argmin(totals)]", "candidates[::-1][totals[::-1].argmin()]")],
        {},
        "",
    ),
    (
        3,
        [("s1c = furthest_first[int(1 / C1)]", "s1c = furthest_first[6] ** 0.5")],
        {"1c": 5},
        "radius",
    ),
    (4, [DDOF], {}, "ddof=1"),
    (4, [("fit(", "svc(")], {}, ""),
    (4, [("gap1 = ", "gap1 = 100 * "), ("gap = ", "gap = 100 * ")], {}, "percentage"),
    (
        4,
        [("fit(", "svc("), ("D1) / P1", "D1)"), ("D) / P", "D)")],
        {"1b": 2},
        "not divided by P",
    ),
    (
        4,
        [
            ("D1 = alpha1.sum() - ", "D1 = -alpha1.sum() + "),
            ("D = alpha.sum() - ", "D = -alpha.sum() + "),
        ],
        {"1b": 2},
        "D has the opposite",
    ),
    (4, [("w1 = (alpha1 * y1) @ X1", "w1 = alpha1 @ X1")], {"1b": 2}, "own earlier"),
    (4, [OWN_ROWS], {"2a": 3}, "own test rows"),
    (4, [OWN_ROWS, DDOF], {"2a": 3}, "from test rows"),
    (4, [ALL_ROWS], {"2a": 3}, "from test rows"),
    (4, [MIN_MAX], {"2a": 3}, "own scaling"),
    (4, [("alpha=alpha,", "alpha=np.sort(alpha),")], {"2b": 7}, "marked in 2b"),
    (
        4,
        [("\nb = model.b", "\nb = 0"), ("(f - b)", "(f - model.b)")],
        {"2b": 7},
        "marked in 2b",
    ),
    (4, [("(Z, y, C=C,", "(Z, y, class_weight={1: 1.5}, C=C,")], {"2b": 7}, "above C"),
    (4, [(VALUES, f"{VALUES} - b")], {"3a": 4}, "own values"),
    (4, [(VALUES, VALUES.replace("Z_test", "X_test"))], {"3a": 4}, "not standardised"),
]

# The set, the names of the values to change, the change, and the points lost.
CHANGES = [
    *[
        (n, "w b alpha alphas u margins", to_decimals(d), {})
        for n in (1, 2)
        for d in (3, 4)
    ],
    (1, "alpha alphas", np.negative, {"1b": 5}),
    (1, "alpha alphas", lambda alpha: 2 * alpha, {"1b": 5}),
    (1, "b", np.negative, {"2b": 3}),
    (1, "w b", np.negative, {"1b": 5}),
    (2, "witness", to_decimals(3), {}),
    (2, "values", to_decimals(2), {}),
    (3, "centre s alpha witness aucs", to_decimals(3), {}),
    (3, "alpha", np.negative, {"1b": 4}),
    (3, "aucs", lambda aucs: 100 * aucs, {}),
    (3, "aucs", np.transpose, {}),
    (3, "aucs", lambda aucs: 1 - aucs, {"3a": 4}),
    (3, "costs", lambda costs: costs / 800, {"3b": 4}),
    (4, "alpha b Z P D values", to_decimals(3), {}),
    (4, "b", np.negative, {"1c": 4}),
    (4, "counts", np.transpose, {}),
    (4, "counts", np.flip, {}),
    (4, "counts", lambda counts: np.flip(counts).T, {}),
    *[
        (n, "w alpha alphas u values Z counts centre costs aucs", pd.DataFrame, {})
        for n in (1, 2, 3, 4)
    ],
]


@each_student
@pytest.mark.parametrize(("number", "edits", "lost", "words"), EDITS)
def test_a_habit_in_the_code(student, number, edits, lost, words):
    found, remarks = losses(student, answers_of(number, student, *edits))
    assert found == lost, remarks
    assert words in remarks


@each_student
@pytest.mark.parametrize(("number", "names", "change", "lost"), CHANGES)
def test_a_habit_in_the_numbers(student, number, names, change, lost):
    answers = changed(answers_of(number, student), names, change)
    found, remarks = losses(student, answers)
    assert found == lost, remarks


@each_student
def test_multipliers_may_carry_their_labels(student):
    report = answers_of(1, student)["set1_2c"]["report"]
    labels = {
        "set1_1b": set1.near_origin(student)[1],
        "set1_2c": set1.reports(student)[report].y,
        **dict.fromkeys(["set1_3a", "set1_3c"], set1.slanted(student)[1]),
        "set2_1c": set2.overlapping(student)[1],
        **{f"set4_{p}": set4.pumps(student)[1] for p in ["2b", "2c", "3a", "3b"]},
    }
    for part, y in labels.items():
        answers = {part: answers_of(int(part[3]), student)[part]}
        lost, remarks = losses(student, changed(answers, "alpha alphas", y.__mul__))
        assert not lost, remarks
        # Without an intercept, all the support vectors can be in the class +1.
        assert "dual_coef_" in remarks or part == "set1_1b"


@each_student
@pytest.mark.parametrize("pair", ["[j, i, r[i] - r[j]]", "[i, j, r[j] - r[i]]"])
def test_a_slip_in_both_refutations_is_charged_in_the_first(student, pair):
    answers = answers_of(2, student, ("[i, j, r[i] - r[j]]", pair))
    first = next(p for p in ["2a", "2b"] if np.ndim(answers[f"set2_{p}"]["witness"]))
    assert losses(student, answers)[0] == {first: 2}


@pytest.mark.parametrize("student", ["ada", "0", "007", "B-07"])
@pytest.mark.parametrize("pulls", ["-pulls", "pulls / n"])
def test_a_slip_in_the_pulls_is_charged_once(student, pulls):
    answers = answers_of(3, student, ('"best", pulls', f'"best", {pulls}'))
    assert sum(losses(student, answers)[0].values()) == 3


def test_another_choice_among_tied_thresholds_is_named():
    highest = ("candidates[np.argmin(totals)]", "100 - totals[::-1].argmin()")
    remarks = [losses(each, answers_of(3, each, highest))[1] for each in IDS]
    assert "did not take the lowest" in "".join(remarks)


def test_labels_are_one_slip_but_a_copy_of_the_truth_earns_nothing():
    labels = changed(answers_of(2, "ada"), "values", np.sign)
    assert losses("ada", labels)[0] == {"3a": 3}
    copies = {f"set2_3{c}": {"values": set2.tumours(PERFECT)[2]} for c in "abc"}
    assert losses(PERFECT, copies)[0] == {"3a": 3, "3b": 3, "3c": 3}


@each_student
def test_rounding_to_two_decimals_is_charged_once_in_set_2(student):
    answers = changed(answers_of(2, student), "w b alpha witness", to_decimals(2))
    lost, remarks = losses(student, answers)
    assert len(lost) == 1, remarks
    assert "rounded too much" in remarks


def test_a_slip_is_charged_in_a_later_part_if_no_earlier_part_has_it():
    leaky = answers_of(2, "ada", ("kept[training].", "kept."))
    for first in [answers_of(2, "ada")["set2_3a"], {"values": np.zeros(60)}, {}]:
        lost, _ = losses("ada", leaky | {"set2_3a": first})
        assert "3b" in lost and "3c" not in lost


def test_nothing_follows_from_a_model_that_was_never_trained():
    *_, y_test = set4.pumps("ada")
    model = {"C": 1, "gamma": 0.1, "alpha": np.zeros(240), "b": -1}
    _, y, _, _ = set4.pumps("ada")
    answers = {
        "set4_2a": {"Z": np.zeros((160, 6))},
        "set4_2b": model,
        "set4_2c": model | {"P": 2 * sum(y > 0), "D": 0, "gap": 1},
        "set4_3a": model | {"values": -np.ones(160)},
        "set4_3b": model | {"counts": [[sum(y_test < 0), 0], [sum(y_test > 0), 0]]},
    }
    assert losses("ada", answers)[0] == {"2a": 3, "2b": 7, "2c": 3, "3a": 4, "3b": 3}


@each_student
def test_a_perfect_matrix_does_not_follow_from_a_copy_of_the_truth(student):
    answers = answers_of(4, student, (VALUES, "values = y_test"))
    assert losses(student, answers)[0] == {"3a": 4, "3b": 3}


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_another_students_whole_set_earns_nothing(number):
    for student, author in zip(IDS, IDS[1:] + IDS[:1]):
        answers = answers_of(number, author)
        everything = {part[-2:]: QUESTIONS[part].points for part in answers}
        assert losses(student, answers)[0] == everything


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("number", [1, 2, 3, 4])
@pytest.mark.parametrize("size", [0, 5e-324, 1e-160, 1e-9, 9e3, 9e49, np.nan])
def test_extreme_answers_earn_nothing_and_are_judged_quickly(number, size):
    random = np.random.RandomState(0)

    def extreme(value, low):
        if isinstance(value, int | str):
            return 0 if isinstance(value, int) else value
        return size * random.uniform(low, 1, np.shape(value))

    ends = product([1, 100], [0.01, 1]) if number == 4 else [(1, 1)]
    for low, (C, gamma) in product([-1, 0], ends):
        for part, right in (answers := answers_of(number, "ada")).items():
            answer = {name: extreme(value, low) for name, value in right.items()}
            answer |= {"C": C, "gamma": gamma}
            start = time.process_time()
            points, remark = mark(QUESTIONS[part], "ada", answer, answers)
            assert time.process_time() - start < 5, part
            # A beta refutes a table at any size, and a random one may do so.
            assert points == 0 or "double sum" in remark, part
