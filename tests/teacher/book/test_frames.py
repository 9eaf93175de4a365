"""Which frames the book holds, and how they are stored. No browser is needed."""

import json
import re
from html import unescape
from math import prod

import nbformat
import numpy as np
import pytest
from ipywidgets import FloatLogSlider, FloatSlider, IntSlider
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from svm_course.layout import ROOT
from svm_course.teacher.book import BookError, build, cache
from svm_course.teacher.book.cache import Order, current_folder, stored_reel
from svm_course.teacher.book.frames import draw_lesson
from svm_course.teacher.book.pages import STILL, slider_cells, steps_of
from svm_course.teacher.book.plan import MOST_FRAMES, plan_frames
from svm_course.teacher.units import read_unit
from tests.support.demonstrations import demonstration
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
@pytest.mark.sweep
def test_the_full_plan_has_the_start_the_ends_and_the_decks_values(number):
    pytest.importorskip("mdit_py_plugins")
    from svm_course.teacher.slides import named_stops

    unit = read_unit()
    (ours,) = [each for each in unit.lessons if each.number == number]
    lesson = run(number)
    cells = notebook(number).cells
    steps = demonstration(number)
    assert len(lesson.explorers) == len(slider_cells(cells))
    for explorer, first in zip(lesson.explorers, lesson.first_values):
        sliders = {
            name: as_shipped(slider, first[name])
            for name, slider in explorer.sliders.items()
        }
        plan = plan_frames(sliders, named_stops(unit, ours))
        whole_grid = prod(len(stops(slider)) for slider in sliders.values())
        frames = prod(map(len, plan.values()))
        assert min(whole_grid, 0.75 * MOST_FRAMES) <= frames <= MOST_FRAMES
        for name, slider in sliders.items():
            typed = [step.settings.get(name, "last") for step in steps]
            shown = [float(value) for value in typed if value != "last"]
            for value in [first[name], stops(slider)[0], stops(slider)[-1], *shown]:
                assert holds(plan[name], value), (name, value)


@pytest.mark.parametrize(
    ("slider", "named", "expected"),
    [
        (FloatSlider(0, min=-1, max=3), [-0.5, 1.5], [-1, -0.5, 0, 1.5, 3]),
        (IntSlider(5), [20, "last"], [0, 5, 20, 100]),
        (FloatSlider(0.25, max=1, step=0.1), [], [0, 0.25, 1]),
        (
            FloatLogSlider(1, min=-9, max=2, step=0.25),
            [1e-6, 1e-3, 1.8],
            [1e-9, 1e-6, 1e-3, 1, 10**0.25, 100],
        ),
    ],
)
def test_the_thinnest_plan_keeps_what_the_decks_name(slider, named, expected):
    plan = plan_frames({"a": slider}, {"a": named, "b": [3]}, most_frames=1)
    assert plan["a"] == pytest.approx(expected, rel=1e-9, abs=0)


def write_lesson(folder, caption, set_up="pass", prose="# Mine"):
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
        new_markdown_cell(prose),
        new_code_cell(set_up, execution_count=1),
        new_code_cell(source, outputs=[still]),
    ]
    nbformat.write(new_notebook(cells=cells), folder / "99_mine.ipynb")
    return folder / "99_mine.ipynb"


def order_for(lesson, most_frames=MOST_FRAMES, **stops):
    return Order(lesson, steps_of(lesson), stops, most_frames, files=[])


def draw(lesson, **options):
    order = order_for(lesson, **options)
    return draw_lesson(order, lesson.parent / "cache", lambda share: None)


def stored(lesson, **options):
    return stored_reel(order_for(lesson, **options), lesson.parent / "cache")


