"""Where a unit's book goes, and how it replaces the last one and nothing else."""

import shutil
from pathlib import Path

from svm_course.launching.folders import replacing, restore
from svm_course.layout import ROOT
from svm_course.teacher.book.errors import BookError
from svm_course.teacher.units import Unit
from svm_course.teacher.units.reading import WHOLE_COURSE

BUILD = ROOT / "build"
MANIFEST = "built-files.txt"


def site_of(unit: Unit, with_slides: bool = False) -> Path:
    """The folder for a unit's book. Raises `BookError` if something else is there.

    Decks hold the speaker's notes, so they never share the folder that is published.
    """
    name = "teacher" if with_slides else "book"
    if unit.path == WHOLE_COURSE:
        return BUILD / name
    if unit.path.parent == WHOLE_COURSE.parent:
        return BUILD / ("teacher-units" if with_slides else "units") / unit.path.stem
    # One level down, since `replacing` takes the names beside a folder too.
    site = unit.path.with_name(f"{unit.path.stem}-build") / name
    site.parent.mkdir(exist_ok=True)
    restore(site)
    if site.exists() and not (site / MANIFEST).exists():
        raise BookError(f"{site} was not made by this command. Move it, or rename it.")
    return site


def files_in(folder: Path) -> set[str]:
    paths = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix() for path in paths}


def added_to(book: Path) -> set[str]:
    """The files in a book that no build put there."""
    if not (book / MANIFEST).exists():
        return files_in(book)
    built = (book / MANIFEST).read_text(encoding="utf-8").split("\n")
    return files_in(book) - {MANIFEST, *built}


def copy_file(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(source, target)


def put_in_place(built: Path, site: Path) -> None:
    """Replace an earlier book. Files that someone has added to it stay."""
    names = "\n".join(sorted(files_in(built)))
    (built / MANIFEST).write_text(names, encoding="utf-8")
    with replacing(site) as earlier:
        shutil.copytree(built, site)
        for name in added_to(earlier):
            if (site / name).exists():
                raise BookError(f"It needs the name of your {site / name}. Move that.")
            copy_file(earlier / name, site / name)
