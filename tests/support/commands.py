"""Run the commands as their users do, away from this checkout."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import nbformat
from nbformat.v4 import new_markdown_cell, new_notebook

from svm_course.teacher.commands import handout

SVM_COURSE = "import sys, svm_course.cli; sys.exit(svm_course.cli.main())"
PRIVATE = "# for the teacher's eyes only"
STRAYS = [
    ".git/packed-refs",
    ".venv-course-3.11/pyvenv.cfg",
    "docs/my-notes.md",
    "downloads/marks.csv",
    "helpers/__pycache__/plots.cpython-311.pyc",
    "helpers/notes.txt",
    "helpers/plots-Copy1.py",
    "notebooks/.ipynb_checkpoints/03_naive_objective-checkpoint.ipynb",
    "notebooks/03_naive_objective copy.ipynb",
    "notebooks/03_naive_objective-Copy1.ipynb",
    "notebooks/03_naive_objective_old.ipynb",
    "notebooks/21_my_notes.ipynb",
    "notebooks/Untitled.ipynb",
    "notebooks/checks/.ipynb_checkpoints/lesson01-checkpoint.py",
    "notebooks/checks/lesson01 copy.py",
    "notebooks/homework/homework_1-Copy1.ipynb",
    "notebooks/homework/homework_1_solved.ipynb",
    "notebooks/homework/homework_9.ipynb",
    "notebooks/homework/questions/solutions.py",
    "notebooks/homework/solutions.py",
    "notebooks/solutions.py",
    "svm_solver/drafts/solutions.py",
]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def write_notebook(path, *cells):
    cells = [new_markdown_cell(x) if isinstance(x, str) else x for x in cells]
    write(path, nbformat.writes(new_notebook(cells=cells)))


def add_words(path, words):
    """Type something at the end of a notebook's first cell, and save it."""
    notebook = nbformat.read(path, 4)
    notebook.cells[0].source += f"\n\n{words}"
    nbformat.write(notebook, path)


def text_in(path):
    return "\n".join(cell.source for cell in nbformat.read(path, 4).cells)


def handout_in(source, *arguments):
    """The command line for `handout` in another copy of the course, with no install."""
    code = f"import sys; sys.path.insert(0, {str(source)!r}); {SVM_COURSE}"
    return [sys.executable, "-c", code, "handout", *arguments]


def handout_of(folder, unit, name="class"):
    """Write a unit into a teacher's folder, and then its handout. Returns that."""
    write(folder / "unit.toml", f'title = "T"\n{unit}')
    handout.main([str(folder / name), "--unit", str(folder / "unit.toml")])
    return folder / name


def files_in(folder):
    """The contents of each file, by its path within the folder."""
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def call(*command, **options):
    """What a command prints. It must succeed."""
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def refusal(*command, **options):
    """The message with which a command fails."""
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 1, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done.stderr


def commands_in(help_text):
    return [line.split()[0] for line in help_text.splitlines() if line.startswith("  ")]


def borrowing_python(folder):
    """A new environment with this one's packages, but none of its .pth files."""
    venv.create(folder)
    paths = sysconfig.get_paths("venv", vars={"base": folder})
    write(Path(paths["purelib"], "borrowed.pth"), sysconfig.get_path("purelib"))
    return Path(shutil.which("python", path=paths["scripts"]))
