"""A setting that cannot work is named in one line, and the others give a lesson."""

import re

import numpy as np
import pytest

from helpers.settings import LIMITS, Unusable
from tests.support.editing import Session, cells_tagged, settings_of, words_of
from tests.support.lessons import LESSONS, by_lesson, code_cells, tagged

pytestmark = pytest.mark.one_python

WITH_SETTINGS = [number for number in LESSONS if cells_tagged(number, "settings")]


NEVER_USABLE = [-1, np.inf, np.nan, "3", None, True, 1j, [1], np.ones((9, 9))]


ALSO_UNUSABLE = {
    "seed": [0.5, 3.0],
    "n_per_class": [0, 2.5, 10**9],
    "n_points": [0, 2.5, 50.0, 10**9],
    "spread": [1e300],
    "epsilon": [1e300],
}


UNUSABLE_IF_POSITIVE = [0, 1e-300, 1e300]


MAY_BE_INFINITE = [("11", "C"), ("12", "C")]


@pytest.mark.parametrize("number", by_lesson(WITH_SETTINGS))
def test_a_bad_value_of_any_setting_is_named_in_one_line(number):
    session = Session(number)
    (data,) = cells_tagged(number, "data")
    for cell in code_cells(number):
        if tagged(cell, "data"):
            break
        session.run(cell)
    for name, shipped in settings_of(number).items():
        for value in NEVER_USABLE + ALSO_UNUSABLE.get(name, UNUSABLE_IF_POSITIVE):
            session.namespace[name] = value
            if value is np.inf and (number, name) in MAY_BE_INFINITE:
                session.run(data)
                continue
            with pytest.raises(Unusable, match=f"^Make {name} a ") as caught:
                session.run(data)
            (line,) = caught.value._render_traceback_()
            assert "\n" not in line
        session.namespace[name] = shipped


@pytest.mark.parametrize("end", [0, 1], ids=["least", "most"])
@pytest.mark.parametrize("number", by_lesson(["11", "12", "14", "15", "17", "20"]))
def test_a_lesson_works_at_the_ends_of_the_ranges(number, end):
    ends = {name: LIMITS[name][end] for name in ("spread", "C", "gamma", "nu")}
    words = words_of(number, n_per_class=4.0, n_points=8, **ends)
    assert not re.search(r"\bnan\b", words), words


@pytest.mark.parametrize("number", by_lesson(["03", "04", "05"]))
def test_a_few_points_far_apart_are_shrunk_to_what_slsqp_can_solve(number):
    words = words_of(number, seed=0, n_per_class=4, spread=1e6)
    assert "start from spread 100" in words
