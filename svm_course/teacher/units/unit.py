"""What a unit holds."""

from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse, groupby
from pathlib import Path
from typing import Any

from svm_course.copying.fingerprints import Notebook
from svm_course.copying.solution_blocks import BlockError, remove_solutions
from svm_course.teacher import markdown


class UnitError(Exception):
    """A unit cannot be made. The message names the file, and says what to do."""


def read_notebook(path: Path) -> Notebook:
    try:
        return markdown.read_notebook(path)
    except Exception as error:  # nbformat raises many kinds
        raise UnitError(f"{path} cannot be read as a notebook: {error}") from None


def students_notebook(path: Path, is_problem_set: bool = False) -> Notebook:
    """A notebook without its solution blocks."""
    return without_solutions(read_notebook(path), path, is_problem_set)


def without_solutions(notebook: Notebook, path: Path, is_problem_set: bool) -> Notebook:
    try:
        remove_solutions(notebook, is_problem_set)
    except BlockError as error:
        raise UnitError(f"{path}: {error}") from None
    return notebook


def is_speakers_note(cell: dict[str, Any]) -> bool:
    """Whether a cell is prose whose slide type, in Jupyter, is Notes."""
    slide_type = cell.get("metadata", {}).get("slideshow", {}).get("slide_type")
    return cell["cell_type"] == "markdown" and slide_type == "notes"


def prose_of(path: Path) -> list[str]:
    """The text of each Markdown cell of a lesson, as students get it."""
    cells = filterfalse(is_speakers_note, students_notebook(path)["cells"])
    return [cell["source"] for cell in cells if cell["cell_type"] == "markdown"]


@dataclass(frozen=True)
class Lesson:
    path: Path
    part: str  # the title of its part
    deck: Path | None = None
    question: str = ""  # the one that it answers, in Markdown
    minutes: int = 0
    needs: tuple[str, ...] = ()
    pages: tuple[str, ...] = ()  # of the docs, which a handout with it gets

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def number(self) -> str:
        """What a unit calls it, if it is one of the course's: "05", or "playground"."""
        return self.name.partition("_")[0]

    @cached_property
    def title(self) -> str:
        """Its first heading, in Markdown, or else its name."""
        return markdown.title_of(prose_of(self.path)) or self.name.replace("_", " ")


@dataclass(frozen=True)
class OwnQuestion:
    """A written question that a teacher adds to a problem set."""

    homework: int
    text: str
    points: int
    rubric: str = ""


@dataclass(frozen=True)
class Unit:
    path: Path
    title: str  # plain text, as is the teacher's name
    teacher: str
    lessons: list[Lesson]
    problem_sets: dict[int, Path]  # by number: ours, or the teacher's edited copy
    reference: Path  # ours, or the teacher's own reference.md
    glossary: Path  # ours, or the teacher's edited copy
    questions: list[OwnQuestion]
    decks: list[Path]  # beside those of its lessons
    files: dict[str, Path]  # listed or linked to, by their paths beside the notebooks
    is_whole: bool  # whether it has just the course's lessons, in the course's order
    warnings: list[str]

    @property
    def homework(self) -> list[int]:
        return list(self.problem_sets)

    def parts(self) -> list[tuple[str, list[Lesson]]]:
        """Each run of lessons from one part, under that part's title."""
        runs = groupby(self.lessons, key=lambda lesson: lesson.part)
        return [(title, list(lessons)) for title, lessons in runs]
