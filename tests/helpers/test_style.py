"""The course's figures have the course's look, and no other figure does."""

import subprocess
import sys

import matplotlib
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from helpers.plots import new_figure, paint
from helpers.style import SETTINGS

HEIGHTS = np.arange(9.0).reshape(3, 3)

LEARNERS_PROGRAM = """
import matplotlib
import matplotlib.pyplot as plt

matplotlib.use("agg")
before = dict(matplotlib.rcParams)

from ipywidgets import IntSlider
from helpers.plots import new_figure, show
from helpers.widgets import Explorer

assert dict(matplotlib.rcParams) == before, "importing"
figure, ax = new_figure()
ax.plot([0, 1], label="ours")
assert dict(matplotlib.rcParams) == before, "drawing"
(line,) = plt.plot([0, 1])
assert line.get_linewidth() == before["lines.linewidth"]
show(figure, "A line.")
assert dict(matplotlib.rcParams) == before, "showing"
Explorer(figure, lambda ax, k: "", "A line.", k=IntSlider()).sliders["k"].value = 1
assert dict(matplotlib.rcParams) == before, "sliding"
"""


def test_no_global_setting_changes():
    command = [sys.executable, "-c", LEARNERS_PROGRAM]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def lines(figure, ax):
    ax.plot([0, 1], label="next colour")
    ax.plot([1, 0], color="C2", linewidth=1.5, label="named colour")
    ax.scatter([0.5], [0.2], color="C1")


def words(figure, ax):
    ax.text(0.2, 0.2, "text $x_1$")
    ax.annotate("note", (0.5, 0.5))
    ax.set(title="title", xlabel="across", yscale="log", ylim=(0.1, 10))
    ax.set_xticks([0, 1], ["none", "all"])
    figure.suptitle("above")


def contours(figure, ax):
    ax.clabel(ax.contour(HEIGHTS, [2]))
    ax.contour(HEIGHTS, [6]).clabel()


def colour_bar(figure, ax):
    bar = figure.colorbar(ax.imshow(HEIGHTS), label="height")
    bar.set_ticks([0, 8], labels=["low", "high"])


def more_axes(figure, ax):
    ax.twinx().plot([0, 1])
    ax.inset_axes([0.2, 0.6, 0.3, 0.3]).plot([0, 1])


def three_dimensions(figure, ax):
    ax.remove()
    space = figure.add_subplot(projection="3d")
    space.plot([0, 1], [0, 1], [0, 1])
    space.set_zlabel("up")


def pixels(figure):
    paint(figure)
    return np.array(figure.canvas.buffer_rgba())


def plain_pixels(draw):
    figure = Figure((8, 4.4), layout="compressed")
    FigureCanvasAgg(figure)
    draw(figure, figure.subplots())
    return pixels(figure)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "draw", [lines, words, contours, colour_bar, more_axes, three_dimensions]
)
def test_a_course_figure_looks_as_if_the_settings_were_global(draw):
    with matplotlib.rc_context(SETTINGS):
        expected = plain_pixels(draw)
    figure, ax = new_figure()
    draw(figure, ax)
    assert np.array_equal(pixels(figure), expected)
    assert not np.array_equal(plain_pixels(draw), expected)


def test_a_call_that_fails_leaves_both_looks_as_they_were():
    width = matplotlib.rcParams["lines.linewidth"]
    _, ax = new_figure()
    with pytest.raises(ValueError):
        ax.plot([0, 1], [0, 1, 2])
    assert matplotlib.rcParams["lines.linewidth"] == width
    (line,) = ax.plot([0, 1])
    assert line.get_linewidth() == SETTINGS["lines.linewidth"] != width
