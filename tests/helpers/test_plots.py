import numpy as np
import pytest

from helpers.plots import (
    draw_classes,
    draw_street,
    draw_support,
    image_tag,
    new_figure,
    paint,
    plane,
)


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
