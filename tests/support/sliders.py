"""Move an Explorer's sliders without a browser."""

from unittest.mock import patch

import numpy as np
from ipywidgets import FloatLogSlider


def stops(slider):
    """Every value that a slider can take."""
    count = round((slider.max - slider.min) / slider.step) + 1
    positions = slider.min + slider.step * np.arange(count)
    if isinstance(slider, FloatLogSlider):
        return (slider.base**positions).tolist()
    return positions.tolist()


def move(explorer, **values):
    """Set sliders as a learner would, and return the caption."""
    for name, value in values.items():
        explorer.sliders[name].value = value
    return explorer.caption


def caption_alone(explorer, **values):
    """Call the draw function without painting, which makes a full grid affordable."""
    fixed = set(explorer.artists())
    caption = explorer.draw(*explorer.figure.axes, **values)
    for artist in set(explorer.artists()) - fixed:
        artist.remove()
    return caption


def without_png():
    """A context in which figures are painted but not compressed, which is slower."""
    return patch("PIL.Image.Image.save")
