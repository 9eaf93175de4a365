"""Turn a notebook into a page, without the parts that only a kernel could honour."""

import json
import re

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_output

from svm_course.authoring.refresh import strip_kernel_traces
from svm_course.book.errors import BookError
from svm_course.units import Lesson, Unit, adapted

STILL = '<div class="svm-still">'  # an Explorer's; the playground's has attributes
DROPPED_TAGS = {"notebook-only", "setup-check"}
STAND_IN = "A progress bar"  # how the note in its place begins

NOTEBOOK_ONLY = re.compile(
    r'<span class="notebook-only"(?:\s+data-book="([^"]*)")?>.*?</span>', re.DOTALL
)
EMPTY_ITEM = re.compile(r"^(?:[-*]|\d+\.) +$\n?", re.MULTILINE)
CHECKING = re.compile(
    r"^from checks import .*\n?|^check\((?:.*\)|.*\n(?: .*\n)*\))$", re.MULTILINE
)
BLANK_ANSWER = re.compile(r"^\w[\w, ]* = \.\.\.(?: +#.*)?$", re.MULTILINE)
LINTER_NOTE = re.compile(r" +# noqa\b.*")
COMMENTED_PARAGRAPH = re.compile(r"\n(?:\n#.*)+(?=\n\n|\Z)")


def tags(cell: NotebookNode) -> set[str]:
    """A cell's tags."""
    return set(cell.metadata.get("tags", []))


def is_still(output: NotebookNode) -> bool:
    """Whether an output is the stored picture of an Explorer."""
    return STILL in output.get("data", {}).get("text/html", "")


def is_stand_in(output: NotebookNode) -> bool:
    """Whether an output is only the note that takes the place of a widget."""
    return output.get("data", {}).get("text/plain", "").startswith(STAND_IN)


def slider_cells(cells: list[NotebookNode]) -> list[int]:
    """The indices of the cells whose sliders appear in the book."""
    return [
        index
        for index, cell in enumerate(cells)
        if any(map(is_still, cell.get("outputs", []))) and not tags(cell) & DROPPED_TAGS
    ]


def prose_for_book(markdown: str) -> str:
    """Some markdown, with each `notebook-only` span dropped or replaced."""
    replaced = NOTEBOOK_ONLY.sub(lambda span: span[1] or "", markdown)
    return EMPTY_ITEM.sub("", replaced)


def code_for_book(cell: NotebookNode) -> str:
    """A cell's code, without checks, blanks to fill in, or lines to uncomment."""
    code = CHECKING.sub("", cell.source)
    code = LINTER_NOTE.sub("", code)
    if "exercise" in tags(cell):
        code = BLANK_ANSWER.sub("", code)
    if "data" in tags(cell):
        code = COMMENTED_PARAGRAPH.sub("", code)
    return code.strip()


def adapt_code_cell(cell: NotebookNode, film: str | None) -> None:
    """Rewrite a code cell for the book. `film` is the HTML for its sliders, if any."""
    cell.source = code_for_book(cell)
    cell.outputs = [output for output in cell.outputs if not is_stand_in(output)]
    if "exercise" in tags(cell):
        cell.outputs = []  # the check's verdict
    if film:
        moving = new_output("display_data", {"text/html": film})
        cell.outputs = [moving if is_still(out) else out for out in cell.outputs]
    for data in (output.get("data", {}) for output in cell.outputs):
        if "text/html" in data:  # a still's note says to run the notebook
            data["text/html"] = NOTEBOOK_ONLY.sub("", data["text/html"])
    if cell.metadata.get("jupyter", {}).get("source_hidden"):
        cell.metadata["tags"] = [*tags(cell), "hide-input"]


def page_of(lesson: Lesson, unit: Unit, films: dict[str, str]) -> NotebookNode:
    """A notebook as the book shows it. `films` holds HTML by the id of its cell."""
    notebook = nbformat.reads(json.dumps(adapted(lesson, unit)), as_version=4)
    strip_kernel_traces(notebook)  # in case it was saved with live sliders
    kept = []
    for index, cell in enumerate(notebook.cells):
        if tags(cell) & DROPPED_TAGS:
            continue
        if cell.cell_type == "code":
            adapt_code_cell(cell, films.get(cell.id))
        else:
            cell.source = prose_for_book(cell.source)
            if re.search("<span[^>]*notebook-only", cell.source):
                raise BookError(
                    f"{lesson.path.name} has a malformed span in cell {index + 1}. Write "
                    '<span class="notebook-only" data-book="words">words</span>, '
                    "with or without data-book."
                )
        if cell.source.strip():
            kept.append(cell)
    notebook.cells = kept
    return notebook
