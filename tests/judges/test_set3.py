"""Homework 3: every right answer earns its marks, and wrong ones are told why not."""

from functools import cache

import numpy as np
import pytest
from questions import set3
from scipy.optimize import linprog, minimize
from sklearn.metrics import roc_auc_score, roc_curve
from sklearn.svm import SVC

from helpers import fit
from svm_course import judges
from tests.support.homework import full_marks, marked, solved

IDS = ["ada", "s1234567", 20260042, "Zoë Ng", "李明", "a.b@example.org", "0", "x" * 80]
IDS += ["AB-12/345", "o'brien", "007", "Иван"]
ME = IDS[0]
QUESTIONS = {question.name[-2:]: question for question in set3.QUESTIONS}
CLAIMS = ["2b", "2c", "2d"]
each_part = pytest.mark.parametrize("part", QUESTIONS)


@cache
def workings(student_id, **slips):
    """The variables that the reference solution leaves. No figure is drawn."""
    namespace = {}
    for cell in solved(3, student_id, **slips).cells:
        if cell.cell_type == "code" and "nbgrader" not in cell.metadata:
            exec(cell.source.partition("\nfigure, ")[0], namespace)
    return namespace


def answer_to(part, student_id=ME, **slips):
    variables = workings(student_id, **slips)
    return {name: variables[name + part] for name in QUESTIONS[part].forms}


def mark(part, student_id=ME, **changes):
    """Mark the reference answer, with some of it replaced."""
    return judges.mark(
        QUESTIONS[part], student_id, answer_to(part, student_id) | changes
    )


def assert_earns_all(part, student_id=ME, **changes):
    points, remark = mark(part, student_id, **changes)
    assert points == QUESTIONS[part].points, remark


def assert_earns_nothing(part, words, **changes):
    points, remark = mark(part, **changes)
    assert points == 0
    assert words in remark


def claim_that_is(verdict, student_id=ME):
    """The first such claim's part, and its lambda."""
    for part, lam in zip(CLAIMS, set3.claims(student_id)[-1]):
        if answer_to(part, student_id)["verdict"] == verdict:
            return part, lam
    raise AssertionError(f"{student_id} has no claim that is {verdict}")


def test_the_solved_notebook_earns_full_marks():
    assert marked(solved(3, ME))[0] == full_marks(3)


@pytest.mark.parametrize("student_id", IDS)
def test_the_solution_earns_full_marks_for_any_id(student_id):
    answers = {part: mark(part, student_id)[0] for part in QUESTIONS}
    assert {f"set3_{part}": answers[part] for part in answers} == full_marks(3)
    verdicts = {answer_to(part, student_id)["verdict"] for part in CLAIMS}
    assert verdicts == {"best", "beaten"}


def test_no_claim_has_the_same_verdict_for_everyone():
    for part in CLAIMS:
        assert len({answer_to(part, student)["verdict"] for student in IDS}) == 2


@each_part
def test_another_students_answer_earns_nothing(part):
    for other in IDS[1:]:
        assert mark(part, **answer_to(part, other))[0] == 0


@each_part
@pytest.mark.parametrize("factor", [1e40, -1e40, 3])
def test_scaled_answers_earn_nothing(part, factor):
    spoilt = {
        name: factor * np.array(value)
        for name, value in answer_to(part).items()
        if name != "verdict"
    }
    assert mark(part, **spoilt)[0] == 0


# Problem 1


def squared_distances(X, centre):
    return np.sum((X - centre) ** 2, axis=1)


@pytest.mark.parametrize("student_id", IDS)
def test_the_primal_route_that_the_question_offers_works(student_id):
    X, C = set3.with_strays(student_id)

    def room(z):
        return z[2] - squared_distances(X[:40], z[:2])

    def soft_room(z):
        return np.append(z[2] + z[3:] - squared_distances(X, z[:2]), z[3:])

    def solve(P, size, g):
        settings = {
            "constraints": {"type": "ineq", "fun": g},
            "options": {"ftol": 1e-9},
        }
        return minimize(P, np.zeros(size), method="SLSQP", **settings)

    hard = solve(lambda z: z[2], 3, room)
    assert_earns_all("1b", student_id, centre=hard.x[:2], alpha=hard.multipliers)
    soft = solve(lambda z: z[2] + C * z[3:].sum(), 46, soft_room)
    ball = {"centre": soft.x[:2], "s": soft.x[2], "alpha": soft.multipliers[:43]}
    assert_earns_all("1c", student_id, **ball)


