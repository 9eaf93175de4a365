"""Make the README's animation by moving the sliders of lesson 05."""

import html
import re
import textwrap
from typing import Any

import numpy as np
from PIL import Image

from helpers.plots import new_figure, paint
from helpers.widgets import Explorer
from tools.in_process import run_lesson
from tools.launcher import ROOT
from tools.refresh import NOTEBOOKS

# Each scene: a slider, and the values that it passes through. The last is held for a while.
SCENES = [
    ("tol", [1e-10]),
    ("tol", [1e-11, 1e-12, 1e-13, 1e-14, 1e-15, 1e-16]),
    ("tol", [1e-14, 1e-12, 1e-10, 1e-8, 1e-6, 1e-4, 1e-2, 1, 10**0.25]),
    ("tol", [1e-2, 1e-4, 1e-6]),
    ("spread", [0.9, 0.8, 0.7, 0.6, 0.5, 0.4]),
    ("spread", [0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.05, 1.1, 1.15, 1.2, 1.3]),
]
STEP_MS, HOLD_MS = 200, 1800


def frame(explorer: Explorer) -> Image.Image:
    """The explorer's picture, under a drawing of its sliders and its caption."""
    header, ax = new_figure(height=1.2)
    ax.set(xlim=(0, 10), ylim=(0, 3))
    ax.axis("off")
    for left, (name, slider) in zip((1, 6), explorer.sliders.items()):
        position = np.log10(slider.value) if name == "tol" else slider.value
        ax.plot([left, left + 3], [2.5, 2.5], color="0.75", linewidth=5)
        share = (position - slider.min) / (slider.max - slider.min)
        ax.plot(left + 3 * share, 2.5, "ko", markersize=13)
        ax.text(left - 0.15, 2.5, name, ha="right", va="center")
        ax.text(left + 3.15, 2.5, f"{slider.value:.3g}", va="center")
    caption = html.unescape(re.findall("<p>(.*?)</p>", explorer.picture.value)[0])
    ax.text(0.2, 1.6, textwrap.fill(caption, 92), va="top")
    paint(header)
    canvases: list[Any] = [header.canvas, explorer.figure.canvas]
    pixels = [canvas.buffer_rgba() for canvas in canvases]
    return Image.fromarray(np.vstack(pixels)).convert("RGB").quantize(128)


def main() -> None:
    (explorer,) = run_lesson(NOTEBOOKS / "05_tolerance_selection.ipynb").explorers
    frames, durations = [], []
    for name, values in SCENES:
        for value in values:
            explorer.sliders[name].value = value
            frames.append(frame(explorer))
        durations += [STEP_MS] * (len(values) - 1) + [HOLD_MS]
    path = ROOT / "docs" / "sliders.gif"
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0)
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
