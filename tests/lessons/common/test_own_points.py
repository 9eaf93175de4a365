"""Lessons 11 and 12 take a learner's own points in the same way."""

import re

import numpy as np
import pytest

from helpers import two_clouds
from helpers.own_points import print_far_values
from tests.support.editing import cells_tagged, frame
from tests.support.lessons import by_lesson
from tests.support.own_points import typed, with_data

pytestmark = pytest.mark.one_python


BOTH = by_lesson(["11", "12"])


@pytest.mark.parametrize("number", BOTH)
@pytest.mark.parametrize(("example", "label"), [(1, "no|in"), (2, "Adelie")])
def test_the_commented_examples_work(number, example, label):
    (cell,) = cells_tagged(number, "data")
    _, *lines = cell.source.split("\n\n")[example].splitlines()
    code = "\n".join(line.removeprefix("# ") for line in lines)
    _, _, explorer = with_data(number, code)
    assert re.search(f"class −1: ({label})", frame(explorer).words)


@pytest.mark.parametrize("number", BOTH)
def test_awkward_units_and_labels_change_no_result(number):
    X, y = two_clouds(12, spread=2, seed=5)
    standard = typed(100 * X, y)
    awkward = typed(X * [1e-5, 1e6] + [0, 1e9], np.where(y > 0, "yes", "no"))
    captions = []
    for lines in (standard, awkward):
        _, text, explorer = with_data(number, lines)
        assert "standardised" in text and "stopped too soon" not in text
        captions.append(frame(explorer).words.split(" | ")[0])
    assert captions[0] == captions[1]


@pytest.mark.parametrize("number", BOTH)
@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("X = np.ones((len(y), 3))", r"shape \(\d+, 3\).*two features"),
        ("X = [[1, 2], [3]]", "rows of X differ in length"),
        ("y = y[:5]", r"shape \(5,\)"),
        ("y = np.arange(len(X)) % 3", "3 classes"),
    ],
)
def test_a_wrong_shape_gets_one_plain_message(number, lines, message):
    with pytest.raises(ValueError, match=message) as caught:
        with_data(number, lines)
    assert caught.value._render_traceback_() == [str(caught.value)]


@pytest.mark.parametrize("number", BOTH)
def test_a_mistyped_value_is_named(number):
    X, y = two_clouds(10, spread=1, seed=0)
    X += 170
    assert "Caution" not in with_data(number, typed(X, y))[1]
    X[3, 1] = 17000
    assert "feature 2 has the value 17000" in with_data(number, typed(X, y))[1]


def test_a_rare_category_and_a_long_tail_are_not_taken_for_slips(capsys):
    rare = np.arange(200) == 7
    tail = np.random.default_rng(0).exponential(size=200)
    print_far_values(np.column_stack([rare, tail]))
    assert capsys.readouterr().out == ""
