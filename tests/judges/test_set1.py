"""Homework 1 gives its marks to every right answer, and to no wrong one."""

import clarabel
import numpy as np
import pytest
from questions import set1
from scipy import sparse
from scipy.optimize import linprog, minimize
from sklearn.svm import SVC

from helpers import fit
from helpers.certificate import shared_point
from helpers.slsqp import minimize_dual, q_matrix
from svm_course import judges
from tests.judges.handed_in import answers_of
from tests.support.homework import full_marks, marked, solved

ME = "ada"
IDS = [ME, "0", "20260417", "s1234567", "B. Okafor", "zoë", "李明", "x" * 80]
IDS += ["ab-12", "a@example.org", "007", "O'Neill"]
each_question = pytest.mark.parametrize(
    "question", set1.QUESTIONS, ids=lambda question: question.name
)


def without_figures(notebook):
    notebook.cells = [c for c in notebook.cells if not c.id.startswith("figure")]
    return notebook


def mine(question):
    return answers_of(1, ME)[question.name]


def assert_right(question, **changes):
    points, remark = judges.mark(question, ME, mine(question) | changes)
    assert points == question.points, remark


def assert_wrong(question, words, earns=0, **changes):
    points, remark = judges.mark(question, ME, mine(question) | changes)
    assert points == earns
    assert words in remark


def by_clarabel(Q, equations):
    """The dual's optimum, where alpha is at right angles to each of `equations`."""
    n, m = len(Q), len(equations)
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    A = sparse.csc_matrix(np.vstack([*equations, -np.eye(n)]))
    cones = [clarabel.ZeroConeT(m), clarabel.NonnegativeConeT(n)]
    P = sparse.csc_matrix(np.triu(Q))
    solver = clarabel.DefaultSolver(P, -np.ones(n), A, np.zeros(m + n), cones, settings)
    return np.array(solver.solve().x)


def by_scikit_learn(X, y):
    model = SVC(kernel="linear", C=1e6, tol=1e-7).fit(X, y)
    alpha = np.zeros(len(y))
    alpha[model.support_] = np.abs(model.dual_coef_[0])
    return alpha, 1 / np.linalg.norm(model.coef_)


def report_of(question):
    return set1.reports(ME)[mine(question)["report"]]


@pytest.mark.parametrize("student_id", IDS)
def test_the_reference_solution_earns_full_marks(student_id):
    points, remarks = marked(without_figures(solved(1, student_id)))
    assert points == full_marks(1), remarks


def test_the_right_report_has_no_fixed_place():
    assert {answers_of(1, name)["set1_2c"]["report"] for name in IDS} == {0, 1, 2}


@pytest.mark.parametrize("student_id", IDS)
def test_the_data_are_as_the_questions_say(student_id):
    for X, y, w, b in set1.reports(student_id):
        values = y * (X @ w + b)
        assert values.min() > 0
        assert set(y[np.abs(values - 1) < 1e-12]) == {-1, 1}
    near = fit(*set1.near_origin(student_id))
    assert fit(*set1.far_from_origin(student_id)).margin == pytest.approx(near.margin)
    X, y = set1.slanted(student_id)
    assert shared_point(X[:, :1], y) is not None
    assert shared_point(X[:, 1:], y) is not None


@each_question
def test_another_students_answer_earns_nothing(question):
    for other in IDS[1:]:
        theirs = answers_of(1, other)[question.name]
        if question is set1.infeasible and theirs == mine(question):
            continue  # two indices can agree by chance
        assert judges.mark(question, ME, theirs)[0] == 0


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("factor", [-1, 1e-300, 0.5, 1.1, 1e40])
def test_scaled_multipliers_and_weights_earn_nothing(factor):
    for question in set1.QUESTIONS:
        for name in mine(question).keys() & {"alpha", "alphas", "u"}:
            scaled = {name: factor * mine(question)[name]}
            assert judges.mark(question, ME, mine(question) | scaled)[0] == 0


@pytest.mark.parametrize("factor", [1e-200, 7, 1e40])
def test_the_scale_of_a_line_does_not_matter(factor):
    for question in [set1.no_intercept, set1.too_narrow, set1.relabel, set1.ceiling]:
        line = mine(question).keys() & {"w", "b"}
        assert_right(question, **{k: factor * mine(question)[k] for k in line})


