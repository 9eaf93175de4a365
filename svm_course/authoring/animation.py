"""Make the README's two animations: the sliders of lesson 05, and the playground."""

import textwrap
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from PIL import Image

from helpers.plots import new_figure
from helpers.widgets import Explorer
from svm_course.authoring import board_animation
from svm_course.authoring.in_process import run_lesson
from svm_course.layout import NOTEBOOKS, ROOT
from svm_widgets.painting import paint

# Each scene: a slider, and the values that it passes through. The last is held.
SCENES = [
    ("tol", [1e-10]),
    ("tol", [1e-11, 1e-12, 1e-13, 1e-14, 1e-15, 1e-16]),
    ("tol", [1e-14, 1e-12, 1e-10, 1e-8, 1e-6, 1e-4, 1e-2, 1, 10**0.25]),
    ("tol", [1e-2, 1e-4, 1e-6]),
    ("spread", [0.9, 0.8, 0.7, 0.6, 0.5, 0.4]),
    ("spread", [0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.05, 1.1, 1.15, 1.2, 1.3]),
]
STEP_MS = 200
HOLD_MS = 1800


def draw_slider(ax: Axes, left: float, name: str, slider: Any) -> None:
    """Draw a slider's track from `left`, with its handle, name and value."""
    length = 3
    height = 2.5
    right = left + length
    position = np.log10(slider.value) if name == "tol" else slider.value
    share = (position - slider.min) / (slider.max - slider.min)
    ax.plot([left, right], [height, height], color="0.75", linewidth=5)
    ax.plot(left + length * share, height, "ko", markersize=13)
    ax.text(left - 0.15, height, name, ha="right", va="center")
    ax.text(right + 0.15, height, f"{slider.value:.3g}", va="center")


def frame(explorer: Explorer) -> Image.Image:
    """The explorer's picture, under a drawing of its sliders and its caption."""
    header, ax = new_figure(height=1.2)
    ax.set(xlim=(0, 10), ylim=(0, 3))
    ax.axis("off")
    for left, name in [(1, "tol"), (6, "spread")]:
        draw_slider(ax, left, name, explorer.sliders[name])
    ax.text(0.2, 1.6, textwrap.fill(explorer.caption, 92), va="top")
    paint(header)
    canvases: list[Any] = [header.canvas, explorer.figure.canvas]
    pixels = np.vstack([canvas.buffer_rgba() for canvas in canvases])
    return Image.fromarray(pixels).convert("RGB").quantize(128)


def slider_scenes() -> list[list[Image.Image]]:
    """The pictures of each of SCENES."""
    (explorer,) = run_lesson(NOTEBOOKS / "05_tolerance_selection.ipynb").explorers

    def frame_at(name: str, value: float) -> Image.Image:
        explorer.sliders[name].value = value
        return frame(explorer)

    return [[frame_at(name, value) for value in values] for name, values in SCENES]


def write_gif(name: str, scenes: list[list[Image.Image]]) -> None:
    """Write the scenes to a file in `docs`, pausing on the last picture of each."""
    durations = []
    for scene in scenes:
        durations += [STEP_MS] * (len(scene) - 1) + [HOLD_MS]
    first, *rest = (picture for scene in scenes for picture in scene)
    path = ROOT / "docs" / name
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)
    print(f"Wrote {path}")


if __name__ == "__main__":
    write_gif("sliders.gif", slider_scenes())
    write_gif("playground.gif", board_animation.scenes())
