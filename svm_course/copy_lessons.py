"""Give a student their own copy of the lessons. Standard library only."""

import argparse
import sys
from pathlib import Path

from svm_course.layout import NOTEBOOKS, lessons


def copy_if_missing(source: Path, target: Path) -> bool:
    """Copy a file unless `target` exists. Returns whether it was copied."""
    try:
        file = target.open("xb")  # fails if it exists, however recently it appeared
    except FileExistsError:
        return False
    try:
        with file:
            file.write(source.read_bytes())
    except BaseException:
        target.unlink()  # the next run would keep half a lesson as the student's work
        raise
    return True


def copy_missing(folder: Path) -> tuple[int, int]:
    """Copy each file that `folder` lacks. Returns the numbers copied and kept."""
    sources = [*lessons(), *NOTEBOOKS.glob("checks/*.py")]
    (folder / "checks").mkdir(parents=True, exist_ok=True)
    copied = 0
    for source in sources:
        target = folder / source.relative_to(NOTEBOOKS)
        if copy_if_missing(source, target):
            copied += 1
    return copied, len(sources) - copied


def main(arguments: list[str]) -> int:
    """Copy the lessons into the folder that `arguments` name, and say what was done."""
    parser = argparse.ArgumentParser(
        prog="copy",
        description="Copy the lessons into a folder, never overwriting a file.",
    )
    parser.add_argument("folder", metavar="DIR", type=Path)
    folder = parser.parse_args(arguments).folder.expanduser()
    try:
        copied, kept = copy_missing(folder)
    except OSError as error:
        sys.exit(
            f"Could not copy the lessons into {folder}: {error.strerror}. "
            "Try another folder."
        )
    first_lesson = folder / lessons()[0].name
    print(f"Files copied: {copied}. Already there, and left alone: {kept}.")
    print(f'To begin: jupyter lab "{first_lesson}"')
    return 0
