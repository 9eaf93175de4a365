"""Run a lesson, and let its own code draw a frame for each position of its sliders."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from html import escape
from itertools import product
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from ipywidgets import FloatLogSlider

from helpers.pictures import small_png
from helpers.widgets import Explorer
from svm_course.authoring.in_process import quietly_beside, run_cell
from svm_course.book.errors import BookError
from svm_course.book.pages import slider_cells
from svm_course.book.plan import Plan, nearest, plan_frames

FRAMES = "frames"  # the folder, beside the pages
COLOURS = 64  # in a frame: fewer than in a figure, since there are over a thousand

Stops = dict[str, list[float | str]]


@dataclass
class Film:
    """One figure's frames. The last slider's value changes fastest along them."""

    explorer: Explorer
    plan: Plan

    def __post_init__(self) -> None:
        self.sliders = [self.describe(name) for name in self.plan]
        self.settings = list(product(*self.plan.values()))
        self.frames: list[dict[str, str]] = []
        for slider in self.explorer.sliders.values():
            # Otherwise each slider that is set would draw, and swallow any error.
            slider.unobserve(self.explorer.update, "value")

    def describe(self, name: str) -> dict[str, Any]:
        """What the page needs to know about one slider."""
        slider = self.explorer.sliders[name]
        values = self.plan[name]
        digits = 3 if isinstance(slider, FloatLogSlider) else 6
        rounded = [float(f"{value:.{digits}g}") for value in values]
        return {
            "name": name,
            "labels": [f"{value:g}" for value in rounded],
            "start": nearest(values, slider.value),
        }

    def add_frame(self, values: tuple[float, ...], site: Path) -> None:
        """Draw a frame. Its file is named by its content, so twins share one."""
        for name, value in zip(self.plan, values):
            self.explorer.sliders[name].value = value
        caption = self.explorer.paint_frame()
        png = small_png(self.explorer.figure, COLOURS)
        file = f"{FRAMES}/{sha256(png).hexdigest()[:16]}.png"
        (site / file).write_bytes(png)
        self.frames.append({"picture": file, "caption": caption})

    def html(self) -> str:
        """The first picture as a still, carrying all that `sliders.js` needs."""
        starts = [slider["start"] for slider in self.sliders]
        shape = [len(values) for values in self.plan.values()]
        first = self.frames[np.ravel_multi_index(starts, shape)]
        width, height = self.explorer.figure.canvas.get_width_height()
        film = json.dumps({"sliders": self.sliders, "frames": self.frames})
        return (
            f'<div class="svm-film" data-film="{escape(film)}">'
            f'<div class="svm-caption"><p>{escape(first["caption"])}</p></div>'
            f'<img alt="{escape(self.explorer.alt)}" src="{first["picture"]}" '
            f'width="{width}" height="{height}"></div>'
        )


@contextmanager
def blaming(lesson: Path, place: str) -> Iterator[None]:
    """Turn a failure of a lesson's code into a message that says where it was."""
    try:
        yield
    except (Exception, SystemExit) as error:
        raise BookError(
            f"{lesson.name} failed {place}:\n"
            f"    {type(error).__name__}: {error}\n"
            "The book runs each lesson as plain Python, to draw its sliders. "
            "Mend the lesson, save it, and build the book again."
        ) from error


def films_of(lesson: Path, stops: Stops, most_frames: int) -> dict[str, Film]:
    """Run a lesson as far as its last slider, and plan a film for each."""
    cells = nbformat.read(lesson, as_version=4).cells
    wanted = slider_cells(cells)
    namespace: dict[str, Any] = {}
    films = {}
    for index, cell in enumerate(cells[: wanted[-1] + 1]):
        if cell.cell_type != "code":
            continue
        first_line = cell.source.partition("\n")[0]
        with blaming(lesson, f"in the cell that begins {first_line!r}"):
            shown = run_cell(cell.source, "cell", namespace)
            if index not in wanted:
                continue
            if not isinstance(shown, Explorer):
                raise TypeError("it was saved with sliders, but ends in no Explorer")
            plan = plan_frames(shown.sliders, stops, most_frames)
            films[cell.id] = Film(shown, plan)
    return films


def draw_lesson(
    lesson: Path,
    stops: Stops,
    site: Path,
    most_frames: int,
    report: Callable[[float], None],
) -> dict[str, str]:
    """Write a lesson's frames, and return the HTML for each slider's cell.

    `report` is told, after each frame, what share of the lesson is done.
    """
    site = site.resolve()
    (site / FRAMES).mkdir(parents=True, exist_ok=True)
    with quietly_beside(lesson):
        films = films_of(lesson, stops, most_frames)
        jobs = [(film, values) for film in films.values() for values in film.settings]
        for done, (film, values) in enumerate(jobs, start=1):
            where = [f"{name} = {value:g}" for name, value in zip(film.plan, values)]
            with blaming(lesson, f"to draw at {', '.join(where)}"):
                film.add_frame(values, site)
            report(done / len(jobs))
    return {cell: film.html() for cell, film in films.items()}
