"""Turn a notebook into a page, without the parts that only a kernel could honour."""

import json
import re
from base64 import b64decode
from itertools import pairwise
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_output, to_notebook_json

from svm_course.teacher.book.errors import BookError
from svm_course.teacher.book.running import Step
from svm_course.teacher.markdown import spans_in
from svm_course.teacher.units import Lesson, Unit, adapted
from svm_course.teacher.units.pictures import attachment_name
from svm_course.teacher.units.unit import read_notebook, students_notebook
from svm_widgets.live import WIDGET_VIEW, without_widgets
from svm_widgets.pictures import description, image_tag

STILL = '<div class="svm-still">'  # an Explorer's; the playground's has attributes
DROPPED_TAGS = {"notebook-only", "setup-check"}
WIDGET_NOTE = "<p><em>In the notebook, there is a live widget here.</em></p>"

NOTEBOOK_ONLY = re.compile(
    r'<span class="notebook-only"(?:\s+data-book="([^"]*)")?>.*?</span>', re.DOTALL
)
EMPTY_ITEM = re.compile(r"^(?:[-*]|\d+\.) +$\n?", re.MULTILINE)
CHECKS_IMPORT = re.compile(r"^from checks import .*\n?", re.MULTILINE)
CHECKING = re.compile(r"^check\((?:.*\)|.*\n(?: .*\n)*\))$", re.MULTILINE)
BLANK_ANSWER = re.compile(r"^\w[\w, ]* = \.\.\.(?: +#.*)?$", re.MULTILINE)
LINTER_NOTE = re.compile(r" +# noqa\b.*")
COMMENTED_PARAGRAPH = re.compile(r"\n(?:\n#.*)+(?=\n\n|\Z)")


def tags(cell: NotebookNode) -> set[str]:
    """A cell's tags."""
    return set(cell.metadata.get("tags", []))


def is_still(output: NotebookNode) -> bool:
    """Whether an output is the stored picture of an Explorer."""
    return STILL in output.get("data", {}).get("text/html", "")


def slider_cells(cells: list[NotebookNode]) -> list[int]:
    """The indices of the cells whose sliders appear in the book."""
    return [
        index
        for index, cell in enumerate(cells)
        if any(map(is_still, cell.get("outputs", []))) and not tags(cell) & DROPPED_TAGS
    ]


def steps_of(lesson: Path) -> list[Step]:
    """A lesson's code, as far as the last slider that the book shows.

    The code has its solution blocks, since a later slider may need what they define.
    """
    cells = read_notebook(lesson)["cells"]
    sliders = slider_cells(students_notebook(lesson)["cells"])
    steps = []
    for index, cell in enumerate(cells[: sliders[-1] + 1]):
        if cell.cell_type == "code":
            has_failed = any(output.output_type == "error" for output in cell.outputs)
            has_sliders = index in sliders
            may_fail = not has_sliders and (has_failed or not cell.execution_count)
            outputs = json.dumps(outputs_for_book(cell))
            steps.append(Step(cell.source, has_sliders, may_fail, outputs))
    return steps


def prose_for_book(markdown: str) -> str:
    """Some markdown, with each `notebook-only` span dropped or replaced."""
    replaced = NOTEBOOK_ONLY.sub(lambda span: span[1] or "", markdown)
    return EMPTY_ITEM.sub("", replaced)


def code_for_book(cell: NotebookNode) -> str:
    """A cell's code, without checks, blanks to fill in, or lines to uncomment."""
    code = CHECKS_IMPORT.sub("", cell.source)
    code = LINTER_NOTE.sub("", code)
    if "exercise" in tags(cell):
        code = CHECKING.sub("", code)
        code = BLANK_ANSWER.sub("", code)
    if "data" in tags(cell):
        code = COMMENTED_PARAGRAPH.sub("", code)
    return code.strip()


def put_figures_in_html(outputs: list[NotebookNode]) -> None:
    """Give each PNG its alt text. One of ours takes the place of its description."""
    data: list[dict] = [{}, *(output.get("data", {}) for output in outputs)]
    for before, figure in pairwise(data):
        if "image/png" not in figure or "text/html" in figure:
            continue
        alt = figure.get("text/plain", "")
        image = image_tag(b64decode(figure["image/png"]), alt)
        figure.clear()
        if description(alt) in before.get("text/html", ""):
            before["text/html"] = before["text/html"].replace(description(alt), image)
        else:
            figure["text/html"] = image


def outputs_for_book(cell: NotebookNode) -> list[NotebookNode]:
    """A cell's outputs, with a note for any widget that has only a `repr`."""
    if "exercise" in tags(cell):
        return []  # the check's verdict
    put_figures_in_html(cell.outputs)
    for data in (output.get("data", {}) for output in cell.outputs):
        if set(data) == {WIDGET_VIEW, "text/plain"}:
            data["text/html"] = WIDGET_NOTE
        if "text/html" in data:  # a still's note says to run the notebook
            data["text/html"] = NOTEBOOK_ONLY.sub("", data["text/html"])
            data.pop("image/png", None)
    return without_widgets(cell.outputs)


def adapt_code_cell(cell: NotebookNode) -> None:
    cell.source = code_for_book(cell)
    cell.outputs = outputs_for_book(cell)
    if cell.metadata.get("jupyter", {}).get("source_hidden"):
        cell.metadata["tags"] = sorted(tags(cell) | {"hide-input"})


def add_films(page: NotebookNode, films: list[str]) -> None:
    """Put the HTML of each film in the place of its still picture."""
    for index, film in zip(slider_cells(page.cells), films, strict=True):
        cell = page.cells[index]
        moving = new_output("display_data", {"text/html": film})
        cell.outputs = [moving if is_still(out) else out for out in cell.outputs]


def check_prose(cell: NotebookNode, lesson: Lesson) -> None:
    """Raise `BookError` if a markdown cell cannot be shown as its author meant."""
    first_line = cell.source.strip().partition("\n")[0][:60]
    place = f"In {lesson.path.name}, the cell that begins {first_line!r}"
    if re.search("<span[^>]*notebook-only", cell.source):
        raise BookError(
            f"{place} has a malformed span. Write "
            '<span class="notebook-only" data-book="words">words</span>, '
            "with or without data-book."
        )
    for name in map(attachment_name, spans_in(cell.source, "picture")):
        if name and name not in cell.get("attachments", {}):
            raise BookError(f"{place} has no attachment {name}. Paste it in again.")


def strip_kernel_metadata(notebook: NotebookNode) -> None:
    """Drop what holds only for one run: the widgets' state, and Python's version."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}


def page_of(lesson: Lesson, unit: Unit) -> NotebookNode:
    """A lesson as the book shows it, with still pictures for its sliders."""
    page = to_notebook_json(adapted(lesson, unit))
    page.cells = [cell for cell in page.cells if not tags(cell) & DROPPED_TAGS]
    for cell in page.cells:
        if cell.cell_type == "code":
            adapt_code_cell(cell)
        elif cell.cell_type == "markdown":
            cell.source = prose_for_book(cell.source)
            check_prose(cell, lesson)
        elif cell.source.strip():  # raw text, which Jupyter shows as it is
            cell.update(cell_type="markdown", source=f"~~~~text\n{cell.source}\n~~~~")
    strip_kernel_metadata(page)
    page.cells = [c for c in page.cells if c.source.strip() or c.get("outputs")]
    return page