def test_1b_by_the_primal_and_by_clarabel():
    X, y = set1.near_origin(ME)
    g = {"type": "ineq", "fun": lambda w: y * (X @ w) - 1}
    primal = minimize(lambda w: w @ w / 2, [0, 0], method="SLSQP", constraints=g)
    assert_right(set1.no_intercept, w=primal.x, alpha=primal.multipliers)
    assert_right(set1.no_intercept, alpha=by_clarabel(q_matrix(X, y), []))


@pytest.mark.parametrize("student_id", IDS)
def test_1b_with_the_advised_options_and_no_gradient(student_id):
    X, y = set1.near_origin(student_id)
    Q = q_matrix(X, y)
    alpha = minimize(
        lambda a: a @ Q @ a / 2 - a.sum(),
        np.zeros(len(y)),
        method="SLSQP",
        bounds=[(0, None)] * len(y),
        options={"ftol": 1e-10},
    ).x
    answer = {"w": (alpha * y) @ X, "alpha": alpha}
    points, remark = judges.mark(set1.no_intercept, student_id, answer)
    assert points == set1.no_intercept.points, remark


@pytest.mark.parametrize("factor, is_advised", [(0.95, True), (2, False)])
def test_only_a_near_miss_is_told_about_ftol(factor, is_advised):
    right = mine(set1.no_intercept)
    answer = right | {"alpha": factor * right["alpha"]}
    points, remark = judges.mark(set1.no_intercept, ME, answer)
    assert points == 0
    assert ("ftol" in remark) == is_advised


def by_least_distance(X, y, groups):
    """Weights that sum to 1 in each group, from `minimize` with its defaults."""
    return minimize(
        lambda u: np.sum(((u * y) @ X) ** 2),
        np.full(len(y), len(groups) / len(y)),
        bounds=[(0, None)] * len(y),
        constraints={"type": "eq", "fun": lambda u: np.array(groups) @ u - 1},
    ).x


@pytest.mark.parametrize("student_id", IDS)
def test_1c_and_2d_by_minimising_the_distance(student_id):
    X, y = set1.far_from_origin(student_id)
    u = by_least_distance(X, y, [np.ones(len(y))])
    assert judges.mark(set1.no_line, student_id, {"u": u})[0] == set1.no_line.points
    X, y = set1.one_wrong_label(student_id)
    u = by_least_distance(X, y, [y > 0, y < 0])
    assert judges.mark(set1.overlap, student_id, {"u": u})[0] == set1.overlap.points


def test_1b_wrong():
    X, y = set1.near_origin(ME)
    ordinary = fit(X, y)
    assert_wrong(set1.no_intercept, "relative gap", w=ordinary.w, alpha=ordinary.alpha)
    assert_wrong(set1.no_intercept, "30 of the 30", w=-mine(set1.no_intercept)["w"])


def test_1c_wrong():
    X, y = set1.far_from_origin(ME)
    equations = np.vstack([X.T * y, np.ones(len(y))])
    signed = np.linalg.lstsq(equations, [0, 0, 1], rcond=None)[0]
    along_a_null_direction = signed + 50 * (mine(set1.no_line)["u"] - signed)
    assert_wrong(set1.no_line, "negative entry", u=along_a_null_direction)
    alpha = fit(X, y).alpha
    assert_wrong(set1.no_line, "has length", u=alpha / alpha.sum())
    assert_wrong(set1.no_line, "sum to 2", u=2 * mine(set1.no_line)["u"])


def test_2a_has_one_witness_and_rounding_is_not_another():
    marks = [
        judges.mark(set1.infeasible, ME, {"report": report, "point": point})
        for report in range(3)
        for point in range(set1.N)
    ]
    refusals = [remark for points, remark in marks if points == 0]
    assert len(refusals) == len(marks) - 1
    assert all("meets its constraint" in remark for remark in refusals)


def test_2b_takes_a_better_line_that_is_not_the_best():
    claim, best = report_of(set1.too_narrow), mine(set1.too_narrow)
    w, b = (claim.w + best["w"]) / 2, (claim.b + best["b"]) / 2
    assert_right(set1.too_narrow, w=w, b=b)


