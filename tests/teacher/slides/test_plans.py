"""The plans fit their classes, and ask for nothing before it has been taught."""

import re
import tomllib
from functools import cache
from itertools import groupby
from typing import NamedTuple

import pytest

from svm_course.layout import NOTEBOOKS, ROOT, TEACHING
from svm_course.teacher.units import read_unit
from tests.support.decks import decks_in, shown, words

rereading = pytest.importorskip("svm_course.teacher.slides.rereading")
syntax = pytest.importorskip("svm_course.teacher.slides.syntax")

THREE_WEEKS = TEACHING / "units" / "three_weeks.toml"
WEEKLY = [f"class_{number}" for number in range(1, 7)]
CONTENTS = tomllib.loads((NOTEBOOKS / "contents.toml").read_text("utf-8"))
HOMEWORK_NEEDS = {each["number"]: set(each["needs"]) for each in CONTENTS["homework"]}
PREPARATION = {"00"}
MOST_SLIDES = 40
LEAST_MINUTES_A_SLIDE = 1.5
LESSON = re.compile(r"\b\d\d\b")
LAYOUT = re.compile(r"\\(begin|end)\{aligned\}|\\q?quad|\\[,;\\]|[\s&.,]")

each_class = pytest.mark.parametrize("name", ["90_minutes", *WEEKLY])
each_plan = pytest.mark.parametrize("plan", ["A short course", "A three-week unit"])


class Stretch(NamedTuple):
    start: float
    end: float
    slides: int


@cache
def decks():
    return decks_in(read_unit(THREE_WEEKS)) | decks_in(read_unit())


def stretches(deck):
    """The slides after the cover, grouped by the clock in their notes."""

    def clock(slide):
        return re.match(r"Minutes (\S+) to (\S+?)\.(?!\d)", words(slide.notes)).groups()

    return [
        Stretch(float(start), float(end), len(list(slides)))
        for (start, end), slides in groupby(deck.slides[1:], clock)
    ]


def rows_of(plan):
    """A plan's table in the guide: for each class, its cells by their headings."""
    guide = (ROOT / "docs" / "teaching.md").read_text("utf-8")
    section = guide.partition(f"### {plan}")[2].partition("\n#")[0]
    lines = [line for line in section.splitlines() if line.startswith("|")]
    headings, _, *rows = [list(map(str.strip, x.split("|")[1:-1])) for x in lines]
    return [dict(zip(headings, row, strict=True)) for row in rows]


def taught_in(rows):
    return PREPARATION.union(*(LESSON.findall(row["Lessons"]) for row in rows))


def homework_in(text):
    return [int(number) for number in re.findall(r"(?i)homework (\d)", text)]


def on_screen(deck):
    return " ".join(" ".join([slide.title, *shown(slide)]) for slide in deck.slides)


def lessons_named_by(deck):
    return set(re.findall(r"(?i)lessons? (\d\d)", on_screen(deck)))


@each_class
def test_a_class_fills_90_minutes_and_its_slides_fit_them(name):
    deck = decks()[name]
    parts = stretches(deck)
    assert deck.minute == sum(part.end - part.start for part in parts) == 90
    assert len(deck.slides) <= MOST_SLIDES
    for part in parts:
        assert part.end - part.start >= LEAST_MINUTES_A_SLIDE * part.slides, part


@each_class
def test_a_class_runs_from_a_title_and_an_outline_to_a_summary(name):
    cover, *others = decks()[name].slides
    assert cover.title
    assert "estimates" in words(cover.notes)
    assert [others[0].title, others[-1].title] == ["Outline", "Summary"]
    assert [slide.title for slide in others if slide.is_cover or slide.lacks] == []


@each_class
def test_a_class_types_no_formula_that_a_lesson_displays(name):
    deck = decks()[name]
    cells = [cell for lesson in deck.lessons.values() for cell in lesson]
    formulas = [p.source for cell in cells for p in cell.parts if p.kind == "formula"]
    displayed = LAYOUT.sub("", "".join(formulas))
    for typed in re.findall(r"(?s)\$\$(.*?)\$\$", deck.path.read_text("utf-8")):
        assert LAYOUT.sub("", typed) not in displayed


@each_class
@pytest.mark.quotes_lesson
def test_no_slide_of_a_class_is_waiting_to_be_reread(name):
    assert list(rereading.to_reread(decks()[name])) == []


@pytest.mark.parametrize("skipped", ["lesson", "hull", "plain method"])
def test_the_single_class_does_not_speak_of_what_it_skips(skipped):
    assert skipped not in on_screen(decks()["90_minutes"]).lower()


@pytest.mark.parametrize(("place", "name"), list(enumerate(WEEKLY)))
def test_a_weekly_deck_is_the_class_that_the_guide_describes(place, name):
    rows = rows_of("A three-week unit")
    row = rows[place]
    deck = decks()[name]
    assert f"/{name}.md" in row["Class"]

    lines = [x for x in syntax.lines_of(deck.path) if x.command == "slides"]
    borrowed = {syntax.lesson_and_name(line.text)[0] for line in lines}
    assert borrowed | PREPARATION == taught_in([row])
    assert lessons_named_by(deck) <= taught_in(rows[: place + 1])

    ends = {part.end for part in stretches(deck)}
    minute = 0
    for minutes in re.findall(r"\d+", row["Minutes"]):
        minute += int(minutes)
        assert minute in ends
    assert minute == 90

    given_out = homework_in(row["Afterwards"])
    assert set(given_out) <= set(homework_in(on_screen(deck)))


@each_plan
def test_a_plan_teaches_each_lesson_after_those_that_it_needs(plan):
    needs = {lesson.number: set(lesson.needs) for lesson in read_unit().lessons}
    taught = set(PREPARATION)
    for row in rows_of(plan):
        for number in LESSON.findall(row["Lessons"]):
            assert needs[number] <= taught, number
            taught.add(number)


@each_plan
def test_homework_is_set_after_its_lessons_and_before_the_last_class(plan):
    rows = rows_of(plan)
    given_out = [
        (number, held)
        for held, row in enumerate(rows, start=1)
        for number in homework_in(row["Afterwards"])
    ]
    assert given_out
    for number, held in given_out:
        assert HOMEWORK_NEEDS[number] <= taught_in(rows[:held])
        assert held < len(rows)


def test_the_three_week_unit_holds_what_its_plan_teaches_and_sets():
    unit = read_unit(THREE_WEEKS)
    rows = rows_of("A three-week unit")
    assert unit.warnings == []
    assert [path.stem for path in unit.decks] == WEEKLY
    assert {x.number for x in unit.lessons} == taught_in(rows) | {"playground"}
    assert unit.homework == homework_in(" ".join(row["Afterwards"] for row in rows))


def test_the_slide_of_costs_gives_the_lessons_price_of_a_miss():
    deck = decks()["18_rare_classes"]
    code = "\n".join(part.source for cell in deck.cells for part in cell.parts)
    price = float(re.search(r"(?m)^miss_cost = ([\d.]+)", code)[1])
    (slide,) = [x for x in deck.slides if x.title == "Let the costs set the threshold"]
    assert f"$m = {price:g}$" in slide.typed
