"""Give a student their own copy of the lessons. Standard library only."""

import argparse
import shutil
import sys
import uuid
from itertools import count
from pathlib import Path

from svm_course.layout import NOTEBOOKS, notebooks

BYTECODE = "__pycache__"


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


def shipped_checks() -> dict[str, bytes]:
    """The contents of each file of the course's own `checks`, by name."""
    return {path.name: path.read_bytes() for path in NOTEBOOKS.glob("checks/*.py")}


def is_up_to_date(checks: Path) -> bool:
    return all(
        (checks / name).is_file() and (checks / name).read_bytes() == contents
        for name, contents in shipped_checks().items()
    )


def build_checks(draft: Path, earlier: Path) -> None:
    """Make `draft` hold today's checks, and whatever was added to the earlier ones."""
    shipped = shipped_checks()
    draft.mkdir()
    for name, contents in shipped.items():
        (draft / name).write_bytes(contents)
    if not earlier.exists():
        return
    for path in earlier.iterdir():
        if path.name in shipped or path.name == BYTECODE:
            continue
        if path.is_dir() and not path.is_symlink():
            shutil.copytree(path, draft / path.name, symlinks=True)
        else:
            shutil.copy2(path, draft / path.name, follow_symlinks=False)


def unused_backup(folder: Path) -> Path:
    names = (folder / f"checks-earlier-{number}" for number in count(1))
    return next(path for path in names if not path.exists())


def replace_checks(checks: Path) -> Path | None:
    """Put today's checks in place. Returns where the earlier ones now are, if any.

    Whole folders are renamed, so a lesson never meets a mixture of two versions,
    and read-only files are no obstacle.
    """
    draft = checks.with_name(f".checks-{uuid.uuid4().hex}")
    backup = unused_backup(checks.parent) if checks.exists() else None
    try:
        build_checks(draft, checks)
        if backup:
            checks.rename(backup)
        draft.rename(checks)
    except BaseException:
        if backup and backup.exists() and not checks.exists():
            backup.rename(checks)
        shutil.rmtree(draft, ignore_errors=True)
        raise
    return backup


def update_checks(folder: Path) -> str:
    """Bring the folder's `checks` up to date, and say what that took."""
    checks = folder / "checks"
    if is_up_to_date(checks):
        return "The exercise checks are up to date."
    backup = replace_checks(checks)
    if backup is None:
        return "The exercise checks were copied."
    return (
        "The exercise checks were updated: restart the kernel of any open lesson.\n"
        "Files that you added to `checks` are still there. The earlier folder, "
        f'with any changes that you made to its files, is now "{backup}".'
    )


def main(arguments: list[str]) -> int:
    """Copy the lessons into the folder that `arguments` name, and say what was done."""
    parser = argparse.ArgumentParser(
        prog="copy",
        description="Copy the lessons into a folder, and bring its exercise checks "
        "up to date. A notebook is never overwritten.",
    )
    parser.add_argument("folder", metavar="DIR", type=Path)
    folder = parser.parse_args(arguments).folder.expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        print(update_checks(folder))
        copied = sum(copy_if_missing(path, folder / path.name) for path in notebooks())
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        sys.exit(
            f"Could not copy the lessons into {folder}: "
            f"{error.strerror or error}{place}. Try another folder."
        )
    kept = len(notebooks()) - copied
    first_lesson = folder / notebooks()[0].name
    print(f"Notebooks copied: {copied}. Already there, and left alone: {kept}.")
    print(f'To begin: jupyter lab "{first_lesson}"')
    return 0
