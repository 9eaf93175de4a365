"""Each route through the course works without the lessons that it skips."""

import re
from itertools import pairwise

import pytest

from svm_course.layout import ROOT, TEACHING
from svm_course.teacher.units import map_of, read_unit
from tests.support.lessons import LESSONS, notebook

ROW = re.compile(r"(?m)^\| ([A-Z][a-z ]+) \| (00[\d, to]+) \| (\d+½?) \|")


def prose_of(number):
    cells = notebook(number).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def listed(words):
    """The lessons meant by words such as "00, 01, 11 to 13"."""
    stretches = [(part[:2], part[-2:]) for part in words.split(", ")]
    return [n for n in LESSONS if any(low <= n <= high for low, high in stretches)]


def needed_by(number):
    (sentence,) = re.findall(r"You need (.*)", notebook(number).cells[0].source)
    return set(re.findall(r"\]\((\d\d)_", sentence))


def minutes_for(number):
    return int(re.search(r"[Aa]llow (\d+) minutes", prose_of(number))[1])


ROUTES = ROW.findall(prose_of("00"))
each_route = pytest.mark.parametrize(("name", "words", "hours"), ROUTES)


def test_the_readme_offers_the_same_three_routes():
    assert len(ROUTES) == 3
    assert ROW.findall((ROOT / "README.md").read_text(encoding="utf-8")) == ROUTES


@each_route
def test_a_route_is_a_unit_that_lacks_no_prerequisite(name, words, hours):
    file = name.lower().removeprefix("the ").replace(" ", "_")
    unit = read_unit(TEACHING / "units" / f"{file}.toml")
    numbers = [lesson.number for lesson in unit.lessons if lesson.number in LESSONS]
    assert numbers == listed(words)
    assert unit.warnings == []


@pytest.mark.parametrize("number", LESSONS)
def test_the_list_of_lessons_agrees_with_what_each_says(number):
    (lesson,) = (each for each in read_unit().lessons if each.number == number)
    assert lesson.minutes == minutes_for(number)
    assert set(lesson.needs) == (set() if number == "00" else needed_by(number))


def test_the_map_in_lesson_00_is_the_list_of_lessons():
    tables = [f"**{title}**\n\n{table}" for title, table in map_of(read_unit())[1:]]
    assert "\n\n".join(["## The map", *tables]) in prose_of("00")


@each_route
def test_each_lesson_leads_on_to_the_next_on_its_route(name, words, hours):
    for number, following in pairwise(listed(words)):
        assert LESSONS[following].name in notebook(number).cells[-1].source


@each_route
def test_the_hours_are_the_lessons_own_to_the_nearest_half(name, words, hours):
    minutes = sum(map(minutes_for, listed(words)))
    assert float(hours.replace("½", ".5")) == round(minutes / 30) / 2


@pytest.mark.parametrize("number", [n for n in LESSONS if n >= "16"])
def test_a_lesson_from_part_5_on_asks_for_a_proof_and_folds_a_model_answer(number):
    assert re.search(r"\*\*\d\. (Prove|Derive) it\.\*\*", prose_of(number))
    assert "<summary>Model answer</summary>\n\n" in prose_of(number)