def test_2b_wrong():
    claim = report_of(set1.too_narrow)
    assert_wrong(set1.too_narrow, "1% larger", w=claim.w / 2, b=claim.b / 2)
    for other in [set1.infeasible, set1.optimal]:
        X, y, _, _ = report_of(other)
        best = fit(X, y)
        report = mine(other)["report"]
        assert_wrong(set1.too_narrow, "1% larger", report=report, w=best.w, b=best.b)


def test_2c_takes_different_optima():
    X, y, w, b = report_of(set1.optimal)
    on_edge = y * (X @ w + b) < 1 + 1e-9
    kkt = {
        "A_eq": np.vstack([X.T * y, y]),
        "b_eq": [*w, 0],
        "bounds": [(0, None if is_on else 0) for is_on in on_edge],
    }
    one_point = np.eye(len(y))[np.argmax(on_edge)]
    least, most = [linprog(sign * one_point, **kkt).x for sign in (1, -1)]
    assert np.abs(least - most).max() > 0.1 * most.sum()
    interior = by_clarabel(q_matrix(X, y), [y])
    for alpha in [least, most, interior, by_scikit_learn(X, y)[0]]:
        assert_right(set1.optimal, alpha=alpha)


@pytest.mark.parametrize(
    "other, words", [(set1.infeasible, "not feasible"), (set1.too_narrow, "gap is")]
)
def test_2c_cannot_certify_a_wrong_report(other, words):
    X, y, _, _ = report_of(other)
    report = mine(other)["report"]
    assert_wrong(set1.optimal, words, report=report, alpha=fit(X, y).alpha)


def test_2c_wants_the_equality_constraint():
    X, y, _, _ = report_of(set1.optimal)
    one_class = np.where(y > 0, mine(set1.optimal)["alpha"], 0)
    assert_wrong(set1.optimal, "alpha_i y_i should be 0", alpha=one_class)


def test_2d_takes_another_shared_point():
    X, y = set1.one_wrong_label(ME)
    first = mine(set1.overlap)["u"]
    equations = np.vstack([X.T * y, y > 0, y < 0])
    other = linprog(first, A_eq=equations, b_eq=[0, 0, 0, 0, 1, 1]).x
    assert np.abs(other - first).max() > 0.05
    assert_right(set1.overlap, u=other)


def test_2d_wrong():
    assert_wrong(set1.overlap, "sum to 0.5", u=mine(set1.overlap)["u"] / 2)
    assert_wrong(set1.overlap, "apart", u=np.full(30, 1 / 15))


def test_2e_wrong():
    right = mine(set1.relabel)
    assert_wrong(set1.relabel, "2 of the 30", point=(right["point"] + 1) % 30)
    assert_wrong(set1.relabel, "30 of the 30", w=-right["w"], b=-right["b"])


def test_3a_by_slsqp_and_by_scikit_learn():
    X, y = set1.slanted(ME)
    tables = [X * [s, 1] for s in set1.SCALES]
    assert_right(
        set1.units, alphas=[minimize_dual(q_matrix(T, y), y).x for T in tables]
    )
    alphas, margins = zip(*[by_scikit_learn(T, y) for T in tables])
    assert_right(set1.units, alphas=alphas, margins=margins)


def test_3a_wrong():
    X, y = set1.slanted(ME)
    tripled = 3 * mine(set1.units)["margins"]
    assert_wrong(set1.units, "out by 200%", margins=tripled)
    both = [fit(s * X, y) for s in set1.SCALES]
    margins, alphas = [m.margin for m in both], [m.alpha for m in both]
    assert_wrong(set1.units, "1 of the 5", earns=0.8, margins=margins, alphas=alphas)


def test_3a_says_whose_line_fails():
    X, y = set1.slanted(ME)
    alphas = [fit(s * X, y).alpha for s in set1.SCALES]
    assert_wrong(set1.units, "The line that alpha gives", earns=0.8, alphas=alphas)


def test_3c_by_clarabel():
    X, y = set1.slanted(ME)
    alpha = by_clarabel(q_matrix(X[:, 1:], y), [y, y * X[:, 0]])
    assert_right(set1.ceiling, alpha=alpha)


@pytest.mark.parametrize("s", [1, 10])
def test_3c_is_not_answered_by_a_finite_scale(s):
    X, y = set1.slanted(ME)
    model = fit(X * [s, 1], y)
    answer = {"w": model.w * [s, 1], "b": model.b, "alpha": model.alpha}
    assert_wrong(set1.ceiling, "times feature 1 should be 0", **answer)
