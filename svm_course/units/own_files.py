"""The data, modules and documents that go with a teacher's notebooks."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from svm_course.units.unit import UnitError, read_notebook

QUOTED = re.compile(r"""["']([^"'\n]{1,200})["']""")
IMPORTED = re.compile(r"(?m)^\s*(?:from|import) (\w+)")
LINKED = re.compile(r"(?<!!)\[[^\[\]]*\]\(<?([^)#>\n]{1,200})")
NEVER = [".ipynb", ".toml"]  # other notebooks may hold solutions, and a unit rubrics


def files_at(name: str, folder: Path) -> dict[str, Path]:
    """A file within `folder`, or all those in a folder within it, by their paths."""
    path = Path(os.path.normpath(folder / name))
    if not (path.is_relative_to(folder) and path != folder and os.path.exists(path)):
        return {}
    paths = sorted(path.rglob("*")) if path.is_dir() else [path]
    names = {each.relative_to(folder).as_posix(): each for each in paths}
    return {
        name: each
        for name, each in names.items()
        if each.is_file() and not re.search(r"(^|/)(\.|__pycache__)", name)
    }


def listed_files(names: list, folder: Path) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for name in map(str, names):
        if not (found := files_at(name, folder)):
            raise UnitError(f"There is no file {name!r} within {folder}.")
        files |= found
    return files


def named_files(notebook: Path) -> dict[str, Path]:
    """The files beside a notebook that it names in code, imports or links to."""
    names = []
    for cell in read_notebook(notebook)["cells"]:
        if cell["cell_type"] == "code":
            names += QUOTED.findall(cell["source"])
            names += [f"{module}.py" for module in IMPORTED.findall(cell["source"])]
        else:
            names += map(unquote, LINKED.findall(cell["source"]))
    files: dict[str, Path] = {}
    for name in names:
        if os.path.isfile(notebook.parent / name) and Path(name).suffix not in NEVER:
            files |= files_at(name, notebook.parent)
    return files
