"""Which frames the book holds, and how they are stored. No browser is needed."""

import json
import re
from html import unescape
from math import prod
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest
from ipywidgets import FloatLogSlider, FloatSlider, IntSlider
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from svm_course.book import BookError, build
from svm_course.book.frames import draw_lesson
from svm_course.book.guide import demonstration, read_step
from svm_course.book.pages import STILL, slider_cells
from svm_course.book.plan import MOST_FRAMES, plan_frames, prose_after
from tests.support.lessons import LESSONS, by_lesson, notebook, run
from tests.support.sliders import stops

WITH_SLIDERS = [number for number in LESSONS if slider_cells(notebook(number).cells)]


def as_shipped(slider, value):
    """A new slider like this one, which other tests may have moved."""
    names = [name for name in ("base", "min", "max", "step") if slider.has_trait(name)]
    return type(slider)(value, **{name: getattr(slider, name) for name in names})


def holds(values, wanted):
    return np.isclose(values, wanted, rtol=0.02, atol=0).any()


@pytest.mark.parametrize("number", by_lesson(WITH_SLIDERS))
def test_the_full_plan_has_the_start_the_ends_and_the_guides_values(number):
    lesson = run(number)
    cells = notebook(number).cells
    steps = demonstration(number)
    figures = zip(slider_cells(cells), lesson.explorers, strict=True)
    for (index, explorer), first in zip(figures, lesson.first_values):
        sliders = {
            name: as_shipped(slider, first[name])
            for name, slider in explorer.sliders.items()
        }
        plan = plan_frames(sliders, prose_after(cells, index), steps)
        whole_grid = prod(len(stops(slider)) for slider in sliders.values())
        frames = prod(map(len, plan.values()))
        assert min(whole_grid, 0.75 * MOST_FRAMES) <= frames <= MOST_FRAMES
        for name, slider in sliders.items():
            typed = [step.settings.get(name, "last") for step in steps]
            shown = [float(value) for value in typed if value != "last"]
            for value in [first[name], stops(slider)[0], stops(slider)[-1], *shown]:
                assert holds(plan[name], value), (name, value)


@pytest.mark.parametrize(
    ("slider", "prose", "expected"),
    [
        (FloatSlider(0, min=-1, max=3), "Try −0.5, 1.5 and 7.", [-1, -0.5, 0, 1.5, 3]),
        (IntSlider(5), "Try 20°. [Lesson 08](08_a.ipynb) says why.", [0, 5, 20, 100]),
        (IntSlider(0), "Step from 7 to 10.", [0, 7, 8, 9, 10, 100]),
        (IntSlider(1, min=1), "Go from 1 to 12.", [*range(1, 13), 100]),
        (FloatSlider(0.25, max=1, step=0.1), "", [0, 0.25, 1]),
        (
            FloatLogSlider(1, min=-9, max=2, step=0.25),
            "Try 1e-6, $10^{-3}$ and 1.8.",
            [1e-9, 1e-6, 1e-3, 1, 10**0.25, 100],
        ),
    ],
)
def test_the_thinnest_plan_keeps_what_the_prose_names(slider, prose, expected):
    plan = plan_frames({"a": slider}, prose, [], most_frames=1)
    assert plan["a"] == pytest.approx(expected, rel=1e-9, abs=0)


def test_the_thinnest_plan_keeps_what_the_guide_names():
    sliders = {"a": IntSlider(), "b": IntSlider()}
    steps = [read_step('- `a` 17, `b` 4: "at 55"'), read_step("- `a` last")]
    plan = plan_frames(sliders, "", steps, most_frames=1)
    assert plan == {"a": [0, 17, 100], "b": [0, 4, 100]}


def test_a_sliders_prose_ends_at_the_next_heading():
    texts = ["before", "slider", "one", "two\n\n## Next\n\nthree", "four"]
    cells = [SimpleNamespace(cell_type="markdown", source=text) for text in texts]
    assert prose_after(cells, 1).split() == ["one", "two"]


def write_lesson(folder, caption, set_up="pass"):
    """A lesson whose picture follows the slider `a`, but not the slider `b`."""
    source = f"""
from ipywidgets import IntSlider
from helpers.plots import new_figure
from helpers.widgets import Explorer

def draw(ax, a, b):
    ax.axvline(a / 4)
    return {caption}

figure, ax = new_figure()
ax.set_xlim(-1, 1)
Explorer(figure, draw, "A line", a=IntSlider(1, max=2), b=IntSlider(0, max=1))
"""
    still = new_output("display_data", {"text/html": f"{STILL}</div>"})
    cells = [
        new_markdown_cell("# Mine"),
        new_code_cell(set_up),
        new_code_cell(source, outputs=[still]),
    ]
    nbformat.write(new_notebook(cells=cells), folder / "99_mine.ipynb")
    return folder / "99_mine.ipynb"


def test_twin_frames_share_a_file_and_captions_stay_text(tmp_path):
    lesson = write_lesson(tmp_path, "f'<b>{a} \"{b}\"'")
    shares = []
    html = draw_lesson(lesson, tmp_path, MOST_FRAMES, shares.append)[2]
    frames = json.loads(unescape(re.search('data-film="(.*?)"', html)[1]))["frames"]
    captions = [f'<b>{a} "{b}"' for a in range(3) for b in range(2)]
    assert [frame["caption"] for frame in frames] == captions
    assert len(list(tmp_path.glob("frames/*.png"))) == 3
    assert "<b>" not in html
    assert f'src="{frames[2]["picture"]}"' in html
    assert shares == pytest.approx(np.arange(1, 7) / 6)


def test_a_frame_that_fails_is_named(tmp_path):
    lesson = write_lesson(tmp_path, "str(1 / (a - 2))")
    message = r"99_mine.ipynb failed to draw at a = 2, b = 0:\s+ZeroDivisionError"
    with pytest.raises(BookError, match=message):
        draw_lesson(lesson, tmp_path, MOST_FRAMES, lambda share: None)


def test_a_cell_that_fails_is_named_and_the_earlier_book_is_kept(tmp_path):
    write_lesson(tmp_path, "''", set_up="spread = wide")
    nbformat.write(new_notebook(), tmp_path / "playground.ipynb")
    earlier = tmp_path / "book" / "frames" / "earlier.png"
    earlier.parent.mkdir(parents=True)
    earlier.touch()
    message = r"99_mine.ipynb failed in the cell .* 'spread = wide':\s+NameError"
    with pytest.raises(BookError, match=message):
        build(tmp_path / "book", folder=tmp_path)
    assert earlier.exists()
