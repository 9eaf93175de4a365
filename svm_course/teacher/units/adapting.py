"""A notebook as a unit has it: with the unit's map, neighbours, links and questions."""

import json
import posixpath
import re
from pathlib import Path, PurePosixPath
from string import ascii_lowercase
from typing import Any
from urllib.parse import quote

from svm_course.copying.blank_sets import NO_WORDS
from svm_course.copying.solution_blocks import BlockError, without_blocks
from svm_course.layout import GLOSSARY, problem_set
from svm_course.teacher.markdown import Span, rewritten, without_comments
from svm_course.teacher.units.pictures import attach_pictures
from svm_course.teacher.units.unit import (
    Lesson,
    Notebook,
    OwnQuestion,
    Unit,
    UnitError,
    students_notebook,
    without_solutions,
)

TOTAL = re.compile(r"There are (\d+) points(?:, of which (\d+) are for [^.]*)?")
Cell = dict[str, Any]


def as_markdown(text: str) -> str:
    """Markdown that shows plain text as it is."""
    escaped = re.sub(r"([\\`*_\[\]<>|#&~])", r"\\\1", " ".join(text.split()))
    return escaped.replace("$", "<span>\\$</span>")


def byline(unit: Unit) -> str:
    return " · ".join(map(as_markdown, filter(None, [unit.title, unit.teacher])))


def link_to(lesson: Lesson, folder: str = "") -> str:
    return f"[{lesson.title}]({folder}{quote(lesson.name)}.ipynb)"


def map_of(unit: Unit, folder: str = "") -> list[tuple[str, str]]:
    """Each part's title, with a table of its lessons. Links lead into `folder`."""
    tables = []
    for title, lessons in unit.parts():
        rows = ["| Lesson | The question that it answers |", "|---|---|"]
        for lesson in lessons:
            link = link_to(lesson, folder).replace("|", r"\|")
            rows.append(f"| {link} | {lesson.question} |")
        tables.append((title, "\n".join(rows)))
    return tables


def navigation(lesson: Lesson, unit: Unit) -> str:
    place = unit.lessons.index(lesson)
    links = [f"Previous: {link_to(each)}" for each in unit.lessons[:place][-1:]]
    links += [f"Next: {link_to(each)}" for each in unit.lessons[place + 1 :][:1]]
    return " | ".join(links)


def with_live_links(markdown: str, unit: Unit) -> str:
    """A link to a notebook or file that the class will not have becomes plain words."""
    places = {lesson.path.name: f"{lesson.name}.ipynb" for lesson in unit.lessons}
    places |= {path.name: place for place, path in unit.files.items()}
    places |= {x.name: f"homework/{x.name}" for x in unit.problem_sets.values()}
    places[GLOSSARY.name] = GLOSSARY.name

    def link_or_words(link: Span) -> str:
        if not link.path:
            return link.source
        path = posixpath.normpath(link.path)
        place = path if path in unit.files else places.get(PurePosixPath(path).name)
        return link.leading_to(quote(place) + link.anchor) if place else link.unlinked()

    return rewritten(markdown, link=link_or_words)


def markdown_cell(name: str, source: str, **metadata: Any) -> Cell:
    return {"cell_type": "markdown", "id": name, "metadata": metadata, "source": source}


def is_tagged(cell: Cell, tag: str) -> bool:
    return tag in cell.get("metadata", {}).get("tags", [])


def with_own_map(cells: list[Cell], lesson: Lesson, unit: Unit) -> list[Cell]:
    """The unit's map in place of the course's, and its own Previous and Next."""
    cells = [cell for cell in cells if not is_tagged(cell, "navigation")]
    places = [place for place, cell in enumerate(cells) if is_tagged(cell, "map")]
    cells = [cell for cell in cells if not is_tagged(cell, "map")]
    if lesson is unit.lessons[0]:
        tables = [f"**{title}**\n\n{table}" for title, table in map_of(unit)]
        source = "\n\n".join(["## The map", *tables])
        place = places[0] if places else len(cells)
        cells.insert(place, markdown_cell("unit-map", source, tags=["map"]))
    links = navigation(lesson, unit)
    return [*cells, markdown_cell("unit-navigation", links, tags=["navigation"])]


