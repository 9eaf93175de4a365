"""The list of what a class receives. What is not listed here stays behind."""

from pathlib import Path

from svm_course.handout.pages import without_dead_links
from svm_course.handout.project import our_packages, students_pyproject
from svm_course.layout import (
    NOTEBOOKS,
    ROOT,
    modules_in,
    notebooks,
    problem_sets,
    question_modules,
)

# Every module of these goes in, and of the subpackages that pyproject.toml lists.
LIBRARIES = ("helpers", "svm_solver", "svm_course.launching")

# Files that go in by name, for each folder.
LISTED = {
    ".": ["LICENSE", "requirements.txt", "start.py"],
    "helpers": ["course.mplstyle"],
    "helpers/datasets": [
        "README.md",
        "digits.csv",
        "iris.csv",
        "penguins.csv",
        "sms_shown_words.txt",
        "sms_spam.tsv",
        "wdbc.csv",
    ],
    "svm_course": ["__init__.py", "cli.py", "commands.py", "layout.py"],
    "svm_course/handout": [
        "__init__.py",
        "blank_sets.py",
        "copy_commands.py",
        "copying.py",
    ],
}
PAGES = [
    "docs/helpers.md",
    "docs/installing.md",
    "docs/lessons-to-fit.md",
    "docs/load-csv.md",
    "docs/playground.md",
    "docs/reference.md",
    "docs/speed.md",
]

README = Path(__file__).with_name("students_readme.md")
BINDERS_PYTHON = b"python-3.12\n"
GITIGNORE = b"""\
.venv*/
__pycache__/
*.egg-info/
.ipynb_checkpoints/
/build/
/dist/
"""


def library_files() -> list[Path]:
    """The code of the packages that the lessons and the launcher need."""
    folders = [folder for name, folder in our_packages() if name.startswith(LIBRARIES)]
    playground = ROOT / "helpers" / "playground"
    return [
        *(path for folder in folders for path in modules_in(ROOT / folder)),
        *playground.glob("*.js"),
        *playground.glob("*.css"),
    ]


def copied_files() -> list[Path]:
    """The files that go in as they are."""
    return [
        *(ROOT / folder / name for folder, names in LISTED.items() for name in names),
        *library_files(),
        *notebooks(),
        *modules_in(NOTEBOOKS / "checks"),
        *problem_sets(),
        *question_modules(),
    ]


def contents() -> dict[str, bytes]:
    """Every file of a handout, by its path there."""
    files = {
        path.relative_to(ROOT).as_posix(): path.read_bytes() for path in copied_files()
    }
    files["pyproject.toml"] = students_pyproject(list(files)).encode()
    files["README.md"] = README.read_bytes()
    files["runtime.txt"] = BINDERS_PYTHON
    files[".gitignore"] = GITIGNORE
    names = [*files, *PAGES]
    for page in PAGES:
        files[page] = without_dead_links(page, names).encode()
    return files
