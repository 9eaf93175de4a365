"""Lesson 18's functions against independent answers, and the claims of its prose."""

import numpy as np
import pytest
from checks import check, lesson18
from scipy.optimize import linprog
from scipy.special import expit
from scipy.stats import norm
from sklearn.calibration import CalibratedClassifierCV
from sklearn.frozen import FrozenEstimator
from sklearn.metrics import precision_recall_curve, roc_auc_score, roc_curve
from sklearn.svm import SVC

from helpers import fit
from helpers.own_points import Unusable
from tests.support.editing import Session
from tests.support.lessons import run
from tests.support.sliders import caption_alone

pytestmark = pytest.mark.quotes_lesson


def sample(lesson, seed, n=80, rare_share=0.15, spread=1.0):
    return lesson["payments"](n, rare_share, spread, np.random.default_rng(seed))


@pytest.mark.parametrize("decimals", [8, 1, 0, -2])  # from no ties to all tied
def test_the_curves_are_scikit_learns(lesson, decimals):
    X, y = sample(lesson, seed=0)
    scores = X.sum(axis=1).round(decimals)
    found, alarms = lesson["sweep"](scores, y)
    rate, recall, _ = roc_curve(y, scores, drop_intermediate=False)
    assert found / found[-1] == pytest.approx(recall)
    assert alarms / alarms[-1] == pytest.approx(rate)
    assert lesson["auc"](scores, y) == pytest.approx(roc_auc_score(y, scores))

    precisions, recalls, _ = precision_recall_curve(y, scores)
    for wanted in (0.2, 0.5, 1.0):
        first = precisions[recalls >= wanted][-1]
        assert lesson["precision_at"](wanted, scores, y) == pytest.approx(first)


@pytest.mark.parametrize("seed", range(4))
def test_the_weighted_dual_is_solved_and_only_its_answer_is_proved(lesson, seed):
    X, y = sample(lesson, seed)
    weight = 3.5 + seed
    bounds = np.where(y > 0, 0.5 * weight, 0.5)
    alpha = lesson["solve_weighted"](X, y, bounds)
    theirs = SVC(C=0.5, kernel="linear", class_weight={1: weight}, tol=1e-9).fit(X, y)
    assert (alpha * y) @ X == pytest.approx(theirs.coef_[0], abs=1e-4)

    judge = lesson["judge"]
    assert judge(alpha, X, y, bounds).endswith("proved to within 0.01%")
    assert judge(0.99 * alpha, X, y, bounds).endswith("not proved")
    # Each of these has D above P, so only its infeasibility gives it away.
    assert judge(alpha, X, y, bounds / 2).endswith("not proved")
    assert judge(np.ones(len(y)), 0 * X, y, np.ones(len(y))).endswith("not proved")


def test_w_is_zero_just_when_the_mean_fraud_is_an_honest_average(lesson):
    outcomes = set()
    for seed in range(12):
        X, y = sample(lesson, seed, n=200, rare_share=0.05)
        honest = X[y < 0]
        shares = linprog(
            np.zeros(len(honest)),
            A_eq=np.vstack([honest.T, np.ones(len(honest))]),
            b_eq=[*X[y > 0].mean(axis=0), 1],
            bounds=(0, 1 / np.sum(y > 0)),
        )
        outcomes.add(shares.success)
        for C in (0.01, 100):
            assert np.isinf(fit(X, y, C=C).margin) == shares.success
    assert outcomes == {True, False}


@pytest.mark.parametrize("spread", [0.1, 1.0, 3.0])
@pytest.mark.parametrize("scale", [1e-5, 1.0, 1e3])
def test_platt_scaling_is_scikit_learns_at_any_scale(lesson, spread, scale):
    X, y = sample(lesson, seed=1, n=300, spread=spread)
    model = SVC(kernel="linear", class_weight="balanced").fit(X, y)
    theirs = CalibratedClassifierCV(FrozenEstimator(model)).fit(X, y)
    scores = scale * model.decision_function(X) - 1
    ours = lesson["platt"](scores, y)(scores)
    assert ours == pytest.approx(theirs.predict_proba(X)[:, 1], abs=1e-3)


def test_only_platts_chances_lie_within_luck_of_the_diagonal(lesson):
    def is_within_luck(p):
        forecast, observed, sizes = lesson["reliability"](p, lesson["y_test"])
        luck = 2 * np.sqrt(forecast * (1 - forecast) / sizes)
        return abs(observed - forecast) <= luck

    assert is_within_luck(lesson["p_test"]).all()
    assert not is_within_luck(expit(lesson["test_values"])).any()


