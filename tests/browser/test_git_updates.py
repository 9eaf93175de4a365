"""Corrections reach a lesson that JupyterLab has run and saved."""

import json
import os
import shutil
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from svm_course.copying.fingerprints import version_of
from svm_course.layout import NOTEBOOKS
from tests.support import lab
from tests.support.commands import call, handout_of, text_in

pytestmark = [
    pytest.mark.one_python,
    pytest.mark.sweep,
    pytest.mark.xdist_group("saved by JupyterLab"),
]

NAME = "11_soft_margin.ipynb"
UNIT = 'lessons = ["01", "11"]'
ANSWER = " 0.125 # my answer"
NOTE = "# my note"
GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]


def blank_in(cells):
    """The place of the first cell with a blank, and the line that has it."""
    for place, cell in enumerate(cells):
        if cell.cell_type == "code" and " = ..." in cell.source:
            return place, next(x for x in cell.source.split("\n") if " = ..." in x)
    raise AssertionError("the lesson has no blank")


def longest_code(cells):
    code = [cell for cell in cells if cell.cell_type == "code"]
    return max(code, key=lambda cell: cell.source.count("\n"))


@pytest.fixture(scope="module")
def saved(browser, tmp_path_factory):
    """The handout's lesson as JupyterLab saves it: once run, and then answered."""
    folder = tmp_path_factory.mktemp("lab")
    lesson = handout_of(folder / "teacher", UNIT) / "notebooks" / NAME
    cells = nbformat.read(lesson, 4).cells
    place, line = blank_in(cells)
    answered = cells[place].source.replace(line, line.partition(" ...")[0] + ANSWER)
    longest = cells.index(longest_code(cells))
    noted = f"{cells[longest].source}\n{NOTE}"
    path = folder / "notebooks" / NAME
    with lab.jupyter_lab(folder) as server:
        shutil.copy(lesson, path)
        page = lab.open_window(browser, server)
        lab.open_lesson(page, NAME)
        lab.run_all(page)
        page.evaluate(f"async () => {{ await {lab.PANEL}.context.save() }}")
        run = path.read_bytes()
        for number, text in {place: answered, longest: noted}.items():
            cell = f"{lab.PANEL}.model.cells.get({number}).sharedModel"
            page.evaluate(f"text => {cell}.setSource(text)", text)
        lab.run_all(page)
        page.evaluate(f"async () => {{ await {lab.PANEL}.context.save() }}")
        page.close()
    assert run != lesson.read_bytes()
    return {"run": run, "answered": path.read_bytes()}


def test_the_fingerprint_survives_jupyterlab_and_shows_an_answer(saved):
    run, answered = version_of(saved["run"]), version_of(saved["answered"])
    assert run.is_untouched
    assert answered.original == run.original and not answered.is_untouched


class Repository:
    """A published handout, and a student's clone of it with the answered lesson."""

    def __init__(self, folder, answered):
        self.teacher, self.clone = folder / "teacher", folder / "svm-class"
        self.published = self.teacher / "class"
        self.lesson = self.clone / "notebooks" / NAME
        call("git", "init", "--initial-branch=main", self.published)
        self.publish()
        self.pull()
        self.lesson.write_bytes(answered)

    def publish(self):
        call("git", "rm", "-rq", "--ignore-unmatch", ".", cwd=self.published)
        handout_of(self.teacher, UNIT)
        call("git", "add", "--all", cwd=self.published)
        call(*GIT, "commit", "--no-gpg-sign", "-m", "Handout", cwd=self.published)

    def pull(self):
        program = shutil.which("gitpuller", path=os.path.dirname(sys.executable))
        call(program, self.published.as_uri(), "main", self.clone)

    def correct(self, change):
        """Change the lesson as a new version of the course would, and deliver it."""
        notebook = nbformat.read(NOTEBOOKS / NAME, 4)
        change(notebook.cells)
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        for number, cell in enumerate(code, start=1):
            cell.execution_count = number
        for place, cell in enumerate(notebook.cells):
            cell.id = f"11-{place:02}"
        nbformat.write(notebook, self.teacher / NAME)
        self.publish()
        self.pull()
        merged = json.loads(self.lesson.read_bytes())
        assert len({cell["id"] for cell in merged["cells"]}) == len(merged["cells"])
        nbformat.validate(merged)
        assert not version_of(self.lesson.read_bytes()).is_untouched
        return text_in(self.lesson)


@pytest.fixture
def repository(saved, tmp_path):
    pytest.importorskip("nbgitpuller")
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    return Repository(tmp_path, saved["answered"])


def test_corrections_and_new_cells_arrive_and_the_answer_stays(repository):
    def change(cells):
        cells[0].source += "\n\nNew words."
        code = next(cell for cell in cells if cell.cell_type == "code")
        code.source += "\n# New comment."
        prose = [place for place, x in enumerate(cells) if x.cell_type == "markdown"]
        cells.insert(prose[3], new_code_cell("# New code."))
        cells.insert(3, new_markdown_cell("New cell."))

    text = repository.correct(change)
    for words in ["New words.", "New comment.", "New code.", "New cell.", ANSWER]:
        assert text.count(words) == 1


def test_another_line_of_a_cell_that_the_student_changed_is_corrected(repository):
    def change(cells):
        cell = longest_code(cells)
        cell.source = f"# New comment.\n{cell.source}"

    repository.correct(change)
    merged = longest_code(nbformat.read(repository.lesson, 4).cells).source
    assert merged.startswith("# New comment.") and merged.endswith(NOTE)


def test_on_the_answered_line_the_student_wins(repository):
    def change(cells):
        place, line = blank_in(cells)
        cells[place].source = cells[place].source.replace(line, f"{line} # New hint.")

    text = repository.correct(change)
    assert ANSWER in text and "New hint." not in text
    repository.lesson.rename(repository.lesson.with_stem("my_11"))  # as the README says
    repository.pull()
    assert "New hint." in text_in(repository.lesson)