@pytest.mark.parametrize("student_id", IDS)
def test_the_plainest_dual_works_from_a_feasible_start(student_id):
    X, _ = set3.two_classes(student_id)
    alpha = minimize(
        lambda a: np.sum((a @ X) ** 2) - a @ np.sum(X**2, axis=1),
        x0=np.full(40, 1 / 40),
        bounds=[(0, None)] * 40,
        constraints={"type": "eq", "fun": lambda a: a.sum() - 1},
    ).x
    assert_earns_all("1b", student_id, centre=alpha @ X, alpha=alpha)


@pytest.mark.parametrize(("part", "points"), [("1b", "X1"), ("1c", "X1c")])
def test_wrong_balls(part, points):
    X = workings(ME)[points]
    even = np.full(len(X), 1 / len(X))
    assert_earns_nothing(part, "slackness", centre=X.mean(axis=0), alpha=even)
    assert_earns_nothing(part, "equality", alpha=answer_to(part)["alpha"] / 2)
    assert_earns_nothing(part, "negative", alpha=-answer_to(part)["alpha"])


def test_the_right_centre_needs_multipliers_that_balance():
    distances = squared_distances(workings(ME)["X1"], answer_to("1b")["centre"])
    furthest_alone = np.eye(40)[distances.argmax()]
    assert_earns_nothing("1b", "lowest at another centre", alpha=furthest_alone)


def test_the_soft_ball_needs_its_ceiling_and_a_squared_radius():
    no_ceiling = answer_to("1c", set3_1c_answer=("(X1c, C1)", "(X1c, None)"))
    assert_earns_nothing("1c", "ceiling", **no_ceiling)
    assert_earns_nothing("1c", "slackness", s=np.sqrt(answer_to("1c")["s"]))


# Problem 2


def allowed_pulls(m):
    """The least and the greatest pull of each point."""
    return 1.0 * (m < 1) + (m < 0), 1.0 * (m <= 1) + (m <= 0)


@pytest.mark.parametrize("student_id", IDS)
def test_two_different_sets_of_pulls_both_certify(student_id):
    X, y, w, _, _ = set3.claims(student_id)
    part, lam = claim_that_is("best", student_id)
    bounds = np.column_stack(allowed_pulls(workings(student_id)["m2"]))
    balance = {"A_eq": np.vstack([X.T * y, y]), "b_eq": np.append(40 * lam * w, 0)}
    tilt = np.arange(40)
    one, other = (linprog(c, bounds=bounds, **balance).x for c in (tilt, -tilt))
    assert np.abs(one - other).max() > 0.1
    assert_earns_all(part, student_id, witness=one)
    assert_earns_all(part, student_id, witness=other)


@pytest.mark.parametrize("student_id", IDS)
def test_the_hint_settles_every_claim(student_id):
    X, y, w, b, lambdas = set3.claims(student_id)
    least, most = allowed_pulls(workings(student_id)["m2"])

    def imbalance(p, lam):
        return np.sum((lam * w - (p * y) @ X / 40) ** 2) + np.mean(p * y) ** 2

    def J(line, lam):
        m = y * (X @ line[:2] + line[2])
        losses = np.max([0 * m, 1 - m, 1 - 2 * m], axis=0)
        return losses.mean() + lam * line[:2] @ line[:2] / 2

    for part, lam in zip(CLAIMS, lambdas):
        settings = {"bounds": list(zip(least, most)), "options": {"ftol": 1e-14}}
        found = minimize(imbalance, least, (lam,), method="SLSQP", **settings)
        if found.fun < 1e-8:
            assert_earns_all(part, student_id, verdict="best", witness=found.x)
        else:
            nearby = minimize(J, [*w, b], (lam,), method="Nelder-Mead").x
            assert_earns_all(part, student_id, verdict="beaten", witness=nearby)


