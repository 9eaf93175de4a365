"""Run a lesson, and let its own code draw a frame for each position of its sliders."""

import json
import math
import sys
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from hashlib import sha256
from html import escape
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from ipywidgets import FloatLogSlider

from svm_course.teacher.book.cache import Order
from svm_course.teacher.book.plan import Plan, nearest, plan_frames
from svm_course.teacher.book.running import (
    Shell,
    blaming,
    forget_modules_beside,
    quietly_beside,
)
from svm_course.whole_files import write_whole
from svm_widgets.explorer import Explorer
from svm_widgets.pictures import small_png

FILMS = "films.json"  # the HTML of each film; written last
FRAMES = "frames"  # the folder, beside the pages
COLOURS = 64  # in a frame: fewer than in a figure, since there are over a thousand


def label(value: float, slider: Any) -> str:
    """A slider's value as the page shows it. A whole number keeps all its digits."""
    is_whole = math.isclose(value, round(value))
    is_rounded = isinstance(slider, FloatLogSlider) and not is_whole
    return f"{float(f'{value:.3g}') if is_rounded else value:g}"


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
        return {
            "name": name,
            "labels": [label(value, slider) for value in values],
            "start": nearest(values, slider.value),
        }

    def add_frame(self, values: tuple[float, ...], folder: Path) -> None:
        """Draw a frame. Its file is named by its content, so twins share one."""
        for name, value in zip(self.plan, values):
            self.explorer.sliders[name].value = value
        caption = self.explorer.paint_frame()
        png = small_png(self.explorer.figure, COLOURS)
        file = f"{FRAMES}/{sha256(png).hexdigest()[:16]}.png"
        (folder / file).write_bytes(png)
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


def films_of(order: Order) -> list[Film]:
    """Run a lesson as far as its last slider, and plan a film for each."""
    shell = Shell()
    films = []
    for step in order.steps:
        first_line = step.code.partition("\n")[0]
        with blaming(order.lesson, f"in the cell that begins {first_line!r}"):
            with suppress(Exception) if step.may_fail else nullcontext():
                shown = shell.run(step.code)
            if not step.has_sliders:
                continue
            if not isinstance(shown, Explorer):
                raise TypeError("it was saved with sliders, but ends in no Explorer")
            plan = plan_frames(shown.sliders, order.stops, order.most_frames)
            films.append(Film(shown, plan))
    return films


def draw_lesson(order: Order, folder: Path) -> None:
    """Draw a lesson's frames into a folder of the cache."""
    (folder / FRAMES).mkdir(parents=True, exist_ok=True)
    known = set(sys.modules)
    with quietly_beside(order.lesson):
        films = films_of(order)
        jobs = [(film, values) for film in films for values in film.settings]
        for film, values in jobs:
            where = [f"{name} = {value:g}" for name, value in zip(film.plan, values)]
            with blaming(order.lesson, f"to draw at {', '.join(where)}"):
                film.add_frame(values, folder)
    forget_modules_beside(order.lesson, known)
    write_whole(folder / FILMS, json.dumps([film.html() for film in films]).encode())


def films_in(folder: Path) -> list[str]:
    return json.loads((folder / FILMS).read_bytes())
