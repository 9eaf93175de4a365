import numpy as np
import pytest
from ipywidgets import FloatSlider

from helpers.placement import place_width
from helpers.plots import (
    draw_classes,
    draw_hulls,
    draw_line,
    draw_regions,
    draw_street,
    draw_support,
    draw_width,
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
    assert all(hull.get_edgecolor()[3] == 1 for hull in ax.patches)


def test_rings_can_be_given_another_name():
    _, ax = new_figure()
    draw_support(ax, SQUARE, np.ones(4), np.array([0]), label="kept")
    assert ax.get_legend_handles_labels()[1] == ["kept"]


def assert_only_the_street_darkens(figure, ax, w, b, draw):
    """Compare pixels before and after `draw()`, away from the lines and the frame."""
    shares = np.random.default_rng(0).uniform(0.05, 0.95, size=(300, 2))
    points = ax.viewLim.min + shares * ax.viewLim.size
    levels = np.abs(points @ w + b)

    def brightness():
        paint(figure)
        columns, rows = ax.transData.transform(points).astype(int).T
        pixels = np.array(figure.canvas.buffer_rgba())[::-1]
        return pixels[rows, columns, :3].mean(axis=1)

    before = brightness()
    draw()
    darkening = before - brightness()
    inside = darkening[(levels > 0.2) & (levels < 0.8)]
    assert inside.min() > 10
    assert inside.max() < 30
    assert np.abs(darkening[levels > 1.2]).max() == 0


@pytest.mark.parametrize("direction", [(4, 0), (0, -4), (3, -4)])
@pytest.mark.parametrize(("spans", "corner"), [([1, 1], [0, 0]), *UNEVEN[2:]])
def test_the_street_is_shaded_and_the_view_stays(direction, spans, corner):
    figure, ax = new_figure()
    X = SQUARE * spans + corner
    plane(ax, X)
    view = ax.axis()
    w = np.array(direction) / spans
    b = -w @ X.mean(axis=0)
    assert_only_the_street_darkens(figure, ax, w, b, lambda: draw_street(ax, w, b))
    assert ax.axis() == view


def test_the_street_of_a_decision_function_is_shaded():
    figure, ax = new_figure()
    plane(ax, SQUARE)
    w = np.array([3, -4])
    draw_regions(ax, lambda points: 1e6 * (points @ w + 0.5))  # too narrow to see

    def draw():
        for layer in list(ax.collections):
            layer.remove()
        draw_regions(ax, lambda points: points @ w + 0.5)

    assert_only_the_street_darkens(figure, ax, w, 0.5, draw)


@pytest.mark.parametrize("w", [(0.5, 0.0), (0.0, -2.0), (3.0, 4.0), (-30.0, 40.0)])
def test_the_width_arrow_crosses_the_street_squarely_and_covers_no_point(w):
    w = np.array(w)
    X = np.random.default_rng(1).uniform(-5, 5, size=(25, 2))
    figure, ax = new_figure()
    plane(ax, X)
    draw_classes(ax, X, np.sign(X @ w + 0.3))
    draw_width(ax, w, 0.3)
    paint(figure)
    ends = place_width(ax, w, 0.3).ends
    width = 2 / np.linalg.norm(w)
    assert ends @ w + 0.3 == pytest.approx([-1, 1])
    assert np.linalg.norm(ends[1] - ends[0]) == pytest.approx(width)
    for end in ax.transData.transform(ends):
        assert any(a.get_window_extent().padded(4).contains(*end) for a in ax.patches)
    (label,) = ax.texts
    box = label.get_window_extent()
    assert label.get_text() == f"width {width:.3g}"
    assert ax.bbox.count_contains(box.corners()) == 4
    assert box.count_contains(ax.transData.transform(X)) == 0


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("w", "b"), [((0, 0), 1), ((1, 1), 50)])
def test_with_no_boundary_in_view_there_is_no_width(w, b):
    _, ax = new_figure()
    plane(ax, SQUARE)
    draw_width(ax, np.array(w), b)
    assert not ax.patches
    assert not ax.texts


def test_a_square_plot_fills_frames_of_one_size_whatever_the_legend():
    def draw(ax, k):
        ax.plot(0, 0, "o", label="a long label" if k == 0 else "short")
        draw_street(ax, np.array([4.0, 1]), -2)
        draw_width(ax, np.array([4.0, 1]), -2)
        return ""

    figure, ax = new_figure()
    plane(ax, SQUARE)
    slider = FloatSlider(0)
    explorer = Explorer(figure, draw, "A street", k=slider)
    size = figure.canvas.get_width_height()
    assert size[1] == 440
    assert ax.bbox.size.prod() > 0.45 * np.prod(size)
    assert not ax.bbox.overlaps(figure.legends[0].get_window_extent())
    slider.value = 1
    assert explorer.caption == ""
    assert figure.canvas.get_width_height() == size
    assert not ax.patches
