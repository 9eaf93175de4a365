"""The list of what a class receives. What is not listed here stays behind."""

import json
import posixpath
import tomllib
from pathlib import Path
from string import Template

from svm_course.copying.fingerprints import digest, stamped_file
from svm_course.copying.updating import RECORD
from svm_course.layout import CHECKS, GLOSSARY, ROOT, modules_in, question_modules
from svm_course.teacher.handout.for_git import with_steady_ids
from svm_course.teacher.markdown import Span, rewritten, title_of, without_comments
from svm_course.teacher.units import (
    Unit,
    UnitError,
    adapted,
    byline,
    homework_of,
    map_of,
    text_for_class,
)
from svm_course.teacher.units.own_files import is_hidden
from svm_course.teacher.units.unit import is_speakers_note

# Of each folder, the files that have these endings. Folders within it are not included.
FOLDERS = {
    "helpers": ".py .mplstyle",
    "helpers/datasets": ".csv .tsv .txt .md",
    "helpers/playground": ".py",
    "svm_course": ".py",
    "svm_course/copying": ".py",
    "svm_course/launching": ".py",
    "svm_solver": ".py",
    "svm_solver/speedups": ".py",
    "svm_widgets": ".py",
    "svm_widgets/playground": ".py .js .css",
}
TOP_FILES = ["LICENSE", "requirements.txt", "setup.py", "start.py"]
PAGES = ["installing.md", "helpers.md"]  # and those that contents.toml gives to lessons

HERE = Path(__file__).parent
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


def files_of(folder: str) -> list[Path]:
    """The allowed files of a folder, but no stray copy such as `plots-Copy1.py`."""
    endings = FOLDERS[folder].split()
    paths = sorted((ROOT / folder).iterdir())
    allowed = [x for x in paths if x.suffix in endings and not is_hidden(x.name)]
    return [x for x in allowed if x.suffix != ".py" or x.stem.isidentifier()]


def checks_for(files: dict[str, bytes]) -> list[Path]:
    """The package `checks`, with the answers of just the lessons that these name."""
    everything = b"".join(files.values())
    answers = set(CHECKS.glob("lesson[0-9][0-9].py"))
    unused = {path for path in answers if path.stem.encode() not in everything}
    return [path for path in modules_in(CHECKS) if path not in unused]


def pages_for(unit: Unit) -> dict[str, str]:
    """The text of each page of the docs that this class gets, by its path."""
    names = [*PAGES, *(page for lesson in unit.lessons for page in lesson.pages)]
    pages = {f"docs/{x}": (ROOT / "docs" / x).read_text("utf-8") for x in names}
    return pages | {"docs/reference.md": text_for_class(unit.reference)}


def without_dead_links(page: str, text: str, names: list[str]) -> str:
    """A page's text, in which a link to anything but these files is plain words."""
    present = {*names, *map(posixpath.dirname, names)}

    def link_or_words(link: Span) -> str:
        target = posixpath.join(posixpath.dirname(page), link.path)
        is_live = not link.path or posixpath.normpath(target) in present
        return link.source if is_live else link.unlinked()

    return rewritten(text, link=link_or_words)


def toml(value: object) -> str:
    """TOML writes strings, numbers and lists as JSON does."""
    return json.dumps(value, indent=4, ensure_ascii=False)


def list_of_contents(unit: Unit, fingerprints: dict[str, str]) -> str:
    """The unit's contents.toml, by which `start`, `copy` and `homework` go."""
    lines = ["is_handout = true", f"[[part]]\nfiles = {toml(list(unit.files))}"]
    lines += [f"[[part.lesson]]\nname = {toml(each.name)}" for each in unit.lessons]
    lines += [f"[[homework]]\nnumber = {number}" for number in unit.homework]
    lines += ["[fingerprints]"]
    lines += [f"{toml(name)} = {toml(value)}" for name, value in fingerprints.items()]
    return "\n\n".join(lines) + "\n"


def filled_in(template: str, **values: str) -> bytes:
    return Template((HERE / template).read_text("utf-8")).substitute(values).encode()


def pyproject() -> bytes:
    ours = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    return filled_in(
        "students_pyproject.toml",
        build_requires=toml(ours["build-system"]["requires"]),
        version=toml(ours["project"]["version"]),
        description=toml(ours["project"]["description"]),
        python=toml(ours["project"]["requires-python"]),
        dependencies=toml(ours["project"]["dependencies"]),
    )


def readme(unit: Unit, pages: dict[str, str]) -> bytes:
    tables = [f"**{title}**\n\n{rows}" for title, rows in map_of(unit, "notebooks/")]
    links = [f"- [{title_of([text]) or page}]({page})" for page, text in pages.items()]
    return filled_in(
        "students_readme.md",
        title=byline(unit),
        map="\n\n".join(tables),
        homework=ON_HOMEWORK if unit.homework else "",
        pages="\n".join(links),
    )


def notebook_files(unit: Unit) -> dict[str, bytes]:
    """What the unit puts in the folder `notebooks`."""
    files = {name: path.read_bytes() for name, path in unit.files.items()}
    files[GLOSSARY.name] = text_for_class(unit.glossary).encode()
    fingerprints = {name: digest(data) for name, data in files.items()}
    files["contents.toml"] = list_of_contents(unit, fingerprints).encode()
    files[RECORD] = json.dumps(fingerprints, indent=1).encode()  # for work in place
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
    copied = [ROOT / name for name in TOP_FILES]
    copied += [path for folder in FOLDERS for path in files_of(folder)]
    copied += [*checks_for(files), *question_modules(unit.homework)]
    for path in copied:
        files[path.relative_to(ROOT).as_posix()] = path.read_bytes()
    for name, path in unit.files.items():
        if files[f"notebooks/{name}"] != path.read_bytes():
            raise UnitError(
                f"{path} cannot be sent, since the course has its own {name}. "
                "Rename yours, or edit the one in the course's folder `notebooks`."
            )
    pages = pages_for(unit)
    files["pyproject.toml"] = pyproject()
    files["README.md"] = readme(unit, pages)
    files["runtime.txt"] = BINDERS_PYTHON
    files[".gitignore"] = GITIGNORE
    names = [*files, *pages]
    for page, text in pages.items():
        files[page] = without_dead_links(page, text, names).encode()
    return files
