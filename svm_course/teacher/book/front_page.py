"""The book's first page, and the list of pages that becomes its sidebar."""

import json
from pathlib import Path
from string import Template
from urllib.parse import quote

from nbformat import NotebookNode

from svm_course.layout import GLOSSARY
from svm_course.teacher.units import Lesson, Unit, map_of, read_unit
from svm_course.teacher.units.adapting import as_markdown
from svm_course.teacher.units.reading import WHOLE_COURSE

OPENING = Path(__file__).with_name("opening.md")
ROUTES = ["article", "optimisation", "machine_learning"]  # in teaching/units
ABOUT = """\
This book needs no network, and nothing installed. The lessons also come as
Jupyter notebooks, in which the code can be changed and answers are checked."""
FOR_TEACHERS = """\
This is the teacher's copy, with the <a href="slides/index.html">slides</a> and the
speaker's notes. Do not publish it."""


def first_board(pages: dict[Lesson, NotebookNode]) -> str:
    """The HTML of the first live playground in the lessons."""
    cells = [cell for page in pages.values() for cell in page.cells]
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    shown = [output.get("data", {}).get("text/html", "") for output in outputs]
    return next((html for html in shown if "data-playground=" in html), "")


def route(name: str) -> str:
    """An item of a list: a route's title, its hours, and a link to each lesson."""
    unit = read_unit(WHOLE_COURSE.with_stem(name))
    half_hours = round(sum(lesson.minutes for lesson in unit.lessons) / 30)
    hours = f"{half_hours // 2}{'½' * (half_hours % 2)} hours"
    links = [f"[{each.number}]({quote(each.name)}.ipynb)" for each in unit.lessons]
    return f"- **{as_markdown(unit.title)}**, in {hours}\\\n  {' '.join(links)}"


def sidebar_group(caption: str, names: list[str]) -> str:
    options = [":hidden:", f":caption: {json.dumps(caption, ensure_ascii=False)}"]
    entries = [f"/{name}" for name in names]
    return "\n".join(["```{toctree}", *options, "", *entries, "```"])


def front_page(unit: Unit, pages: dict[Lesson, NotebookNode], with_slides: bool) -> str:
    """The page as Markdown. The whole course opens with a board and the routes."""
    blocks = [f"# {as_markdown(unit.title)}"]
    if unit.teacher:
        blocks.append(f"*{as_markdown(unit.teacher)}*")
    if unit.is_whole:
        opening = Template(OPENING.read_text(encoding="utf-8"))
        routes = "\n".join(map(route, ROUTES))
        blocks.append(opening.substitute(board=first_board(pages), routes=routes))
    blocks.append(ABOUT)
    if with_slides:
        blocks.append(FOR_TEACHERS)
    for title, lessons in unit.parts():
        blocks.append(sidebar_group(title, [lesson.name for lesson in lessons]))
    blocks.append(sidebar_group("To look up", [GLOSSARY.stem, "reference"]))
    blocks += [f"## {title}\n\n{table}" for title, table in map_of(unit)]
    return "\n\n".join(blocks) + "\n"
