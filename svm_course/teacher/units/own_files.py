"""The data, modules and documents that a unit lists, or that its prose links to."""

import os
from collections.abc import Iterator
from pathlib import Path

from svm_course.teacher.markdown import spans_in
from svm_course.teacher.units.private_files import why_private
from svm_course.teacher.units.unit import UnitError, prose_of

REFUSED = """\
`files` lists {listed!r}, but {name} is {kind}. It must not go to the class.
Move it, or list only the files that students need. Name a notebook in `lessons`."""


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__pycache__"


def name_within(folder: Path, name: str) -> str | None:
    """A path in its plain form, if it leads into the folder and is not hidden."""
    path = Path(os.path.normpath(folder / name))
    if folder not in path.parents:
        return None
    inside = path.relative_to(folder)
    return None if any(map(is_hidden, inside.parts)) else inside.as_posix()


def files_at(path: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """A file, or all those in a folder."""
    if path.is_file():
        yield path
    elif path.is_dir() and path.resolve() not in above:
        for each in sorted(path.iterdir()):
            if not is_hidden(each.name):
                yield from files_at(each, (*above, path.resolve()))
    else:
        raise UnitError(f"{path} is a link that is broken, or that leads in a circle.")


def listed_files(names: list, folder: Path) -> dict[str, Path]:
    """The files that `files` lists, by their paths within the folder."""
    files = {}
    for listed in map(str, names):
        inside = name_within(folder, listed)
        exists = inside and os.path.lexists(folder / inside)
        paths = list(files_at(folder / str(inside))) if exists else []
        if not paths:
            raise UnitError(f"There is no file {listed!r} within {folder}.")
        for path in paths:
            name = path.relative_to(folder).as_posix()
            if kind := why_private(path, folder):
                raise UnitError(REFUSED.format(listed=listed, name=name, kind=kind))
            files[name] = path
    return files


def linked_files(notebook: Path) -> dict[str, Path]:
    """The files that a notebook's prose links to, and that a class may have."""
    folder = notebook.parent
    links = [link for text in prose_of(notebook) for link in spans_in(text, "link")]
    names = filter(None, (name_within(folder, link.path) for link in links))
    return {
        name: folder / name
        for name in names
        if os.path.isfile(folder / name) and not why_private(folder / name, folder)
    }


def joined(files: dict[str, Path], more: dict[str, Path]) -> dict[str, Path]:
    """Both, for the one folder that students get."""
    for name in sorted(files.keys() & more.keys()):
        if not files[name].samefile(more[name]):
            both = f"{files[name]} and {more[name]}"
            raise UnitError(f"{both} would have the same name. Rename one of them.")
    return files | more
