"""The committed form of every lesson."""

import ast
import copy
import re
from html import escape
from itertools import pairwise
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from nbconvert import HTMLExporter, LatexExporter

import helpers
from svm_course.layout import NOTEBOOKS
from tests.support.lessons import LESSONS, code_cells, notebook, outputs, tagged

each_lesson = pytest.mark.parametrize("number", LESSONS)


def functions(source):
    body = ast.parse(source).body
    return {
        node.name: ast.dump(node) for node in body if isinstance(node, ast.FunctionDef)
    }


@each_lesson
def test_is_committed_after_one_clean_run(number):
    counts = [cell.execution_count for cell in code_cells(number)]
    assert counts == list(range(1, len(counts) + 1))
    assert not [
        o
        for o in outputs(number)
        if o.output_type == "error" or o.get("name") == "stderr"
    ]
    assert "widgets" not in notebook(number).metadata
    assert "<style" not in str(outputs(number))
    assert "application/vnd.jupyter.widget" not in LESSONS[number].read_text(
        encoding="utf-8"
    )


@each_lesson
def test_nbval_compares_every_cell(number):
    for cell in code_cells(number):
        assert not re.search(
            "nbval|raises-exception", cell.source + str(cell.metadata), re.I
        )


def figures(number):
    """The data of each stored figure, after that of the output before it."""
    bundles = [output.get("data", {}) for output in outputs(number)]
    return [pair for pair in pairwise([{}, *bundles]) if "image/png" in pair[1]]


@each_lesson
def test_every_figure_is_stored_once_and_follows_its_description(number):
    assert figures(number)
    assert "base64," not in str(outputs(number))
    for before, figure in figures(number):
        assert figure.keys() == {"image/png", "text/plain"}
        assert len(figure["text/plain"]) >= 20
        assert escape(figure["text/plain"]) in before["text/html"]


@pytest.mark.parametrize("number", ["00", "13"])  # sliders, a playground and a bar
def test_a_sanitised_export_to_html_keeps_every_figure_and_prints_no_markup(number):
    exporter = HTMLExporter(sanitize_html=True)
    html, _ = exporter.from_notebook_node(notebook(number))
    shown = BeautifulSoup(html, "html.parser").select(".jp-OutputArea-output")
    sources = [image["src"] for area in shown for image in area.select("img")]
    pngs = [figure["image/png"] for _, figure in figures(number)]
    assert sources == [f"data:image/png;base64,{png}" for png in pngs]
    for area in shown:
        assert not re.search(r"</?(div|span|img|style|em)\b|base64|svm-", area.text)


@each_lesson
@pytest.mark.filterwarnings("ignore:Your element with mimetype")  # the descriptions
def test_an_export_to_latex_keeps_every_figure(number):
    lesson = copy.deepcopy(notebook(number))
    lesson.cells = [cell for cell in lesson.cells if cell.cell_type == "code"]
    latex, _ = LatexExporter().from_notebook_node(lesson)  # prose would need pandoc
    assert latex.count(".png}") == len(figures(number))


@each_lesson
def test_every_slider_leaves_a_still_picture(number):
    for cell in code_cells(number):
        if "Explorer(" in cell.source:
            *_, words, picture = cell.outputs
            assert words.data["text/html"].startswith('<div class="svm-still"')
            assert "image/png" in picture.data


@each_lesson
def test_links_lead_somewhere(number):
    prose = "\n".join(
        c.source for c in notebook(number).cells if c.cell_type == "markdown"
    )
    links = re.findall(r"\]\((?!https:)([^)]+)\)", prose)
    assert links
    assert [link for link in links if not (NOTEBOOKS / link).exists()] == []


def test_functions_shown_in_lessons_are_those_in_helpers():
    shipped = {}
    for path in Path(helpers.__file__).parent.glob("*.py"):
        shipped |= functions(path.read_text(encoding="utf-8"))
    cells = [
        c for number in LESSONS for c in code_cells(number) if tagged(c, "in-helpers")
    ]
    assert cells
    for cell in cells:
        assert functions(cell.source)
        for name, tree in functions(cell.source).items():
            assert tree == shipped[name], name
