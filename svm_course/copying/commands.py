"""Give a student their own lessons, or problem sets. Standard library only."""

import argparse
import json
import os
import sys
from pathlib import Path

from svm_course.copying.blank_sets import require_blank
from svm_course.copying.fingerprints import Version, digest, stamped_file, version_of
from svm_course.copying.packages import failure, how_to_open, update_package
from svm_course.copying.solution_blocks import BlockError, remove_solutions
from svm_course.copying.updating import Source, update_files
from svm_course.layout import (
    CHECKS,
    GLOSSARY,
    HOMEWORK,
    IS_HANDOUT,
    contents,
    modules_in,
    notebooks,
    problem_sets,
    question_modules,
    set_numbers,
    teachers_files,
)

PROMISE = "A notebook that you have worked in is never overwritten."


def folder_from(arguments: list[str], command: str, summary: str) -> Path:
    parser = argparse.ArgumentParser(prog=command, description=summary)
    parser.add_argument("folder", metavar="DIR", type=Path)
    return Path(os.path.expanduser(parser.parse_args(arguments).folder))


def notebook_to_copy(path: Path) -> bytes:
    data = path.read_bytes()
    if IS_HANDOUT:
        # It has its fingerprint. A new one would call a student's work untouched.
        return data
    notebook = json.loads(data)
    remove_solutions(notebook, is_problem_set=path.parent == HOMEWORK)
    return stamped_file(notebook)


def source_of(path: Path, folder: Path) -> Source:
    """A notebook or data file of this folder of the course. Exits if it is damaged."""
    name = path.relative_to(folder).as_posix()
    try:
        if path.suffix == ".ipynb":
            data = notebook_to_copy(path)
            return Source(name, data, version_of(data))
        data = path.read_bytes()
    except BlockError as error:
        sys.exit(f"{path}: {error} Nothing has been copied.")
    except (OSError, ValueError, LookupError, TypeError) as error:
        advice = "Restore it from a fresh copy of the course. Nothing has been copied."
        sys.exit(f"{path} cannot be read: {error}. {advice}")
    present = digest(data)
    original = contents().get("fingerprints", {}).get(name) if IS_HANDOUT else present
    return Source(name, data, Version(present, original))


def copy_into(
    folder: Path,
    paths: list[Path],
    called: str,
    modules: list[Path],
    package_called: str,
) -> int:
    """Copy some notebooks and the package that they import, and say what was done."""
    sources = [source_of(path, paths[0].parent) for path in paths]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        print(update_package(modules, folder, package_called))
        print(update_files(sources, folder))
    except OSError as error:
        sys.exit(failure(called, folder, error))
    print(how_to_open(folder / paths[0].name))
    return 0


def copy_lessons(arguments: list[str]) -> int:
    """Run the command `copy`."""
    summary = f"Copy the lessons into a folder, or bring it up to date. {PROMISE}"
    folder = folder_from(arguments, "copy", summary)
    checks = modules_in(CHECKS)
    paths = [*notebooks(), GLOSSARY, *teachers_files()]
    return copy_into(folder, paths, "lessons", checks, "exercise checks")


def copy_homework(arguments: list[str]) -> int:
    """Run the command `homework`."""
    summary = f"Copy the problem sets into a folder, or bring it up to date. {PROMISE}"
    folder = folder_from(arguments, "homework", summary)
    if not problem_sets():
        sys.exit("This unit has no homework.")
    if not IS_HANDOUT:  # a student may copy their own work
        require_blank(problem_sets())
    modules = question_modules(set_numbers())
    return copy_into(folder, problem_sets(), "homework", modules, "questions")
