"""Fill in a problem set as a student would, and run and mark it without a kernel."""

import contextlib
import io
import re
from unittest.mock import patch

import nbformat
from nbformat.v4 import new_output
from questions import handing_in, student

from helpers import plots
from svm_course.authoring.in_process import run_cell
from svm_course.layout import HOMEWORK, ROOT
from svm_course.teacher.marking.download import File
from svm_course.teacher.marking.problem_sets import problem_sets
from svm_course.teacher.marking.results import Result, judge
from svm_course.teacher.marking.submission import read_submission

SOLUTIONS = ROOT / "tests" / "judges" / "solutions"


def blank(number):
    return nbformat.read(HOMEWORK / f"homework_{number}.ipynb", as_version=4)


def solutions(number):
    """The reference code for each cell tagged `answer`, by the cell's id."""
    text = (SOLUTIONS / f"set{number}.py").read_text(encoding="utf-8")
    _, *pieces = re.split(r"(?m)^# %% (\S+)\n", text)
    return dict(zip(pieces[::2], map(str.strip, pieces[1::2])))


def filled_in(number, student_id, answers):
    """The notebook with this ID, and with `answers` in the cells that they name."""
    notebook = blank(number)
    sources = {"student_id": f"student_id = {student_id!r}", **answers}
    for cell in notebook.cells:
        cell.source = sources.pop(cell.id, cell.source)
    assert not sources, f"there are no such cells: {list(sources)}"
    return notebook


def solved(number, student_id, **slips):
    """The reference solution. A slip, under a cell's id, is a text and its stand-in."""
    answers = solutions(number)
    for cell_id, (old, new) in slips.items():
        assert old in answers[cell_id], (cell_id, old)
        answers[cell_id] = answers[cell_id].replace(old, new)
    return filled_in(number, student_id, answers)


def graded_cells(notebook, kind):
    """The cells that carry points: "code" if by computer, "markdown" if by hand."""
    cells = [cell for cell in notebook.cells if cell.cell_type == kind]
    return [cell for cell in cells if cell.metadata.get("nbgrader", {}).get("grade")]


def full_marks(number):
    cells = graded_cells(blank(number), "code")
    return {c.metadata.nbgrader.grade_id: c.metadata.nbgrader.points for c in cells}


def cell_of(notebook, cell_id):
    return next(cell for cell in notebook.cells if cell.id == cell_id)


def run_all(notebook):
    """Give the notebook its receipts. An error in any cell is raised."""
    namespace = {}

    def display(data, raw):
        cell.outputs.append(new_output("display_data", data))

    with (
        patch.object(handing_in, "display", display),
        patch.object(handing_in, "latest", {}),
        patch.dict(student.last_used, clear=True),
        patch.object(plots, "display"),
        contextlib.redirect_stdout(io.StringIO()),
    ):
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs = []
                run_cell(cell.source, cell.id, namespace)
    return notebook


def judged(text):
    """What the marker makes of a saved notebook."""
    submission = read_submission(File("work.ipynb", data=text.encode()), problem_sets())
    result = Result(submission, submission.student_id)
    judge(result)
    return result


def marked(notebook):
    """Each question's points, and its remark, after Run All."""
    result = judged(nbformat.writes(run_all(notebook)))
    return result.automatic, result.remarks
