"""Lesson 22's prose says what its comparison, its formulas and its figures show."""

import re
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats
from sklearn.kernel_approximation import RBFSampler

from helpers.kernels import Kernel
from helpers.plots import new_figure
from helpers.settings import Unusable
from tests.support.editing import Session
from tests.support.lessons import run
from tests.support.sliders import caption_alone

pytestmark = pytest.mark.quotes_lesson


TREES = ["forest", "boosting"]


@pytest.fixture
def lesson(lesson):
    return SimpleNamespace(**lesson, results=lesson["on_balls"] | lesson["on_others"])


def means(lesson, table):
    return {method: np.mean(errors) for method, errors in lesson.results[table].items()}


def test_every_method_has_four_different_candidates_and_five_repetitions(lesson):
    for candidates in lesson.all_candidates(6).values():
        assert len({repr(model.get_params()) for model in candidates}) == 4
    counts = [len(h) for table in lesson.results.values() for h in table.values()]
    assert counts == [5] * 30


def test_the_choice_of_a_candidate_never_sees_the_test_rows(lesson):
    X, y = lesson.data_sets(0)["ball"]
    flipped = np.append(y[:500], ~y[500:])
    errors = [
        lesson.held_out_error(lesson.all_candidates(6)["SVM"], X, labels)
        for labels in (y, flipped)
    ]
    assert sum(errors) == pytest.approx(1)


def test_a_bar_reaches_2_78_standard_errors(lesson):
    _, ax = new_figure()
    lesson.draw_table(ax, "table", {"SVM": [0.1, 0.1, 0.2, 0.3, 0.3]})
    (low, _), (high, _) = ax.collections[0].get_segments()[0]
    reach = 2.78 * 10 / np.sqrt(5)
    assert (low, high) == pytest.approx((20 - reach, 20 + reach), abs=0.02)


def test_the_svm_wins_on_the_ball_where_a_hyperplane_guesses(lesson):
    mean = means(lesson, "ball")
    assert min(mean, key=mean.get) == "SVM"
    assert mean["logistic"] == pytest.approx(0.5, abs=0.04)
    assert stats.chi2.cdf(5.35, 6) == pytest.approx(0.5, abs=0.001)


def test_on_the_digits_it_is_level_with_the_network_and_ahead_of_the_trees(lesson):
    mean = means(lesson, "digits")
    assert mean["SVM"] == pytest.approx(mean["network"], abs=0.006)
    assert all(mean["SVM"] < mean[trees] for trees in TREES)


@pytest.mark.parametrize("table", ["ball + noise", "ball, skewed", "thresholds"])
@pytest.mark.parametrize("trees", TREES)
def test_trees_beat_it_in_every_repetition(lesson, table, trees):
    errors = lesson.results[table]
    assert np.all(np.less(errors[trees], errors["SVM"]))


def test_a_rotation_hurts_the_trees_and_not_the_svm(lesson):
    before, after = means(lesson, "thresholds"), means(lesson, "thresholds, rotated")
    assert after["SVM"] == pytest.approx(before["SVM"], abs=0.01)
    assert all(after[trees] > after["SVM"] for trees in TREES)
    assert min(after, key=after.get) == "network"


def test_fourier_features_have_the_kernel_as_their_mean(lesson):
    points = np.random.default_rng(1).normal(size=(8, 3))
    m = 40_000
    Phi = lesson.fourier(points, lesson.frequencies(m, 3, 0.3, 0))
    K = Kernel("rbf", 0.3)(points, points)
    assert Phi @ Phi.T == pytest.approx(K, abs=4 / np.sqrt(m))


def test_rbf_sampler_has_our_mean_but_not_the_variance_of_exercise_4(lesson):
    points = np.array([[0.0, 0.0], [0.6, 0.8]])
    K = np.exp(-0.3)
    m = 200_000
    first, second = lesson.fourier(points, lesson.frequencies(m, 2, 0.3, 0))
    ours = m * (first * second).reshape(2, m).sum(axis=0)
    sampler = RBFSampler(gamma=0.3, n_components=m, random_state=0)
    theirs = m * sampler.fit_transform(points).prod(axis=0)
    assert [ours.mean(), theirs.mean()] == pytest.approx([K, K], abs=0.01)
    assert ours.var() == pytest.approx((1 - K**2) ** 2 / 2, abs=0.01)
    assert theirs.var() == pytest.approx(ours.var() + 1 / 2, abs=0.01)


def test_the_worked_examples(lesson):
    deviation = np.std([1, 2, 3, 1000])
    assert (round(deviation), round(1 / deviation, 3)) == (432, 0.002)
    points = np.sqrt(-np.log([[0.9], [0.8]]))
    first, second = lesson.nystrom(points, np.zeros((1, 1)), Kernel("rbf", 1))
    assert first @ second == pytest.approx(0.72)


def test_nystrom_is_exact_beside_a_landmark_even_if_two_coincide(lesson):
    points = np.random.default_rng(1).normal(size=(8, 3))
    kernel = Kernel("rbf", 0.3)
    Phi = lesson.nystrom(points, points[[0, 1, 2, 2]], kernel)
    assert Phi[:3] @ Phi.T == pytest.approx(kernel(points[:3], points), abs=1e-6)


def test_nystrom_closes_in_faster_and_nearly_matches_the_exact_kernel(lesson):
    for attempt in range(3):
        falls = []
        for method in (lesson.by_fourier, lesson.by_nystrom):
            few, many = (lesson.kernel_error(method(n, attempt)) for n in (16, 256))
            falls.append(few / many)
        assert 1 < falls[0] < falls[1]
        wrong = lesson.percent_wrong(lesson.by_nystrom(256, attempt))
        assert wrong == pytest.approx(lesson.exactly, abs=1)


def test_64_features_agree_with_the_kernel_on_nearly_every_point():
    (explorer,) = run("22").explorers

    def agreement(features):
        return int(re.search(r"(\d+)%", caption_alone(explorer, features=features))[1])

    assert agreement(2) < 90
    assert min(map(agreement, [64, 128, 256, 512])) >= 97


@pytest.mark.one_python
@pytest.mark.parametrize(
    "settings",
    [
        {"gamma": 1e-3, "C": 1e4},
        {"gamma": 1e3, "C": 1e-6},
        {"spread": 0, "C": 1e4},
        {"spread": 100},
    ],
)
def test_the_ends_of_the_settings_give_no_error(settings):
    Session("22", n_per_class=10, **settings).run_all(leave_out="race")


def test_too_many_points_are_refused_by_name():
    with pytest.raises(Unusable, match="n_per_class"):
        Session("22", n_per_class=5000).run_all()
