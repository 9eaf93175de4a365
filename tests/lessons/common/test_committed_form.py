"""The committed form of every lesson."""

import ast
import copy
import re
from pathlib import Path

import pytest
from nbconvert import LatexExporter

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


@each_lesson
def test_every_figure_has_alt_text(number):
    bundles = [output.get("data", {}) for output in outputs(number)]
    images = [
        tag
        for data in bundles
        for tag in re.findall("<img.*?>", data.get("text/html", ""))
    ]
    assert images
    assert all(re.search('alt="[^"]{20,}"', tag) for tag in images)
    assert len(images) == sum("image/png" in data for data in bundles)


@each_lesson
def test_an_export_to_latex_keeps_every_figure(number):
    lesson = copy.deepcopy(notebook(number))
    lesson.cells = [cell for cell in lesson.cells if cell.cell_type == "code"]
    latex, _ = LatexExporter().from_notebook_node(lesson)  # prose would need pandoc
    assert latex.count(".png}") == str(lesson).count("<img alt=")


@each_lesson
def test_every_slider_leaves_a_still_picture(number):
    for cell in code_cells(number):
        if "Explorer(" in cell.source:
            assert "<img" in cell.outputs[-1].data["text/html"]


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
