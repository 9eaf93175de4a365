"""Each route through the course works without the lessons that it skips."""

from itertools import pairwise

import pytest

from svm_course.layout import TEACHING
from svm_course.teacher.units import read_unit
from tests.support.lessons import LESSONS, notebook


@pytest.mark.parametrize(
    "route", ["article", "optimisation", "machine_learning", "whole_course"]
)
def test_a_route_lacks_no_prerequisite_and_each_lesson_links_to_the_next(route):
    unit = read_unit(TEACHING / "units" / f"{route}.toml")
    assert unit.warnings == []
    numbers = [lesson.number for lesson in unit.lessons if lesson.number in LESSONS]
    for number, following in pairwise(numbers):
        assert LESSONS[following].name in notebook(number).cells[-1].source