def test_twin_frames_share_a_file_and_captions_stay_text(tmp_path):
    lesson = write_lesson(tmp_path, "f'<b>{a} \"{b}\"'")
    shares = []
    reel = draw_lesson(order_for(lesson), tmp_path, shares.append)
    html = reel.films[0].html
    frames = json.loads(unescape(re.search('data-film="(.*?)"', html)[1]))["frames"]
    captions = [f'<b>{a} "{b}"' for a in range(3) for b in range(2)]
    assert [frame["caption"] for frame in frames] == captions
    assert len(list(reel.folder.glob("frames/*.png"))) == 3
    assert "<b>" not in html
    assert f'src="{frames[2]["picture"]}"' in html
    assert shares == pytest.approx(np.arange(1, 7) / 6)


def test_a_frame_that_fails_is_named(tmp_path):
    lesson = write_lesson(tmp_path, "str(1 / (a - 2))")
    message = r"99_mine.ipynb failed to draw at a = 2, b = 0:\s+ZeroDivisionError"
    with pytest.raises(BookError, match=message):
        draw(lesson)
    assert stored(lesson) is None


def test_a_cell_that_fails_is_named_and_the_earlier_book_is_kept(tmp_path):
    pytest.importorskip("sphinx_revealjs")
    write_lesson(tmp_path, "''", set_up="spread = wide")
    (tmp_path / "unit.toml").write_text('title = "A"\nlessons = ["99_mine.ipynb"]')
    unit = read_unit(tmp_path / "unit.toml")
    earlier = tmp_path / "book" / "frames" / "earlier.png"
    earlier.parent.mkdir(parents=True)
    earlier.touch()
    message = r"99_mine.ipynb failed in the cell .* 'spread = wide':\s+NameError"
    with pytest.raises(BookError, match=message):
        build(tmp_path / "book", unit, cache=tmp_path / "cache")
    assert earlier.exists()


def test_magics_do_not_stop_a_lesson(tmp_path):
    set_up = "%matplotlib inline\n!no-such-command\n%time word = 'timed'"
    assert "timed" in draw(write_lesson(tmp_path, "word", set_up)).films[0].html


def test_a_reel_outlasts_a_change_of_prose_but_not_of_code(tmp_path):
    reel = draw(write_lesson(tmp_path, "'one'"))
    assert stored(write_lesson(tmp_path, "'one'", prose="# Other")) == reel
    assert stored(write_lesson(tmp_path, "'two'")) is None
    assert stored(write_lesson(tmp_path, "'one'", set_up="x = 1")) is None


def test_a_deck_causes_drawing_only_if_it_changes_the_plan(tmp_path):
    lesson = write_lesson(tmp_path, "''")
    lesson.write_text(lesson.read_text().replace("max=2", "max=9"))
    reel = draw(lesson, most_frames=1)
    assert stored(lesson, most_frames=1, a=[9]) == reel
    assert stored(lesson, most_frames=1, a=[5]) is None


@pytest.mark.parametrize(
    ("name", "set_up"),
    [
        ("words.py", "from words import word"),
        ("words.csv", "import pathlib\nword = pathlib.Path('words.csv').read_text()"),
    ],
)
def test_a_reel_is_dropped_when_a_file_that_it_used_changes(tmp_path, name, set_up):
    lesson = write_lesson(tmp_path, "word", set_up)
    for word in ["first", "the second"]:
        (tmp_path / name).write_text(f"word = {word!r}")
        assert stored(lesson) is None
        reel = draw(lesson)
        assert word in reel.films[0].html
        assert stored(lesson) == reel


def test_the_cache_is_emptied_when_the_helpers_change(tmp_path, monkeypatch):
    assert {ROOT / "helpers", ROOT / "svm_solver"} <= set(cache.SOURCES)
    data = tmp_path / "helpers" / "datasets" / "points.csv"
    data.parent.mkdir(parents=True)
    monkeypatch.setattr(cache, "SOURCES", [tmp_path / "helpers"])
    data.write_text("1")
    first = current_folder(tmp_path / "cache")
    assert current_folder(tmp_path / "cache") == first
    data.write_text("2")
    assert current_folder(tmp_path / "cache") != first
    assert not first.exists()
