"""Lesson 06: its figures follow the learner's points, and its gap is as derived."""

import pytest

from helpers import fit, separable_clouds, solve_dual
from helpers.certificate import duality_gap
from tests.support.editing import Session, cell_with, frame, quick_run
from tests.support.lessons import code_cells

pytestmark = pytest.mark.one_python


def test_the_slider_starts_on_the_clouds_of_the_figures():
    session, _, explorer = quick_run("06", seed=5, n_per_class=8, spread=0.13)
    margin = fit(session.namespace["X"], session.namespace["y"]).margin
    assert explorer.sliders["spread"].value == 0.13
    assert f"The margin is {margin:.3f}." in frame(explorer).words


def test_the_boundary_never_lands_on_the_sliders_hulls():
    session, _, explorer = quick_run("06", n_per_class=12, spread=4.0)
    assert "No line separates them" in frame(explorer).words
    (picture,) = session.run(cell_with("06", "passes between")).pictures
    assert "boundary" in picture.words
    assert "boundary" not in frame(explorer).words


def test_a_copy_of_the_penguin_cell_leaves_the_figure_rightly_labelled():
    session = Session("06", n_per_class=3)
    session.run_all()
    study, figure, gaps = [c for c in code_cells("06") if "penguins.svm" in c.source]
    session.run(study, study.source.replace("flipper_length", "bill_length"))
    output = session.run(figure)
    (ax,) = output.figures[0].axes
    assert ax.get_xlabel() == "bill length (mm)"
    assert ax.get_xlim()[1] < 100, "these are flippers"
    assert "flipper" not in output.pictures[0].words
    assert "gap of our answer" in session.run(gaps).text


@pytest.mark.parametrize("t", [0.5, 1.1, 3])
def test_multiplying_alpha_by_t_gives_a_gap_of_t_minus_1_squared(t):
    X, y = separable_clouds(10, 0.6, 2)
    alpha = solve_dual(X, y).x
    assert duality_gap(X, y, t * alpha) == pytest.approx((t - 1) ** 2, abs=1e-3)
