"""`svm-course copy DIR`: give a student their own copy of the lessons."""

import argparse
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
# An editable install has no copy of its own, and uses the checkout's.
LESSONS = HERE / "lessons" if (HERE / "lessons").is_dir() else HERE.parent / "notebooks"


def copy_missing(folder: Path) -> tuple[int, int]:
    """Copy each file that `folder` lacks. Returns how many were copied, and how many kept."""
    sources = [*LESSONS.glob("[0-9][0-9]_*.ipynb"), *LESSONS.glob("checks/*.py")]
    (folder / "checks").mkdir(parents=True, exist_ok=True)
    copied = 0
    for source in sources:
        target = folder / source.relative_to(LESSONS)
        try:
            file = target.open("xb")  # fails if the file exists, however recently it appeared
        except FileExistsError:
            continue
        try:
            with file:
                file.write(source.read_bytes())
        except BaseException:
            target.unlink()  # the next run would keep half a lesson as the student's work
            raise
        copied += 1
    return copied, len(sources) - copied


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="svm-course")
    copy = parser.add_subparsers(required=True, metavar="copy").add_parser(
        "copy", help="copy the lessons into a folder, never overwriting a file"
    )
    copy.add_argument("folder", metavar="DIR", type=Path)
    folder = parser.parse_args(arguments).folder.expanduser()
    try:
        copied, kept = copy_missing(folder)
    except OSError as error:
        sys.exit(f"Could not copy the lessons into {folder}: {error.strerror}. Try another folder.")
    print(f"Files copied: {copied}. Already there, and left alone: {kept}.")
    print(f'To begin: jupyter lab "{folder / "00_start_here.ipynb"}"')
