"""Lesson 10: its active set, by hand and on more data than it shows."""

import re

import numpy as np
import pytest

from helpers import fit, two_clouds
from tests.support.editing import Session, words_of

pytestmark = pytest.mark.one_python


@pytest.mark.parametrize(
    ("seed", "verdict"),
    [(34, "was right"), (1, "was wrong"), (3, "is singular"), (35, "is singular")],
)
def test_it_judges_the_guess_from_slsqp(seed, verdict):
    verdicts = re.findall("was right|was wrong|is singular", words_of("10", seed=seed))
    assert verdicts == [verdict]


def test_the_active_set_takes_three_points_nearly_in_line():
    session = Session("10", seed=10, n_per_class=100, spread=0.1)
    session.run_all()
    X, y = two_clouds(100, 0.1, 10)
    *_, (alpha, _, _) = session.namespace["steps"](X, y)
    assert alpha == pytest.approx(fit(X, y).alpha)


def test_it_takes_the_steps_that_it_works_by_hand_on_three_points(lesson):
    alphas = [alpha for alpha, _, _ in lesson["steps"](lesson["X3"], lesson["y3"])]
    by_hand = [[0.5, 0.5, 0], [1, 0, 1], [2, 0, 2]]
    assert np.array(alphas) == pytest.approx(np.array(by_hand))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-6, 0), (1e6, 0), (1, 1e4)])
def test_the_active_set_agrees_with_fit_in_any_units(lesson, seed, scale, offset):
    X, y = two_clouds(seed=seed)
    *_, (alpha, _, _) = lesson["steps"](scale * X + offset, y)
    assert alpha * scale**2 == pytest.approx(fit(X, y).alpha, rel=1e-6)


def test_the_active_set_proves_overlap(lesson):
    with pytest.raises(ValueError, match="overlap"):
        list(lesson["steps"](*two_clouds(spread=1.5)))
