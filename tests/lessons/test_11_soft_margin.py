"""Lesson 11: its tables, a learner's own points, and extreme values of C."""

import numpy as np
import pytest

from helpers import fit, two_clouds
from tests.support.editing import frame
from tests.support.lessons import caption_at, notebook
from tests.support.own_points import Infinity, typed, with_data

pytestmark = pytest.mark.one_python


def test_the_spread_slider_scales_own_classes_about_their_means():
    X, y = two_clouds(10, spread=1.5, seed=9)
    _, _, explorer = with_data("11", typed(X, y))
    margin = fit(X, y, C=0.1).margin
    assert f"Your points. 1/‖w‖ = {margin:.2f}" in frame(explorer).words
    for sign in (-1, 1):
        X[y == sign] = (X[y == sign] + X[y == sign].mean(axis=0)) / 2
    margin = fit(X, y, C=0.1).margin
    assert f"their means. 1/‖w‖ = {margin:.2f}" in frame(explorer, spread=0.5).words


def test_no_free_point_and_no_street_are_said_in_words():
    _, text, _ = with_data("11", C=0.001)
    assert "0 free, 58 bounded" in text and "No support vector is free" in text
    assert "nan" not in text
    surrounded = typed([[0, 0], [1, 1], [1, -1], [-1, 1], [-1, -1]], list("abbbb"))
    _, _, explorer = with_data("11", surrounded)
    assert "w = 0, so no street" in frame(explorer).words
    assert "solvers may count differently" in frame(explorer).words


def one_line(text):
    return " ".join(text.split())


@pytest.mark.parametrize("C", [Infinity(), 1e12], ids=repr)
def test_a_huge_c_gives_the_hard_margin_of_separable_clouds(C):
    session, text, explorer = with_data("11", C=C, spread=1)
    hard = fit(*two_clouds(30, spread=1, seed=0))
    assert session.namespace["w"] == pytest.approx(hard.w, abs=1e-4)
    assert session.namespace["b"] == pytest.approx(hard.b, abs=1e-4)
    assert "3 free, 0 bounded" in text and "the gap is closed" in text
    assert "instead" not in text
    assert f"1/‖w‖ = {hard.margin:.2f}" in frame(explorer).words


@pytest.mark.parametrize("lines", ["", typed([[0, 0], [1, 1], [2, 2]], list("aba"))])
def test_an_infinite_c_on_overlapping_classes_is_explained_and_replaced(lines):
    _, text, _ = with_data("11", lines, C=Infinity())
    assert "The classes overlap, so no line is feasible" in one_line(text)
    assert "use C = 1000 instead" in one_line(text)
    assert text.endswith(with_data("11", lines, C=1000)[1].partition("w = (")[2])


def test_a_huge_c_on_overlapping_classes_blames_rounding():
    _, text, _ = with_data("11", C=1e12)
    assert "rounding errors matter. Try a smaller C" in one_line(text)


@pytest.mark.parametrize(
    ("alpha", "evidence"),
    [([2e12, 2e12], "is 2e+12 to 2e+12"), ([1e12, 1.001e12], "0, and is 1e+09")],
)
def test_d_above_p_is_traced_to_a_broken_constraint(lesson, alpha, evidence, capsys):
    """Which constraint SLSQP breaks depends on the processor, so these are made up."""
    lesson["print_gap"](np.array(alpha), 0, np.zeros((2, 2)), np.array([-1, 1]), 1e12)
    said = one_line(capsys.readouterr().out)
    assert "D is above P" in said and "break a constraint" in said
    assert evidence in said and "closed" not in said


def table_in(number, name):
    """The rows of a lesson's named table, as text, without its two header lines."""
    prose = "\n\n".join(cell.source for cell in notebook(number).cells)
    table = prose.partition(f"<!-- name: {name} -->\n")[2].partition("\n\n")[0]
    rows = table.replace("$", "").splitlines()[2:]
    return [row.strip("|").split("|") for row in rows]


@pytest.mark.quotes_lesson
def test_the_table_of_five_points_is_their_solution():
    x, y, alpha, margins, xi, r = np.array(table_in("11", "five-points"), float).T
    model = fit(x[:, None], y, C=1)
    assert alpha == pytest.approx(model.alpha)
    assert margins == pytest.approx(y * model.decision_function(x[:, None]))
    assert xi == pytest.approx(np.maximum(0, 1 - margins))
    assert r == pytest.approx(y - model.w * x)


@pytest.mark.quotes_lesson
def test_the_table_of_slopes_agrees_with_the_figure(lesson):
    slopes = np.diff(lesson["totals"]) / np.diff(lesson["intercepts"])
    assert [float(row[-1]) for row in table_in("11", "slopes")] == pytest.approx(slopes)


@pytest.mark.quotes_lesson
def test_the_ten_points_show_what_the_prose_says(lesson):
    model = lesson["ten_model"]
    xi = lesson["slack"](model.w, model.b, lesson["ten"], lesson["ten_signs"])
    assert len(model.support) == 5
    in_the_street, misclassified = np.sort(xi[model.alpha == lesson["TEN_C"]])
    assert 0 < in_the_street < 1 < misclassified


@pytest.mark.quotes_lesson
def test_the_street_stops_moving_at_a_c_of_about_a_half():
    X, y = two_clouds(30, spread=2, seed=0)
    last = pytest.approx(fit(X, y, C=1000).w)
    assert fit(X, y, C=0.5).w == last
    assert fit(X, y, C=0.45).w != last


@pytest.mark.quotes_lesson
def test_the_sliders_show_what_the_prose_says():
    assert "0.68, with 3 free and 0 bound" in caption_at("11", spread=1, C=1.8)
