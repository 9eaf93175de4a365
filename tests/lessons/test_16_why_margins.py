"""Lesson 16's functions against independent answers, and its theorems and claims."""

from itertools import pairwise

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.svm import SVC

from helpers import fit, two_clouds
from tests.support.answers import said_to
from tests.support.editing import Session, run_as_far_as
from tests.support.lessons import run
from tests.support.sliders import caption_alone, stops

pytestmark = pytest.mark.quotes_lesson


each_seed = pytest.mark.parametrize("seed", range(5))


def separable_problem(seed):
    """Few points for their features, off the origin, so that some are missed."""
    rng = np.random.default_rng(seed)
    d = 2 + seed
    y = np.resize([-1.0, 1.0], 10)
    X = rng.normal(size=(10, d))
    X[:, 0] = y * rng.uniform(0.2, 1, 10)
    return X + rng.normal(size=d), y


@each_seed
def test_the_perceptron_takes_the_steps_that_the_proof_is_about(lesson, seed):
    X, y = separable_problem(seed)
    R = max(np.linalg.norm(x) for x in X)
    model = fit(X, y)
    best = np.append(model.w, model.b / R) * model.margin
    assert best @ best <= 2

    lines = [(np.zeros(X.shape[1]), 0.0), *lesson["perceptron"](X, y)]
    for k, ((w, b), (next_w, next_b)) in enumerate(pairwise(lines), start=1):
        i = next(i for i in range(len(y)) if y[i] * (w @ X[i] + b) <= 1e-9)
        assert next_w == pytest.approx(w + y[i] * X[i])
        assert next_b == pytest.approx(b + y[i] * R**2, abs=1e-9)
        u = np.append(next_w, next_b / R)
        assert best @ u >= k * model.margin * (1 - 1e-9)
        assert u @ u <= 2 * k * R**2 * (1 + 1e-9)
    assert np.all(y * (X @ next_w + next_b) > 0)
    assert k <= lesson["mistake_bound"](X, y)
    assert lesson["mistake_bound"](X, y) == pytest.approx(4 * R**2 * model.w @ model.w)


@each_seed
def test_the_true_error_is_the_share_of_new_points_that_are_wrong(lesson, seed):
    rng = np.random.default_rng(seed)
    w, shift = rng.normal(size=(2, 2))
    b = rng.normal()
    X, y = two_clouds(100_000, 1 + seed, seed)
    counted = np.mean(np.sign((X + shift) @ w + b) != y)
    exact = lesson["true_error"](w, b, shift, 1 + seed)
    assert exact == pytest.approx(counted, abs=0.004)


def test_the_loo_mistakes_are_scikit_learns_and_each_has_a_large_multiplier(lesson):
    total = 0
    for X, y in map(separable_problem, range(5)):
        rival = SVC(kernel="linear", C=1e6, tol=1e-8)
        predicted = cross_val_predict(rival, X, y, cv=LeaveOneOut())
        missed = [i for i in range(len(y)) if lesson["is_loo_mistake"](i, X, y)]
        assert missed == np.flatnonzero(predicted != y).tolist()
        model = fit(X, y)
        R = lesson["radius"](X - X.mean(axis=0))
        assert np.all(model.alpha[missed] >= 1 / (2 * R) ** 2)
        assert model.alpha.sum() == pytest.approx(1 / model.margin**2)
        total += len(missed)
    assert total >= 5


@pytest.mark.parametrize("d", [2, 8, 128])
def test_the_sphere_has_its_radius_and_margin_and_fills_its_dimensions(lesson, d):
    X, y = lesson["on_sphere"](2000, d, 3, 0.2, np.random.default_rng(d))
    assert np.linalg.norm(X, axis=1) == pytest.approx(3)
    assert 0.2 <= np.min(y * X[:, 0]) < 0.201
    sizes = np.linalg.svd(X[:, 1:], compute_uv=False)
    assert sizes.min() > sizes.max() / 2


def test_the_error_follows_the_ratio_and_not_the_number_of_features(lesson):
    assert max(lesson["fixed_radius"]) < 0.02
    assert min(lesson["growing_radius"][3:]) > 0.45
    assert np.all(np.diff(lesson["among_many"]) > 0)
    assert lesson["among_many"][-1] > 0.45
    assert max(lesson["among_two"]) == 0


def test_on_centred_clouds_two_updates_put_the_line_through_the_origin(lesson):
    short = [each for each in lesson["centred_experiments"] if each.updates == 2]
    assert len(short) >= 0.95 * len(lesson["centred_experiments"])
    assert all(each.perceptron.b == 0 for each in short)


@pytest.mark.parametrize(
    ("is_mistake", "verdict"),
    [
        ("label * (w @ x + b) <= 0", "Correct"),
        ("np.sign(w @ x + b) != label", "Correct"),
        ("label * (w @ x + b) < 0 or not w.any()", "Not yet"),
        ("label * (w @ x + b) < 1", "no margin"),
    ],
)
def test_a_mistake_is_a_point_on_the_line_or_beyond_it(is_mistake, verdict):
    answer = f"(w + label * x, b + label * R**2) if {is_mistake} else (w, b)"
    assert verdict in said_to("16.learn", answer)


def test_a_points_own_length_is_not_the_radius():
    answer = "(X @ X.T + np.diag(X @ X.T)) @ (counts * y)"
    assert "own length" in said_to("16.decision_values", answer)


def test_an_update_can_add_mistakes(lesson):
    X, y = lesson["X"], lesson["y"]
    mistakes = [np.sum(y * (X @ w + b) <= 0) for w, b in lesson["path"]]
    assert np.diff(mistakes).max() > 0
    (explorer,) = run("16").explorers
    assert caption_alone(explorer, update=9) == (
        "Update 9 of 9. Mistakes left: 0. The nearest point is 0.41 from the line; "
        "the SVM's margin is 1.58."
    )


def test_the_slider_reaches_the_end_of_a_long_run():
    session, output = run_as_far_as("16", "Explorer(", spread=1.25, n_per_class=30)
    explorer = output.explorer
    steps = stops(explorer.sliders["update"])
    assert len(steps) < len(session.namespace["path"])
    assert "Mistakes left: 0." in caption_alone(explorer, update=steps[-1])


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"n_per_class": 1}, "n_per_class a whole number from 2 "),
        ({"spread": 0}, "Make spread .*, not 0"),
        ({"spread": 9, "n_per_class": 30}, "Lower spread"),
    ],
)
def test_settings_that_cannot_work_are_explained(settings, advice):
    with pytest.raises(ValueError, match=advice):
        Session("16", **settings).run_all()


def test_the_example_by_hand(lesson):
    X, y = lesson["two_points"], lesson["two_labels"]
    lines = [[*w, b] for w, b in lesson["perceptron"](X, y)]
    assert lines == [[2, 0, 4], [2, -1, 0]]
    assert lesson["mistake_bound"](X, y) == pytest.approx(12.8)
