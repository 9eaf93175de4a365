"""The widget behind every slider, on a small example."""

import numpy as np
from ipywidgets import IntSlider

from helpers.plots import draw_line, new_figure, paint
from helpers.widgets import Explorer
from tests.support.sliders import move


def small_explorer():
    figure, ax = new_figure()
    ax.set(xlim=(-9, 9), ylim=(-9, 9))

    def draw(ax, k):
        draw_line(
            ax, np.array([1.0, 0]), k, color="black", label="far" if k > 2 else "near"
        )
        return f"<b>{1 / k}"

    return Explorer(figure, draw, "a line", k=IntSlider(1, max=5))


def test_an_error_replaces_the_picture_until_the_next_good_move():
    explorer = small_explorer()
    assert "ZeroDivisionError" in move(explorer, k=0)
    assert "<img" not in explorer.picture.value
    assert "ZeroDivisionError" in explorer.picture.value
    assert move(explorer, k=2) == "<b>0.5"
    assert ">&lt;b&gt;0.5</p><img" in explorer.picture.value
    assert not explorer.figure.axes[0].lines


def test_a_pasted_background_gives_the_picture_that_a_full_drawing_would():
    explorer = small_explorer()
    for k in (2, 3, 5):
        move(explorer, k=k)
    quick = np.array(explorer.figure.canvas.buffer_rgba())
    explorer.draw(*explorer.figure.axes, k=5)
    paint(explorer.figure)
    differing = (quick != np.array(explorer.figure.canvas.buffer_rgba())).any(axis=2)
    # Where the line meets the frame, the two overlap in another order.
    assert differing.sum() < 20


def test_a_line_keeps_its_colour_as_the_slider_moves():
    def draw(ax, k):
        return str(ax.plot([0, k])[0].get_color())

    explorer = Explorer(new_figure()[0], draw, "A line", k=IntSlider())
    assert explorer.paint_frame() == explorer.paint_frame()


def test_a_slider_is_labelled_with_its_keyword():
    slider = IntSlider()
    Explorer(new_figure()[0], lambda ax, k: "", "Empty axes", k=slider)
    assert slider.description == "k"
