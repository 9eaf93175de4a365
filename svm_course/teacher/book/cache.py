"""Keep each lesson's frames, under one key: all that they may depend on.

The cache has one folder, for the course's present code and packages. In it is a folder
for each order that has been drawn.
"""

import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from importlib.metadata import distributions
from pathlib import Path

from svm_course.launching.folders import remove
from svm_course.layout import ROOT
from svm_course.teacher.book.destination import MANIFEST
from svm_course.teacher.book.plan import Stops
from svm_course.teacher.book.running import Step
from svm_course.teacher.units.own_files import is_hidden

CACHE = ROOT / "build" / "cache"
SOURCES = [
    ROOT / name for name in ("helpers", "svm_widgets", "svm_solver", "svm_course")
]
PROSE = (".ipynb", ".md")


@dataclass(frozen=True)
class Order:
    """A lesson whose sliders are to be drawn."""

    lesson: Path
    steps: list[Step]
    stops: Stops
    most_frames: int
    files: list[Path]  # that the unit says it may read


def digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:16]


def files_below(folder: Path, cache: Path) -> Iterator[Path]:
    """The files that code may read: all but prose, hidden files and what we build."""
    for parent, folders, names in os.walk(folder):
        if MANIFEST in names or Path(parent) == cache:
            folders.clear()
            continue
        folders[:] = [name for name in folders if not is_hidden(name)]
        paths = [Path(parent, name) for name in names if not is_hidden(name)]
        yield from (x for x in paths if x.suffix not in PROSE and x.is_file())


def state_of(files: Iterable[Path]) -> list[tuple[Path, int, int]]:
    return sorted((x, x.stat().st_size, x.stat().st_mtime_ns) for x in files)


def current_folder(cache: Path) -> Path:
    """The cache's folder for the code as it now is. Any other one is deleted."""
    files = [path for folder in SOURCES for path in files_below(folder, cache)]
    packages = sorted({f"{each.name} {each.version}" for each in distributions()})
    folder = cache / digest([sys.version, packages, state_of(files)])
    folder.mkdir(parents=True, exist_ok=True)
    for other in cache.iterdir():
        if other.is_dir() and other != folder:
            remove(other)
    return folder


def folder_for(order: Order, current: Path) -> Path:
    """Where the frames of this order are kept."""
    files = [*order.files, *files_below(order.lesson.parent, current.parent)]
    return current / "frames" / digest([order, state_of(files)])
