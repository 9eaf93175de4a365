"""Choose the values at which each slider is drawn for the book.

Every combination of the chosen values becomes a frame, so a large grid is thinned.
"""

from itertools import pairwise
from math import prod
from typing import Any

import numpy as np
from ipywidgets import FloatLogSlider

MOST_FRAMES = 250  # for one figure, unless its named values alone need more

Plan = dict[str, list[float]]  # each slider's values, in rising order
Stops = dict[str, list[float | str]]  # the values that decks give to each slider


def stops(slider: Any) -> list[float]:
    """Every value that a slider can take in a notebook."""
    steps = int((slider.max - slider.min) / slider.step + 1e-9)
    positions = [slider.min + slider.step * step for step in range(steps + 1)]
    # Rounding makes 0.1 + 0.2 the 0.3 that a reader means.
    positions = [round(position, 10) for position in [*positions, slider.max]]
    if isinstance(slider, FloatLogSlider):
        positions = [slider.base**position for position in positions]
    if not np.isclose(positions, slider.value, rtol=1e-9, atol=0).any():
        positions.append(slider.value)  # a start between two stops
    return sorted(set(positions))


def nearest(values: list[float], wanted: float) -> int:
    """The index of the value that is closest to `wanted`."""
    return int(np.argmin(np.abs(np.subtract(values, wanted))))


def split_widest_gap(chosen: set[int]) -> None:
    """Add the index in the middle of the longest run that was left out."""
    gaps = pairwise(sorted(chosen))
    low, high = max(gaps, key=lambda gap: gap[1] - gap[0])
    chosen.add((low + high) // 2)


def fill_in(chosen: dict[str, set[int]], grid: Plan, most_frames: int) -> None:
    """Add to the coarsest slider, again and again, while the frames are few enough."""
    while unfinished := [name for name in grid if len(chosen[name]) < len(grid[name])]:
        coarsest = min((chosen[name] for name in unfinished), key=len)
        frames = prod(map(len, chosen.values()))
        if frames + frames // len(coarsest) > most_frames:
            return
        split_widest_gap(coarsest)


def plan_frames(
    sliders: dict[str, Any],
    named: Stops,
    most_frames: int = MOST_FRAMES,
) -> Plan:
    """Each slider's start, ends and named values, and as many others as fit."""
    grid = {name: stops(slider) for name, slider in sliders.items()}
    chosen = {}
    for name, values in grid.items():
        start = nearest(values, sliders[name].value)
        chosen[name] = {0, start, len(values) - 1}
        for value in named.get(name, []):
            if value != "last":
                chosen[name].add(nearest(values, float(value)))
    fill_in(chosen, grid, most_frames)
    return {name: [grid[name][i] for i in sorted(chosen[name])] for name in grid}
