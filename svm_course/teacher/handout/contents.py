"""The list of what a class receives. What is not listed here stays behind."""

import json
from pathlib import Path
from string import Template

from svm_course.copying.fingerprints import digest, stamped_file
from svm_course.copying.updating import RECORD
from svm_course.layout import GLOSSARY, NOTEBOOKS, ROOT, modules_in, question_modules
from svm_course.teacher.handout.for_git import with_steady_ids
from svm_course.teacher.handout.pages import without_dead_links
from svm_course.teacher.handout.project import our_packages, students_pyproject, table
from svm_course.teacher.units import (
    Unit,
    UnitError,
    adapted,
    byline,
    homework_of,
    map_of,
    text_for_class,
)
from svm_course.teacher.units.comments import without_comments
from svm_course.teacher.units.unit import is_speakers_note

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
    "svm_course": [
        "__init__.py",
        "cli.py",
        "commands.py",
        "layout.py",
        "whole_files.py",
    ],
    "svm_course/handout": [
        "__init__.py",
        "blank_sets.py",
        "copy_commands.py",
        "copying.py",
        "fingerprints.py",
        "solution_blocks.py",
        "updating.py",
    ],
}
PAGES = [
    "docs/helpers.md",
    "docs/installing.md",
    "docs/lessons-to-fit.md",
    "docs/load-csv.md",
    "docs/playground.md",
    "docs/scikit-learn.md",
    "docs/speed.md",
]
REFERENCE = "docs/reference.md"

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


def list_of_contents(unit: Unit, fingerprints: dict[str, str]) -> str:
    """The unit's contents.toml, by which `start`, `copy` and `homework` go."""
    tables = [table("[part]", {"files": list(unit.files)})]
    tables += [table("[part.lesson]", {"name": each.name}) for each in unit.lessons]
    tables += [table("[homework]", {"number": number}) for number in unit.homework]
    return "\n".join([*tables, table("fingerprints", fingerprints)])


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
    files[GLOSSARY.name] = text_for_class(unit.glossary).encode()
    fingerprints = {name: digest(data) for name, data in files.items()}
    files["contents.toml"] = list_of_contents(unit, fingerprints).encode()
    files[RECORD] = json.dumps(
        fingerprints, indent=1
    ).encode()  # to work in this folder
    for lesson in unit.lessons:
        notebook = with_steady_ids(adapted(lesson, unit))
        notebook["cells"] = [x for x in notebook["cells"] if not is_speakers_note(x)]
        files[f"{lesson.name}.ipynb"] = stamped_file(notebook)
    for number in unit.homework:
        notebook = homework_of(number, unit)
        for cell in notebook["cells"]:
            if cell["cell_type"] == "markdown":
                cell["source"] = without_comments(cell["source"])
        files[f"homework/homework_{number}.ipynb"] = stamped_file(notebook)
    return {f"notebooks/{name}": data for name, data in files.items()}


def contents(unit: Unit) -> dict[str, bytes]:
    """Every file of a handout, by its path there."""
    files = notebook_files(unit)
    for path in copied_files():
        files[path.relative_to(ROOT).as_posix()] = path.read_bytes()
    for name, path in unit.files.items():
        if files[f"notebooks/{name}"] != path.read_bytes():
            raise UnitError(
                f"{path} cannot be sent, since the course has its own {name}. "
                "Rename yours, or edit the one in the course's folder `notebooks`."
            )
    files["pyproject.toml"] = students_pyproject(list(files)).encode()
    files["README.md"] = readme(unit).encode()
    files["runtime.txt"] = BINDERS_PYTHON
    files[".gitignore"] = GITIGNORE
    pages = {page: (ROOT / page).read_text(encoding="utf-8") for page in PAGES}
    pages[REFERENCE] = text_for_class(unit.reference)
    names = [*files, *pages]
    for page, text in pages.items():
        files[page] = without_dead_links(page, text, names).encode()
    return files
