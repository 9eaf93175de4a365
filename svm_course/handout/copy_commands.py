"""Give a student their own lessons, or problem sets. Standard library only."""

import argparse
import sys
from pathlib import Path

from svm_course.handout.blank_sets import require_blank
from svm_course.handout.copying import (
    copy_notebooks,
    failure,
    how_to_open,
    update_package,
)
from svm_course.layout import (
    IS_HANDOUT,
    NOTEBOOKS,
    contents,
    modules_in,
    notebooks,
    problem_sets,
    question_modules,
)


def folder_from(arguments: list[str], command: str, summary: str) -> Path:
    parser = argparse.ArgumentParser(prog=command, description=summary)
    parser.add_argument("folder", metavar="DIR", type=Path)
    return parser.parse_args(arguments).folder.expanduser()


def copy_into(
    folder: Path,
    paths: list[Path],
    called: str,
    modules: list[Path],
    package_called: str,
) -> int:
    """Copy some notebooks and the package that they import, and say what was done."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        print(update_package(modules, folder, package_called))
        print(copy_notebooks(paths, folder))
    except OSError as error:
        sys.exit(failure(called, folder, error))
    print(how_to_open(folder / paths[0].name))
    return 0


def copy_lessons(arguments: list[str]) -> int:
    """Run the command `copy`."""
    summary = (
        "Copy the lessons into a folder, and bring its exercise checks up to date. "
        "A notebook is never overwritten."
    )
    folder = folder_from(arguments, "copy", summary)
    checks = modules_in(NOTEBOOKS / "checks")
    names = [name for part in contents()["part"] for name in part.get("files", [])]
    paths = [*notebooks(), *(NOTEBOOKS / name for name in names)]
    return copy_into(folder, paths, "lessons", checks, "exercise checks")


def copy_homework(arguments: list[str]) -> int:
    """Run the command `homework`."""
    summary = (
        "Copy the problem sets into a folder, with the folder `questions` "
        "that they need. A notebook is never overwritten."
    )
    folder = folder_from(arguments, "homework", summary)
    if not problem_sets():
        sys.exit("This unit has no homework.")
    if not IS_HANDOUT:  # a student may copy their own work
        require_blank(problem_sets())
    modules = question_modules()
    return copy_into(folder, problem_sets(), "homework", modules, "questions")
