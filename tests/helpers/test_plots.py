import numpy as np
import pytest
from ipywidgets import FloatSlider

from helpers.plots import (
    draw_classes,
    draw_hulls,
    draw_line,
    draw_street,
    draw_support,
    image_tag,
    new_figure,
    paint,
    plane,
)
from helpers.widgets import Explorer


@pytest.mark.parametrize("w", [(0.5, 0.0), (0.0, -2.0), (3.0, 4.0)])
def test_the_street_lies_on_its_three_levels_in_any_direction(w):
    _, ax = new_figure()
    draw_street(ax, np.array(w), -1.5)
    levels = [np.array([line.get_xy1(), line.get_xy2()]) @ w - 1.5 for line in ax.lines]
    assert np.allclose(levels, [[0, 0], [-1, -1], [1, 1]])


def test_rings_go_by_index_and_grow_with_alpha():
    _, ax = new_figure()
    draw_support(
        ax, np.array([[0, 1], [1, 0], [0, 0]]), np.array([1.0, 0, 3]), np.array([0, 2])
    )
    (rings,) = ax.collections
    assert rings.get_offsets().tolist() == [[0, 1], [0, 0]]
    assert rings.get_sizes()[0] < rings.get_sizes()[1]


def test_alt_text_stays_text():
    figure, _ = new_figure()
    paint(figure)
    assert 'alt="&quot;&lt;b&gt;"' in image_tag(figure, '"<b>')


@pytest.mark.filterwarnings("error")
def test_users_text_is_not_read_as_mathematics():
    figure, ax = new_figure()
    plane(ax, np.eye(2), ["$x^$", "_y"])
    draw_classes(ax, np.eye(2), np.array([-1, 1]), names=["$5 to ^$", "<b>"])
    paint(figure)  # as mathematics, either text would be a syntax error
    shown = [
        text.get_text().replace(r"\$", "$") for text in figure.legends[0].get_texts()
    ]
    assert shown == ["class $5 to ^$", "class <b>"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("draw", [draw_line, draw_street])
@pytest.mark.parametrize(
    ("b", "winner"), [(1, "+1"), (0.2, "+1"), (0, "−1"), (-1, "−1")]
)
def test_with_no_line_the_axes_name_the_class_predicted(draw, b, winner):
    figure, ax = new_figure()
    draw(ax, np.zeros(2), b)
    paint(figure)
    (text,) = ax.texts
    assert not ax.lines
    assert text.get_text().startswith("No line")
    assert f"Class {winner} " in text.get_text()


def test_a_slider_can_pass_through_no_line():
    def draw(ax, w1):
        draw_street(ax, np.array([w1, 0]), -0.5)
        return f"{len(ax.lines)} lines, {len(ax.texts)} texts"

    figure, ax = new_figure()
    plane(ax, np.eye(2))
    slider = FloatSlider(0)
    explorer = Explorer(figure, draw, "A street", w1=slider)
    first = explorer.picture.value
    slider.value = 1
    assert explorer.caption == "3 lines, 0 texts"
    slider.value = 0
    assert explorer.caption == "0 lines, 1 texts"
    assert explorer.picture.value == first


SQUARE = np.array([[0.0, 0], [1, 1], [0, 1], [1, 0]])
UNEVEN = [
    ([4000, 8], [2700, 13]),
    ([1, 1e5], [0, 0]),
    ([1e7, 1], [1.7e9, 0]),
    ([1e9, 1e-3], [0, 1000]),
    ([1e-6, 1e6], [5, -3e6]),
]


@pytest.mark.parametrize("spans", [[1, 1], [7, 1], [1, 4]])
def test_scales_are_equal_where_that_is_legible(spans):
    _, ax = new_figure()
    plane(ax, SQUARE * spans)
    assert ax.get_aspect() == 1
    assert ax.get_xlabel() == "feature 1"


@pytest.mark.parametrize(("spans", "corner"), UNEVEN)
def test_uneven_features_fill_the_axes_and_the_figure_says_so(spans, corner):
    figure, ax = new_figure()
    X = SQUARE * spans + corner
    plane(ax, X)
    paint(figure)
    assert np.ptp(ax.transData.transform(X), axis=0).min() > 200  # pixels
    assert "Scales differ" in ax.get_xlabel()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("spans", [[0, 3], [1e-6, 0], [0, 0]])
@pytest.mark.parametrize("corner", [0, 1e12])
def test_a_constant_feature_has_room(spans, corner):
    figure, ax = new_figure()
    X = SQUARE * spans + corner
    plane(ax, X)
    paint(figure)
    assert ax.bbox.size.min() > 150  # pixels
    assert all(ax.viewLim.fully_contains(*point) for point in X)


@pytest.mark.parametrize(("spans", "corner"), UNEVEN)
def test_the_street_is_in_its_place_on_uneven_scales(spans, corner):
    figure, ax = new_figure()
    plane(ax, SQUARE * spans + corner)
    w = np.array([3, -4]) / spans
    b = 0.5 - w @ corner
    draw_street(ax, w, b)
    paint(figure)
    for line, level in zip(ax.lines, [0, -1, 1], strict=True):
        pixels = line.get_transform().transform(line.get_xydata())
        ends = ax.transData.inverted().transform(pixels)
        assert ends @ w + b == pytest.approx([level, level], abs=0.005)


@pytest.mark.parametrize("n_per_class", [1, 2, 3])
def test_a_hull_may_be_a_point_or_a_segment(n_per_class):
    _, ax = new_figure()
    X = np.arange(4.0 * n_per_class).reshape(-1, 2)
    draw_hulls(ax, X, np.repeat([-1, 1], n_per_class))
    assert len(ax.patches) == 2
