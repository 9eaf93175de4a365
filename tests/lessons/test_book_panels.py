"""Where a figure is cut for a phone."""

from base64 import b64decode

import numpy as np
import pytest

from helpers.pictures import small_png
from helpers.plots import new_figure, paint
from svm_course.book.panels import ink_of, pieces_of
from tests.support.lessons import LESSONS, notebook


@pytest.mark.parametrize("sharey", [False, True])
@pytest.mark.parametrize("columns", [2, 3])
def test_the_title_each_panel_and_each_entry_is_a_piece(columns, sharey):
    figure, axes = new_figure(columns, sharey=sharey)
    figure.suptitle("A title that spans the gap between the panels")
    for ax in axes:
        ax.plot([0, 1], label="a line")
        ax.plot([0.5], "o", label="a point")
        ax.set_xlabel("across")
    axes[0].set_ylabel("up")
    paint(figure)
    _, *panels, _, _ = pieces_of(ink_of(small_png(figure)))
    assert len(panels) == columns
    for ax, (*_, box) in zip(axes, panels):
        assert box.left < ax.bbox.x0 < ax.bbox.x1 < box.left + box.width
    assert [len(piece) for piece in panels[1:]] == [1 + sharey] * (columns - 1)


@pytest.mark.parametrize("number", LESSONS)
def test_no_ink_is_lost(number):
    outputs = [
        out for cell in notebook(number).cells for out in cell.get("outputs", [])
    ]
    for png in filter(None, (out.get("data", {}).get("image/png") for out in outputs)):
        ink = ink_of(b64decode(png))
        for left, top, width, height in np.concatenate(pieces_of(ink)):
            ink[top : top + height, left : left + width] = False
        assert not ink.any()