def test_the_clouds_suit_platt_scaling_of_a_linear_score_only(lesson):
    model = lesson["weighted"]
    scores = lesson["test_values"]
    deviation = lesson["spread"] * np.linalg.norm(model.w)
    honest = 0.97 * norm.pdf(scores, model.b, deviation)
    fraud = 0.03 * norm.pdf(scores, 1.2 * model.w.sum() + model.b, deviation)
    assert lesson["p_test"] == pytest.approx(fraud / (fraud + honest), abs=0.05)

    score_of = lesson["train"](kernel="rbf", gamma=lesson["gamma"]).decision_function
    probability = lesson["platt"](score_of(lesson["X_val"]), lesson["y_val"])
    chance = probability(score_of(lesson["X_test"]))
    forecast, observed, _ = lesson["reliability"](chance, lesson["y_test"])
    assert abs(observed - forecast).max() > 0.3


def pairs_with_label_zero(scores, y):
    lead = scores[y == 1][:, None] - scores[y == 0]
    return np.heaviside(lead, 0.5).mean()


def upper_bound_without_c(alpha, X, y, C, weight):
    free = (alpha > 0) & (alpha < np.where(y > 0, weight, C))
    return np.mean((y - X @ ((alpha * y) @ X))[free])


def upper_bound_by_if(alpha, X, y, C, weight):
    return weight * C if y > 0 else C


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (lesson18.auc_by_pairs, pairs_with_label_zero, "never 0"),
        (lesson18.intercept, upper_bound_without_c, "and not weight * C"),
        (lesson18.intercept, upper_bound_by_if, "np.where"),
    ],
)
def test_a_natural_slip_gets_its_advice(exercise, answer, advice, capsys):
    check(exercise, answer)
    assert advice in capsys.readouterr().out


@pytest.mark.parametrize(
    ("slider", "value", "words"),
    [
        ("weight", 4, "precision undefined. Here w = 0."),
        ("weight", 8, "recall 45.0%"),
        ("weight", 32, "accuracy 77.1%, recall 82.7%, precision 10.0%"),
        ("weight", 128, "recall 97.0%"),
        ("weight", 256, "recall 100.0%, precision 3.0%. Here w = 0."),
        ("threshold", 4.5, "precision undefined"),
        ("threshold", 2, "recall 22.7%, precision 42.0%"),
        ("threshold", 0.25, "227 of 300. False positives: 1713, a rate of 17.7%"),
        ("threshold", -6, "recall 100.0%, precision 3.0%"),
    ],
)
def test_the_sliders_show_what_the_prose_promises(slider, value, words):
    (explorer,) = [e for e in run("18").explorers if slider in e.sliders]
    assert words in caption_alone(explorer, **{slider: value})


def test_scores_that_all_tie_are_explained_and_get_the_baselines_chance():
    session = Session("18", rare_weight=1.0)
    outputs = session.run_all().values()
    _, thresholds = [output for output in outputs if output.explorer]
    assert all("values are equal" in frame.words for frame in thresholds.pictures)
    assert session.namespace["p_test"] == pytest.approx(0.03, abs=1e-3)


def test_too_few_points_are_refused_by_name():
    with pytest.raises(Unusable, match="n_points"):
        Session("18", n_points=3).run_all()


def test_the_small_cases_by_hand(lesson):
    model = fit([[0], [2], [1]], [-1, -1, 1], C=3)
    assert model.alpha == pytest.approx([1.5, 1.5, 3])
    assert [*model.w, model.b] == pytest.approx([0, -1])

    values = np.array([3, 1, 2, 0, -1])
    y = np.array([1, 1, -1, -1, -1])
    true_positives, false_positives = lesson["sweep"](values, y)
    assert true_positives.tolist() == [0, 1, 1, 2, 2, 2]
    assert false_positives.tolist() == [0, 0, 1, 1, 2, 3]
    assert lesson["auc"](values, y) == pytest.approx(5 / 6)


REASONS = {
    "rare_share": ["does use the features", "rare_weight near 1.", "flags them all"],
    "spread": ["overlap heavily", "the last rule flags nothing"],
    "miss_cost": ["the same rule"],
    "seed": [],
}


@pytest.mark.parametrize(
    ("name", "value"),
    [("rare_share", 0.5), ("spread", 5), ("miss_cost", 1), ("seed", 0)],
)
def test_an_unusual_result_gets_its_own_reason_and_no_other(name, value):
    outputs = Session("18", **{name: value}).run_all().values()
    printed = "".join(output.text for output in outputs)
    said = [reason for each in REASONS.values() for reason in each if reason in printed]
    assert said == REASONS[name]
