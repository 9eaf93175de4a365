"""Keep each lesson's films for as long as nothing that they came from has changed.

The cache has one folder for the present helpers, solver and packages. In it, each
lesson's code has a folder, which holds a reel for each plan that has been drawn.
"""

import json
import sys
from dataclasses import asdict, dataclass
from hashlib import sha256
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from ipywidgets import FloatLogSlider, FloatSlider

from svm_course.launching.folders import remove
from svm_course.layout import PACKAGE, ROOT
from svm_course.teacher.book.plan import Plan, plan_frames
from svm_course.teacher.book.running import Step

CACHE = ROOT / "build" / "cache"
RECORD = "reel.json"
DRAWING_MODULES = ["cache", "frames", "panels", "running", "workers"]
SOURCES = [
    ROOT / "helpers",
    ROOT / "svm_solver",
    PACKAGE / "authoring" / "in_process.py",
    *(PACKAGE / "book" / f"{name}.py" for name in DRAWING_MODULES),
    PACKAGE / "book" / "files" / "like_jupyter.py",  # Sphinx does not watch it
]

Stops = dict[str, list[float | str]]  # the values that decks give to each slider


@dataclass(frozen=True)
class Order:
    """A lesson whose sliders are to be drawn."""

    lesson: Path
    steps: list[Step]
    stops: Stops
    most_frames: int
    files: list[Path]  # that the unit says it may read


@dataclass(frozen=True)
class StoredFilm:
    html: str
    ranges: dict[str, dict[str, float]]  # each slider's start, ends and step
    plan: Plan


@dataclass(frozen=True)
class Reel:
    """One lesson's films, in order, and the folder that holds their frames."""

    folder: Path
    films: list[StoredFilm]


def digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:16]


def state_of(path: Path) -> str:
    """A digest of a file's bytes or a folder's names. Nothing, if it cannot be read."""
    try:
        if path.is_dir():
            return digest(sorted(child.name for child in path.iterdir()))
        return sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
    except OSError:
        return ""


def current_folder(cache: Path) -> Path:
    """The cache's folder for the code as it now is. Any other one is deleted."""
    paths = sorted(path for each in SOURCES for path in [each, *each.rglob("*")])
    files = [path for path in paths if path.is_file() and path.suffix != ".pyc"]
    packages = sorted({f"{each.name} {each.version}" for each in distributions()})
    folder = cache / digest([sys.version, packages, *map(state_of, files)])
    folder.mkdir(parents=True, exist_ok=True)
    for other in cache.iterdir():
        if other.is_dir() and other != folder:
            remove(other)
    return folder


def shelf_for(order: Order, cache: Path) -> Path:
    """The folder for the reels of this very code."""
    return cache / "films" / digest([order.lesson, order.steps])


def range_of(slider: Any) -> dict[str, float]:
    names = filter(slider.has_trait, ["value", "base", "min", "max", "step"])
    return {name: getattr(slider, name) for name in names}


def follows_plan(film: StoredFilm, order: Order) -> bool:
    """Whether a film has the frames that would be chosen now."""
    sliders = {
        name: (FloatLogSlider if "base" in traits else FloatSlider)(**traits)
        for name, traits in film.ranges.items()
    }
    return plan_frames(sliders, order.stops, order.most_frames) == film.plan


def store(reel: Reel, used: set[str]) -> None:
    """Mark a reel as finished. `used` names the files that its lesson read."""
    record = {
        "films": [asdict(film) for film in reel.films],
        "files": {file: state_of(Path(file)) for file in used},
    }
    draft = reel.folder / "draft.json"
    draft.write_text(json.dumps(record), encoding="utf-8")
    draft.replace(reel.folder / RECORD)


def stored_reel(order: Order, cache: Path) -> Reel | None:
    """The reel that drawing would give, if the cache has it."""
    for path in shelf_for(order, cache).glob(f"*/{RECORD}"):
        record = json.loads(path.read_bytes())
        files = record["files"]
        films = [StoredFilm(**film) for film in record["films"]]
        if any(state_of(Path(file)) != files[file] for file in files):
            remove(path.parent)
        elif all(follows_plan(film, order) for film in films):
            return Reel(path.parent, films)
    return None