def adapted(lesson: Lesson, unit: Unit) -> Notebook:
    """A lesson as the class gets it: without solution blocks, and with its pictures."""
    notebook = students_notebook(lesson.path)
    # A copy that was taken from a handout has a byline already.
    cells = [cell for cell in notebook["cells"] if cell.get("id") != "unit-byline"]
    for cell in cells:
        if cell["cell_type"] == "markdown":
            attach_pictures(cell, lesson.path)
            cell["source"] = with_live_links(without_comments(cell["source"]), unit)
    if not unit.is_whole:
        cells = with_own_map(cells, lesson, unit)
    if unit.teacher or not unit.is_whole:
        cells.insert(1, markdown_cell("unit-byline", f"*{byline(unit)}*"))
    for place, cell in enumerate(cells):
        cell.setdefault("id", f"cell-{place}")
    return notebook | {"cells": cells, "nbformat_minor": 5}


def text_for_class(page: Path) -> str:
    """The text of the reference or the glossary, as the class gets it."""
    try:
        return without_comments(without_blocks(page.read_text(encoding="utf-8-sig")))
    except UnicodeDecodeError:
        raise UnitError(f"{page} must be saved in UTF-8.") from None
    except BlockError as error:
        raise UnitError(f"{page}: {error}.") from None


def with_new_total(introduction: str, points: int) -> str:
    """A set's first cell, once written questions for these points are added."""

    def new_total(old: re.Match[str]) -> str:
        total = f"There are {int(old[1]) + points} points"
        if old[2] is None:
            return total
        return f"{total}, of which {int(old[2]) + points} are for written answers"

    notice = f"**Your teacher has added a fourth problem, of {points} points.**"
    return f"{TOTAL.sub(new_total, introduction, count=1)}\n\n{notice}"


def own_parts(number: int, unit: Unit) -> dict[str, OwnQuestion]:
    """The teacher's questions for one set, by the name of their part: "set2_4a"."""
    theirs = [question for question in unit.questions if question.homework == number]
    return {f"set{number}_4{x}": each for x, each in zip(ascii_lowercase, theirs)}


def homework_of(number: int, unit: Unit | None) -> Notebook:
    """A problem set, with the teacher's questions as a fourth problem."""
    sets = unit.problem_sets if unit else {}
    path = sets.get(number, problem_set(number))
    # Importing nbformat would take as long as marking a class does.
    notebook = without_solutions(json.loads(path.read_bytes()), path, True)
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            attach_pictures(cell, path)
    if not (unit and (parts := own_parts(number, unit))):
        return notebook
    points = sum(question.points for question in parts.values())
    heading = f"## 4 · From your teacher\n\nThis problem is worth {points} points."
    added = [markdown_cell("own_questions", heading, deletable=False)]
    for part, question in parts.items():
        title = f"### {part[-2:]} (written, out of {question.points})"
        source = f"{title}\n\n{question.text.strip()}"
        added.append(markdown_cell(f"{part}_question", source, deletable=False))
        attach_pictures(added[-1], unit.path)
        nbgrader = {"grade": True, "grade_id": part, "points": question.points}
        nbgrader |= {"locked": False, "schema_version": 3, "solution": True}
        answer = markdown_cell(part, NO_WORDS, nbgrader=nbgrader)
        answer["metadata"]["deletable"] = False
        added.append(answer)
    first = notebook["cells"][0]
    first["source"] = with_new_total(first["source"], points)
    place = [cell["id"] for cell in notebook["cells"]].index("before_handing_in")
    notebook["cells"][place:place] = added
    return notebook