def test_a_forbidden_pull_is_named_by_its_row():
    part, _ = claim_that_is("best")
    row = workings(ME)["m2"].argmax()
    pulls = answer_to(part)["witness"].copy()
    pulls[row] = 0.5
    assert_earns_nothing(part, f"X2[{row}], at m = ", witness=pulls)


def test_wrong_certificates():
    part, _ = claim_that_is("best")
    m = workings(ME)["m2"]
    least, _ = allowed_pulls(m)
    lopsided = least + ((m == 1) & (workings(ME)["y2"] > 0))
    assert_earns_nothing(part, "cannot have the pull", witness=1.0 * (m < 1))
    assert_earns_nothing(part, "balance in w", witness=least)
    assert_earns_nothing(part, "balance in b", witness=lopsided)
    false_part, _ = claim_that_is("beaten")
    assert_earns_nothing(false_part, "balance in w", **answer_to(part))


@pytest.mark.parametrize("part", CLAIMS)
def test_wrong_refutations(part):
    _, _, w, b, _ = set3.claims(ME)
    for line in ([*w, b], [b, *w]):
        assert_earns_nothing(part, "Not refuted", verdict="beaten", witness=line)


def test_a_true_claim_is_not_refuted_by_the_plain_hinge():
    X, y, *_ = set3.claims(ME)
    part, lam = claim_that_is("best")
    model = fit(X, y, C=1 / (40 * lam))
    line = [*model.w, model.b]
    assert_earns_nothing(part, "Not refuted", verdict="beaten", witness=line)


def test_a_witness_must_fit_its_verdict():
    assert_earns_nothing(claim_that_is("best")[0], "does not fit", verdict="beaten")
    assert_earns_nothing(claim_that_is("beaten")[0], "does not fit", verdict="best")
    assert_earns_nothing("2b", "40 pulls, or the 3 numbers", witness=[1, 2])
    assert_earns_nothing("2b", "nan", witness=[1, 2, np.nan])


# Problem 3


@pytest.mark.parametrize("student_id", IDS)
def test_scikit_learn_earns_the_marks(student_id):
    X, y, X_held, y_held = set3.torn_digits(student_id)

    def auc(kernel, weight):
        model = SVC(kernel=kernel, gamma=0.5, class_weight={1: weight}, tol=1e-6)
        return roc_auc_score(y_held, model.fit(X, y).decision_function(X_held))

    aucs = [[auc(kernel, 1), auc(kernel, 19)] for kernel in ("linear", "rbf")]
    assert_earns_all("3a", student_id, aucs=aucs)

    rate, recall, cuts = roc_curve(y_held, set3.reader_scores(student_id))
    totals = 760 * rate + np.outer([2, 10, 40], 40 * (1 - recall))
    thresholds = cuts.clip(max=101)[totals.argmin(axis=1)] - 0.5
    assert_earns_all("3b", student_id, thresholds=thresholds, costs=totals.min(axis=1))


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (("model.decision_function", "model.predict"), "linear at weight 1,"),
        (("{1: weight}", "{-1: weight}"), "linear at weight 19"),
        (("gamma=0.5", "gamma=5"), "0.002: rbf at weight 1"),
    ],
)
def test_wrong_aucs(slip, words):
    assert_earns_nothing("3a", words, **answer_to("3a", set3_3a_answer=slip))


def test_wrong_thresholds():
    right = answer_to("3b")
    points, remark = mark("3b", thresholds=[*right["thresholds"][:2], 100])
    assert points == 0
    excess = 40 * 40 - right["costs"][2]  # at 100, all 40 urgent forms are missed
    assert remark.endswith(f"40, another threshold is cheaper by {excess}.")
    assert_earns_nothing("3b", "but not its cost", costs=np.array(right["costs"]) / 800)


def test_a_threshold_must_be_charged_on_images_that_it_never_saw():
    assert_earns_nothing("3c", "too low", costs=answer_to("3b")["costs"])
    on_its_own_batch = answer_to("3c", set3_3c_answer=("~seen", "seen"))
    assert_earns_nothing("3c", "too low", **on_its_own_batch)
