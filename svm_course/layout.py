"""Where the lessons are, and what counts as one."""

import tomllib
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE.parent  # the course's folder, if this is a checkout

# An installed copy carries the lessons inside this package, and has no docs or tests.
IS_CHECKOUT = not (PACKAGE / "lessons").is_dir()
NOTEBOOKS = ROOT / "notebooks" if IS_CHECKOUT else PACKAGE / "lessons"
CHECKS = NOTEBOOKS / "checks"
HOMEWORK = NOTEBOOKS / "homework"
QUESTIONS = HOMEWORK / "questions"

RUBRICS = PACKAGE / "judges" / "rubrics"
GLOSSARY = NOTEBOOKS / "svm_glossary.md"  # beside the lessons, so that links to it hold
CONTENTS = NOTEBOOKS / "contents.toml"
TEACHING = ROOT / "teaching"
REFERENCE = ROOT / "docs" / "reference.md"

# What every problem set needs, beside its own two modules.
SHARED_BY_SETS = ["__init__", "forms", "handing_in", "question", "student"]


def contents() -> dict[str, Any]:
    """The list of parts, lessons and problem sets. In a handout, it is the unit's."""
    return tomllib.loads(CONTENTS.read_text(encoding="utf-8"))


IS_HANDOUT = contents().get("is_handout", False)


def notebooks() -> list[Path]:
    """The lessons and the playground, in order."""
    listed = [lesson for part in contents()["part"] for lesson in part["lesson"]]
    return [NOTEBOOKS / f"{lesson['name']}.ipynb" for lesson in listed]


def lessons() -> list[Path]:
    """The notebooks but for the playground."""
    return [path for path in notebooks() if path.stem != "playground"]


def problem_set(number: int) -> Path:
    return HOMEWORK / f"homework_{number}.ipynb"


def set_numbers() -> list[int]:
    return [each["number"] for each in contents().get("homework", [])]


def problem_sets() -> list[Path]:
    """The notebooks of the homework, in order."""
    return list(map(problem_set, set_numbers()))


def question_modules(numbers: list[int]) -> list[Path]:
    """What these sets need of `questions`, by name: a solution may lie beside it."""
    names = [f"set{number}{ending}" for number in numbers for ending in ("", "_data")]
    shared = SHARED_BY_SETS if numbers else []
    return [QUESTIONS / f"{name}.py" for name in shared + names]


def modules_in(package: Path) -> list[Path]:
    """The modules of a package, but no stray copy such as `plots-Copy1.py`."""
    return sorted(path for path in package.glob("*.py") if path.stem.isidentifier())


def teachers_files() -> list[Path]:
    """In a handout, the data and modules that its unit puts beside the lessons."""
    parts = contents()["part"]
    return [NOTEBOOKS / name for part in parts for name in part.get("files", [])]


def notebook_folder_files() -> list[Path]:
    """All that the course has in its folder `notebooks`."""
    lessons_files = [*notebooks(), *modules_in(CHECKS), *teachers_files()]
    homework_files = [*problem_sets(), *question_modules(set_numbers())]
    return [CONTENTS, GLOSSARY, *lessons_files, *homework_files]
