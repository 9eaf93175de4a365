"""Lesson 12: its figures, a learner's own points, and an infinite C."""

import numpy as np
import pytest

from helpers import two_clouds
from tests.support.editing import frame
from tests.support.lessons import caption_at
from tests.support.own_points import Infinity, typed, with_data

pytestmark = pytest.mark.one_python


def test_own_points_are_tested_on_a_quarter_of_themselves():
    X, y = two_clouds(20, spread=0.5, seed=2)
    session, _, explorer = with_data("12", typed(X, -y))
    problem = session.namespace["problem"]
    assert len(problem.y_test) == 10
    rejoined = np.vstack([problem.X, problem.X_test])
    assert sorted(rejoined.tolist()) == sorted(X.tolist())
    assert "test accuracy 100%" in frame(explorer).words
    assert "test set" in frame(explorer).words
    view = explorer.figure.axes[0].viewLim
    assert all(view.contains(*point) for point in X)


def test_fit_refuses_tanh_and_takes_the_rbf_function():
    _, text, _ = with_data("12", n_per_class=10)
    assert "RBF passes" in text
    assert "Refused: kernel 'tanh' is not positive semidefinite" in text


def test_a_small_class_loses_no_point_to_the_test():
    X, y = two_clouds(7, spread=0.5, seed=2)
    session, text, _ = with_data("12", typed(X, -y))
    assert len(session.namespace["problem"].y) == 14
    assert "there is no test set" in text


def test_the_bumps_that_are_drawn_add_up_to_the_decision_function(lesson):
    model = lesson["row_model"]
    assert lesson["total"] == pytest.approx(model.decision_function(lesson["line"]))
    assert len(model.support) < len(lesson["row"])


def test_an_infinite_c_on_overlapping_moons_says_which_kernel_fails():
    _, text, explorer = with_data("12", C=Infinity())
    assert "polynomial: No hard margin" in text and "RBF: No hard margin" not in text
    assert "RBF passes" in text
    assert "C = 1     Training accuracy 93%" in text
    assert "C = inf   Training accuracy 100%" in text
    assert explorer.sliders["C"].value == pytest.approx(1e4)


def test_an_infinite_c_on_separable_moons_is_solved_with_both_kernels():
    _, text, _ = with_data("12", C=Infinity(), spread=0.05)
    assert text.count("train and fit agree") == 2


def test_an_infinite_c_is_explained_when_equal_points_have_different_labels():
    lines = typed([[0, 0], [0, 0], [1, 1], [2, 0]], list("abab"))
    _, text, _ = with_data("12", lines, C=Infinity())
    assert "polynomial: No hard margin" in text and "RBF: No hard margin" in text
    assert "two equal points have different labels" in text


@pytest.mark.quotes_lesson
def test_the_five_training_sets_show_bias_and_then_variance(lesson):
    accuracy, disagreement = np.transpose(lesson["repeats"])
    assert accuracy[1] > max(accuracy[0], accuracy[2]) + 0.03
    assert disagreement[2] > 2 * max(disagreement[:2])


@pytest.mark.quotes_lesson
@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"gamma": 10, "C": 10000.0}, "Training accuracy 100%, test accuracy 8"),
        ({"lift": 0, "turn": 0}, "no plane separates"),
        ({"lift": 1, "turn": 90}, "every disc lies below"),
    ],
)
def test_the_sliders_show_what_the_prose_says(values, expected):
    assert expected in caption_at("12", **values)
