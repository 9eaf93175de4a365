"""Turn a notebook into a page, without the parts that only a kernel could honour."""

import re
from pathlib import Path
from urllib.parse import unquote

from nbformat import NotebookNode
from nbformat.v4 import new_output, to_notebook_json

from svm_course.authoring.refresh import strip_kernel_traces
from svm_course.teacher.book.errors import BookError
from svm_course.teacher.book.running import Step
from svm_course.teacher.units import Lesson, Unit, adapted
from svm_course.teacher.units.pictures import CODE
from svm_course.teacher.units.unit import read_notebook, students_notebook
from svm_widgets.live import WIDGET_VIEW

STILL = '<div class="svm-still">'  # an Explorer's; the playground's has attributes
DROPPED_TAGS = {"notebook-only", "setup-check"}
STAND_IN = "A progress bar"  # how the note in its place begins
WIDGET_NOTE = "<p><em>In the notebook, there is a live widget here.</em></p>"

ATTACHMENT = re.compile(
    rf"""(?s){CODE} | <!--.*?-->
    | (?P<before>\]\(<?|\]:\ +|<img\b[^>]*?\bsrc=["'])attachment:
      (?P<name>(?:[^"'<>()\n]|\([^()\n]*\))+?)(?=\ +"|["'>)\n]|\Z)""",
    re.VERBOSE,
)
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


def steps_of(lesson: Path) -> list[Step]:
    """A lesson's code, as far as the last slider that the book shows.

    The code has its solution blocks, since a later slider may need what they define.
    """
    cells = to_notebook_json(read_notebook(lesson)).cells
    sliders = slider_cells(to_notebook_json(students_notebook(lesson)).cells)
    steps = []
    for index, cell in enumerate(cells[: sliders[-1] + 1]):
        if cell.cell_type == "code":
            has_failed = any(output.output_type == "error" for output in cell.outputs)
            may_fail = has_failed or not cell.get("execution_count")
            has_sliders = index in sliders
            steps.append(Step(cell.source, has_sliders, may_fail and not has_sliders))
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


def adapt_code_cell(cell: NotebookNode, film: str | None) -> None:
    """Rewrite a code cell for the book. `film` is the HTML for its sliders, if any."""
    cell.source = code_for_book(cell)
    if "exercise" in tags(cell):
        cell.outputs = []  # the check's verdict
    if film:
        moving = new_output("display_data", {"text/html": film})
        cell.outputs = [moving if is_still(out) else out for out in cell.outputs]
    for data in (output.get("data", {}) for output in cell.outputs):
        if "text/html" in data:  # a still's note says to run the notebook
            data["text/html"] = NOTEBOOK_ONLY.sub("", data["text/html"])
    if cell.metadata.get("jupyter", {}).get("source_hidden"):
        cell.metadata["tags"] = sorted(tags(cell) | {"hide-input"})


def replace_widgets(cell: NotebookNode) -> None:
    """Drop our progress bars, and put a note for a widget that has only a `repr`."""
    cell.outputs = [output for output in cell.outputs if not is_stand_in(output)]
    for output in cell.outputs:
        if set(output.get("data", {})) == {WIDGET_VIEW, "text/plain"}:
            output.data = {"text/html": WIDGET_NOTE}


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
    for match in ATTACHMENT.finditer(cell.source):
        name = match["name"]
        if name and unquote(name) not in cell.get("attachments", {}):
            raise BookError(f"{place} has no attachment {name}. Paste it in again.")


def page_of(lesson: Lesson, unit: Unit, films: dict[str, str]) -> NotebookNode:
    """A lesson as the book shows it. `films` holds HTML by the id of its cell."""
    page = to_notebook_json(adapted(lesson, unit))
    page.cells = [cell for cell in page.cells if not tags(cell) & DROPPED_TAGS]
    for cell in page.cells:
        if cell.cell_type == "code":
            replace_widgets(cell)
            adapt_code_cell(cell, films.get(cell.id))
        elif cell.cell_type == "markdown":
            cell.source = prose_for_book(cell.source)
            check_prose(cell, lesson)
        elif cell.source.strip():  # raw text, which Jupyter shows as it is
            cell.update(cell_type="markdown", source=f"~~~~text\n{cell.source}\n~~~~")
    strip_kernel_traces(page)  # in case it was saved with live sliders
    page.cells = [c for c in page.cells if c.source.strip() or c.get("outputs")]
    return page
