"""Lesson 08: what it says of the hulls is true of the learner's points."""

import pytest

from helpers import fit, two_clouds
from tests.support.editing import frame, quick_run
from tests.support.lessons import caption_at

pytestmark = pytest.mark.one_python


def test_it_shows_a_closest_point_part_way_along_a_side():
    session, words, _ = quick_run("08", n_per_class=3)
    X, y = session.namespace["ten_points"]()
    p, q = session.namespace["closest_points"](X, y)
    assert p == pytest.approx(0.75 * X[5] + 0.25 * X[6], abs=1e-4)
    assert q == pytest.approx(X[0], abs=1e-4)
    assert "$u$ = 1 | $u$ = 0.75 | $u$ = 0.25" in words


def test_it_says_when_there_is_no_overlap():
    _, words, _ = quick_run("08", seed=27, n_per_class=2)
    assert "These clouds do not overlap" in words
    assert "do not touch at any spread up to 5" in words
    assert ", D is unbounded." not in words


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_it_finds_the_spread_at_which_the_hulls_touch(seed):
    session, words, explorer = quick_run("08", seed=seed, n_per_class=15)
    touching = session.namespace["touching_spread"]()
    assert fit(*two_clouds(15, 0.999 * touching, seed)).margin < 0.01
    assert "The hulls overlap" in frame(explorer, spread=1.001 * touching).words
    assert explorer.sliders["spread"].max > touching
    assert words.count(", D is unbounded.") == 1


@pytest.mark.quotes_lesson
def test_the_sliders_show_what_the_prose_says():
    assert "apart" in caption_at("08", spread=1.33)
