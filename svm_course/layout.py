"""Where the lessons are, and what counts as one."""

import re
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE.parent  # the course's folder, if this is a checkout

# An installed copy carries the lessons inside this package, and has no docs or tests.
IS_CHECKOUT = not (PACKAGE / "lessons").is_dir()
# What a class receives, as a folder or installed, lacks the teacher's commands.
IS_HANDOUT = not (PACKAGE / "handout" / "command.py").is_file()
NOTEBOOKS = ROOT / "notebooks" if IS_CHECKOUT else PACKAGE / "lessons"
HOMEWORK = NOTEBOOKS / "homework"
QUESTIONS = HOMEWORK / "questions"

MAP = "00_start_here.ipynb"  # it links to every other lesson
LESSON_NAME = r"[0-9][0-9]_\w+\.ipynb"
PROBLEM_SETS = ["homework_1.ipynb", "homework_2.ipynb", "homework_3.ipynb"]
QUESTION_MODULES = [
    "__init__.py",
    "forms.py",
    "handing_in.py",
    "question.py",
    "set1.py",
    "set1_data.py",
    "set2.py",
    "set2_data.py",
    "set3.py",
    "set3_data.py",
    "student.py",
]


def lessons(folder: Path = NOTEBOOKS) -> list[Path]:
    """The lessons in a folder, in order: lesson 00, and those that it links to.

    A name alone would let in `03_name_old.ipynb` and `21_my_notes.ipynb`, so names
    decide only in a folder that has no lesson 00.
    """
    paths = sorted(folder.iterdir())
    named = [path for path in paths if re.fullmatch(LESSON_NAME, path.name)]
    if folder / MAP not in named:
        return named
    text = (folder / MAP).read_text(encoding="utf-8")
    linked = re.findall(rf"\]\(({LESSON_NAME})", text)
    return [path for path in named if path.name in [MAP, *linked]]


def notebooks(folder: Path = NOTEBOOKS) -> list[Path]:
    """All that a learner gets: the lessons, and then the playground."""
    return [*lessons(folder), folder / "playground.ipynb"]


def problem_sets() -> list[Path]:
    """The notebooks of the homework, in order."""
    return [HOMEWORK / name for name in PROBLEM_SETS]


def question_modules() -> list[Path]:
    """The package `questions`, by name: a teacher's solution may lie in its folder."""
    return [QUESTIONS / name for name in QUESTION_MODULES]


def modules_in(package: Path) -> list[Path]:
    """The modules of a package, but no stray copy such as `plots-Copy1.py`."""
    return sorted(path for path in package.glob("*.py") if path.stem.isidentifier())
