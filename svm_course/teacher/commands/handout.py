"""Write a handout into an empty folder, and say what to do with it."""

import argparse
import os
import shutil
import sys
from pathlib import Path

from svm_course.commands import users_path
from svm_course.copying.blank_sets import require_blank
from svm_course.copying.packages import failure
from svm_course.teacher.handout.contents import contents
from svm_course.teacher.handout.unsent import unsent_notice
from svm_course.teacher.units import UnitError, add_unit_option, unit_or_exit

SUMMARY = (
    "Write what a class receives into a new or empty folder: the lessons, the blank "
    "problem sets and what they need, with no judges, rubrics or homework solutions."
)
UNFINISHED = "UNFINISHED-HANDOUT"  # the folder in which the files are first written
INTERRUPTED = """\
"{folder}" holds part of a handout, from a run that was stopped. Do not share it.
Delete all that it holds but `.git`, and run this again."""
NOT_EMPTY = """\
"{folder}" already holds {name}, and a handout overwrites nothing.
Name a new folder. To update a repository, first delete all that it holds but `.git`."""
UNREADABLE = """\
The handout needs {error.filename}, which could not be read: {error.strerror}.
Restore that file from a fresh copy of the course. Nothing has been written."""
NEXT_STEPS = """\
The handout is in "{folder}": {count} files, {megabytes:.0f} MB.
Give the class that folder, and keep the course's own to yourself. Either:
  zip it, for students to unpack and run `python start.py` in:
      python -m zipfile -c "{folder}.zip" "{folder}"
  or publish it as a repository of its own, for pip, JupyterHub, Colab and Binder.
docs/handout.md has the steps for each."""


def require_empty(folder: Path) -> None:
    """Exit unless the folder is missing, or holds only `.git` and a draft."""
    names = os.listdir(folder) if os.path.lexists(folder) else []
    others = set(names) - {".git", UNFINISHED}
    if others and UNFINISHED in names:
        sys.exit(INTERRUPTED.format(folder=folder))
    if others:
        sys.exit(NOT_EMPTY.format(folder=folder, name=max(others)))


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    elif path.exists():
        path.unlink()


def write(files: dict[str, bytes], folder: Path) -> None:
    """Write all the files into an empty folder, or leave it empty.

    The folder itself cannot be swapped for a draft, since it may be a repository.
    If the process is killed, the draft's name shows that the handout is not whole.
    """
    draft = folder / UNFINISHED
    tops = {Path(name).parts[0] for name in files}
    remove(draft)
    try:
        for name, data in files.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
        for top in sorted(
            tops, key=lambda name: name in ("start.py", "pyproject.toml")
        ):
            (draft / top).rename(folder / top)  # what runs or installs it comes last
        draft.rmdir()
    except BaseException:
        for top in [*tops, UNFINISHED]:
            remove(folder / top)
        raise


def main(arguments: list[str]) -> int:
    """Run the command `handout`."""
    parser = argparse.ArgumentParser(prog="handout", description=SUMMARY)
    parser.add_argument("folder", metavar="DIR", type=users_path)
    add_unit_option(parser)
    options = parser.parse_args(arguments)
    folder = options.folder
    unit = unit_or_exit(options.unit)
    require_blank(list(unit.problem_sets.values()))
    try:
        files = contents(unit)
        notice = unsent_notice(unit, folder)
    except UnitError as error:
        sys.exit(f"{error} Nothing has been written.")
    except OSError as error:
        sys.exit(UNREADABLE.format(error=error))
    try:
        require_empty(folder)
        write(files, folder)
    except OSError as error:
        sys.exit(failure("handout", folder, error))
    if notice:
        print(notice)
    megabytes = sum(map(len, files.values())) / 1e6
    print(NEXT_STEPS.format(folder=folder, count=len(files), megabytes=megabytes))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
