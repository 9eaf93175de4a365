"""The one table of commands, and how to read and run a command line.

`start.py` imports this before anything is installed: standard library only.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from svm_course.copying.commands import copy_homework, copy_lessons
from svm_course.launching.computer import course_variables
from svm_course.launching.lab_folder import folder_options
from svm_course.layout import (
    HOMEWORK,
    IS_CHECKOUT,
    IS_HANDOUT,
    NOTEBOOKS,
    ROOT,
    notebooks,
)

FIRST_LESSON = f"/lab/tree/notebooks/{quote(notebooks()[0].name)}"
LAB = ["-m", "jupyterlab", f"--LabApp.default_url={FIRST_LESSON}"]
if hasattr(os, "geteuid") and os.geteuid() == 0:
    LAB.append("--allow-root")  # in a container there may be no other user

# Programs run in the course's folder. This variable tells them where the user was.
USERS_FOLDER = "SVM_COURSE_USERS_FOLDER"

# Each process may hold a browser and a JupyterLab, so their number is capped.
PYTEST = ["-m", "pytest", "--numprocesses=logical", "--maxprocesses=4"]

FOR_TEACHERS = """\
`{name}` is a teacher's command, and this is the students' copy of the course.
A teacher runs it in the course's own folder."""
NEEDS_CHECKOUT = """\
`{name}` needs the course's own folder, and this is an installed copy.
In a download or clone of the course, run: python start.py {name}
Or, to work through the lessons from this install:
    svm-course copy my-svm-course
    jupyter lab my-svm-course"""


@dataclass(frozen=True)
class Command:
    """One thing that the course can be asked to do."""

    name: str
    arguments: str  # as the help shows them
    summary: str
    # Arguments for a Python that runs in the checkout. Or a function to call at once,
    # if the command needs no package.
    program: list[str] | Callable[[list[str]], int]
    extra: str | None = None  # the extra of pyproject.toml that it needs
    imports_from: tuple[Path, ...] = ()  # where its `checks` or `questions` is
    needs_checkout: bool = True  # whether it fails in an installed copy
    for_students: bool = False  # whether a handout has it

    def refusal(self) -> str | None:
        """Why this copy of the course cannot run the command, or None if it can."""
        if IS_HANDOUT and not self.for_students:
            return FOR_TEACHERS.format(name=self.name)
        if self.needs_checkout and not IS_CHECKOUT:
            return NEEDS_CHECKOUT.format(name=self.name)
        return None


def users_path(text: str) -> Path:
    """A path as the user meant it, from the folder in which they typed the command."""
    path = Path(os.environ.get(USERS_FOLDER, "."), os.path.expanduser(text))
    return Path(os.path.realpath(path))  # `resolve` raises on a loop of links


def teachers(module: str) -> list[str]:
    return ["-m", f"svm_course.teacher.commands.{module}"]


COMMANDS = [
    Command(
        name="start",
        arguments="[OPTIONS]",
        summary="open the course (the default); options go to JupyterLab",
        program=LAB,
        for_students=True,
    ),
    Command(
        name="slides",
        arguments="[--unit FILE]",
        summary="bring the slides up to date, and open them",
        program=teachers("slides"),
        extra="book",
    ),
    Command(
        name="reread",
        arguments="[DECK ...]",
        summary="record that you have reread the slides that a build listed",
        program=teachers("reread"),
        extra="book",
    ),
    Command(
        name="convert-slides",
        arguments="NOTEBOOK",
        summary="move slides from a notebook's metadata into a Markdown deck",
        program=teachers("convert_slides"),
        extra="book",
    ),
    Command(
        name="copy",
        arguments="DIR",
        summary="copy the lessons into a folder, or update it",
        program=copy_lessons,
        needs_checkout=False,
        for_students=True,
    ),
    Command(
        name="homework",
        arguments="DIR",
        summary="copy the problem sets into a folder, or update it",
        program=copy_homework,
        needs_checkout=False,
        for_students=True,
    ),
    Command(
        name="handout",
        arguments="DIR [--unit FILE]",
        summary="write what a class receives into a new folder",
        program=teachers("handout"),
        extra="handout",
    ),
    Command(
        name="mark",
        arguments="DOWNLOAD",
        summary="mark a folder or zip of homework; runs none of it",
        program=teachers("mark"),
        extra="marking",
        imports_from=(HOMEWORK,),
        needs_checkout=False,
    ),
    Command(
        name="book",
        arguments="[--unit FILE]",
        summary="build the lessons as an offline site, with no speaker's notes",
        program=teachers("book"),
        extra="book",
    ),
    Command(
        name="test",
        arguments="[OPTIONS]",
        summary="run the tests; options, such as --all or --lesson 05, go to pytest",
        program=PYTEST,
        extra="test",
    ),
    Command(
        name="lint",
        arguments="",
        summary="run ruff and mypy",
        program=["-m", "svm_course.authoring.lint"],
        extra="test",
    ),
    Command(
        name="refresh",
        arguments="[LESSON ...]",
        summary="re-execute lessons (05, say) into their committed form",
        program=["-m", "svm_course.authoring.refresh"],
    ),
    Command(
        name="benchmark",
        arguments="[NAME ...]",
        summary="measure speed",
        program=["-m", "tests.benchmarks"],
        extra="test",
        imports_from=(NOTEBOOKS, HOMEWORK),
    ),
    Command(
        name="animation",
        arguments="",
        summary="remake the README's animations",
        program=["-m", "svm_course.authoring.animation"],
        extra="test",
    ),
]


def usage(caller: str) -> str:
    """The help, for someone who types `caller` before each command."""
    lines = [f"Usage: {caller} [COMMAND]", ""]
    for command in COMMANDS:
        if command.refusal():
            continue
        form = f"{command.name} {command.arguments}"
        lines.append(f"  {form:<27}{command.summary}")
    return "\n".join(lines)


def parse(caller: str, words: list[str]) -> tuple[Command, list[str]]:
    """The command that `words` name, and its arguments. Exits if it cannot run."""
    if words and words[0] in ("help", "-h", "--help"):
        print(usage(caller))
        sys.exit(0)
    if not words or words[0].startswith("-"):
        words = ["start", *words]
    name, *arguments = words
    for command in COMMANDS:
        if command.name == name:
            if refusal := command.refusal():
                sys.exit(refusal)
            if name == "start":
                arguments += folder_options(arguments)
            return command, arguments
    print(f"There is no command {name!r}.\n{usage(caller)}", file=sys.stderr)
    sys.exit(2)


def run(python: Path, arguments: list[str], imports_from: Sequence[Path] = ()) -> int:
    """Run this Python in the course's folder, and return its exit status."""
    line = [str(python), *arguments]
    environment = variables(python, imports_from)
    with subprocess.Popen(line, cwd=ROOT, env=environment) as child:
        # Ctrl+C reaches the child too. JupyterLab may ask before it closes: let it.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        return child.wait()


def variables(python: Path, imports_from: Sequence[Path] = ()) -> dict[str, str]:
    """The environment variables for a command that this Python runs."""
    values = course_variables(imports_from)
    users_path = values.get("PATH", os.defpath)
    values["PATH"] = os.pathsep.join([str(python.parent), users_path])
    values[USERS_FOLDER] = os.getcwd()
    return values
