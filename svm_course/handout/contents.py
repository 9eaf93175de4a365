"""The list of what a class receives. What is not listed here stays behind."""

import json
from pathlib import Path
from string import Template

from svm_course.handout.pages import without_dead_links
from svm_course.handout.project import our_packages, students_pyproject, table
from svm_course.layout import NOTEBOOKS, ROOT, modules_in, question_modules
from svm_course.units import Unit, adapted, byline, homework_of, map_of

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
    "docs/scikit-learn.md",
    "docs/speed.md",
]

README = Path(__file__).with_name("students_readme.md")
ON_HOMEWORK = """ The problem sets are in [notebooks/homework](notebooks/homework),
beside the folder `questions` that they need. Each says how to hand it in."""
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
        *modules_in(NOTEBOOKS / "checks"),
        *question_modules(),
    ]


def as_file(notebook: dict) -> bytes:
    """A notebook as Jupyter saves one, so that a repository shows small changes."""
    for cell in notebook["cells"]:
        cell["source"] = cell["source"].splitlines(keepends=True)
    text = json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True)
    return f"{text}\n".encode()


def list_of_contents(unit: Unit) -> str:
    """The unit's contents.toml, by which `start`, `copy` and `homework` go."""
    tables = [table("[part]", {"files": list(unit.files)})]
    tables += [table("[part.lesson]", {"name": each.name}) for each in unit.lessons]
    tables += [table("[homework]", {"number": number}) for number in unit.homework]
    return "\n".join(tables)


def readme(unit: Unit) -> str:
    tables = [f"**{title}**\n\n{rows}" for title, rows in map_of(unit, "notebooks/")]
    return Template(README.read_text(encoding="utf-8")).substitute(
        title=byline(unit),
        map="\n\n".join(tables),
        homework=ON_HOMEWORK if unit.homework else "",
    )


def notebook_files(unit: Unit) -> dict[str, bytes]:
    """What the unit puts in the folder `notebooks`."""
    files = {name: path.read_bytes() for name, path in unit.files.items()}
    for lesson in unit.lessons:
        files[f"{lesson.name}.ipynb"] = as_file(adapted(lesson, unit))
    for number in unit.homework:
        files[f"homework/homework_{number}.ipynb"] = as_file(homework_of(number, unit))
    files["contents.toml"] = list_of_contents(unit).encode()
    return {f"notebooks/{name}": data for name, data in files.items()}


def contents(unit: Unit) -> dict[str, bytes]:
    """Every file of a handout, by its path there."""
    files = notebook_files(unit)
    for path in copied_files():
        files[path.relative_to(ROOT).as_posix()] = path.read_bytes()
    files["pyproject.toml"] = students_pyproject(list(files)).encode()
    files["README.md"] = readme(unit).encode()
    files["runtime.txt"] = BINDERS_PYTHON
    files[".gitignore"] = GITIGNORE
    names = [*files, *PAGES]
    for page in PAGES:
        files[page] = without_dead_links(page, names).encode()
    return files
