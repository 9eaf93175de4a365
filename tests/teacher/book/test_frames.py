"""Which frames the book holds, and how they are stored. No browser is needed."""

import json
import re
from html import unescape
from math import prod

import pytest
from ipywidgets import FloatLogSlider, FloatSlider, IntSlider
from nbformat.v4 import new_code_cell, new_output

from svm_course.teacher.book import cache
from svm_course.teacher.book.cache import Order, current_folder, folder_for
from svm_course.teacher.book.errors import BookError
from svm_course.teacher.book.frames import FILMS, draw_lesson, films_in, label
from svm_course.teacher.book.pages import STILL, steps_of
from svm_course.teacher.book.plan import MOST_FRAMES, plan_frames
from svm_course.teacher.commands.build import build
from tests.support.commands import write_notebook
from tests.support.decks import unit_with


def test_a_large_grid_is_thinned_only_as_far_as_it_must_be():
    sliders = {
        "a": IntSlider(7, max=40),
        "b": FloatLogSlider(1, min=-3, max=3, step=0.25),
    }
    plan = plan_frames(sliders, {"a": [13]})
    assert 0.75 * MOST_FRAMES <= prod(map(len, plan.values())) <= MOST_FRAMES
    assert {0, 7, 13, 40} <= set(plan["a"])
    assert plan_frames({"a": sliders["a"]}, {}) == {"a": list(range(41))}


def test_a_label_rounds_no_whole_number():
    labels = [label(x, FloatLogSlider()) for x in (1024.0, 2.0, 10**0.25, 1e-10)]
    assert labels == ["1024", "2", "1.78", "1e-10"]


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
    write_notebook(
        folder / "99_mine.ipynb",
        prose,
        new_code_cell(set_up, execution_count=1),
        new_code_cell(source, outputs=[still]),
    )
    return folder / "99_mine.ipynb"


def order_for(lesson, most_frames=MOST_FRAMES, **stops):
    return Order(lesson, steps_of(lesson), stops, most_frames, files=[])


def draw(lesson):
    """The HTML of the lesson's film."""
    draw_lesson(order_for(lesson), lesson.parent / "cache")
    return films_in(lesson.parent / "cache")[0]


def key(lesson, **options):
    return folder_for(order_for(lesson, **options), lesson.parent / "cache" / "code")


def test_twin_frames_share_a_file_and_captions_stay_text(tmp_path):
    lesson = write_lesson(tmp_path, "f'<b>{a} \"{b}\"'")
    html = draw(lesson)
    frames = json.loads(unescape(re.search('data-film="(.*?)"', html)[1]))["frames"]
    captions = [f'<b>{a} "{b}"' for a in range(3) for b in range(2)]
    assert [frame["caption"] for frame in frames] == captions
    assert len(list(tmp_path.glob("cache/frames/*.png"))) == 3
    assert "<b>" not in html
    assert f'src="{frames[2]["picture"]}"' in html


def test_a_frame_that_fails_is_named(tmp_path):
    lesson = write_lesson(tmp_path, "str(1 / (a - 2))")
    message = r"99_mine.ipynb failed to draw at a = 2, b = 0:\s+ZeroDivisionError"
    with pytest.raises(BookError, match=message):
        draw(lesson)
    assert not (tmp_path / "cache" / FILMS).exists()


def test_a_cell_that_fails_is_named_and_the_earlier_book_is_kept(tmp_path):
    write_lesson(tmp_path, "''", set_up="spread = wide")
    unit = unit_with(tmp_path, 'lessons = ["99_mine.ipynb"]')
    earlier = tmp_path / "book" / "frames" / "earlier.png"
    earlier.parent.mkdir(parents=True)
    earlier.touch()
    message = r"99_mine.ipynb failed in the cell .* 'spread = wide':\s+NameError"
    with pytest.raises(BookError, match=message):
        build(tmp_path / "book", unit, cache=tmp_path / "cache")
    assert earlier.exists()


def test_magics_do_not_stop_a_lesson(tmp_path):
    set_up = "%matplotlib inline\n!no-such-command\n%time word = 'timed'"
    assert "timed" in draw(write_lesson(tmp_path, "word", set_up))


def test_the_key_outlasts_a_change_of_prose_but_not_of_code_stops_or_outputs(tmp_path):
    lesson = write_lesson(tmp_path, "'one'")
    first = key(lesson)
    draw(lesson)
    (tmp_path / "99_mine.md").write_text("## A slide")
    assert key(write_lesson(tmp_path, "'one'", prose="# Other")) == first
    assert key(lesson, a=[2]) != first
    lesson.write_text(lesson.read_text().replace("</div>", "Other data</div>"))
    assert key(lesson) != first
    assert key(write_lesson(tmp_path, "'two'")) != first


@pytest.mark.parametrize(
    ("name", "set_up"),
    [
        ("words.py", "from words import word"),
        ("a/b.csv", "import pathlib\nword = pathlib.Path('a/b.csv').read_text()"),
    ],
)
def test_the_key_changes_with_a_file_beside_the_lesson(tmp_path, name, set_up):
    lesson = write_lesson(tmp_path, "word", set_up)
    (tmp_path / "a").mkdir()
    for word in ["first", "the second"]:
        before = key(lesson)
        (tmp_path / name).write_text(f"word = {word!r}")
        assert key(lesson) != before
        assert word in draw(lesson)


def test_the_cache_is_emptied_when_the_helpers_change(tmp_path, monkeypatch):
    data = tmp_path / "helpers" / "datasets" / "points.csv"
    data.parent.mkdir(parents=True)
    monkeypatch.setattr(cache, "SOURCES", [tmp_path / "helpers"])
    data.write_text("1")
    first = current_folder(tmp_path / "cache")
    assert current_folder(tmp_path / "cache") == first
    data.write_text("22")
    assert current_folder(tmp_path / "cache") != first
    assert not first.exists()
