"""Sliders that drive a picture. Nothing here knows any mathematics."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets
from IPython.display import display
from matplotlib.figure import Figure

from helpers.plots import STYLE, image_tag, legend_entries, paint


class Explorer:
    """Sliders above a figure. `draw(*axes, **values)` adds to the axes, and returns a caption.

    Axes, ticks and legend are slow to draw and seldom change, so their pixels are kept.
    Each move pastes them back, paints what `draw` added, and takes that off the axes again.
    """

    def __init__(self, figure: Figure, draw: Callable[..., str], alt: str, **sliders: Any) -> None:
        self.figure, self.draw, self.alt, self.sliders = figure, draw, alt, sliders
        self.labels: list[str] | None = None
        self.picture = ipywidgets.HTML(self.render())
        for name, slider in sliders.items():
            slider.description, slider.layout.width = name, "480px"
            slider.observe(self.update, "value")

    def artists(self) -> list[Any]:
        return [artist for ax in self.figure.axes for artist in ax.get_children()]

    def render(self) -> str:
        """The caption and the picture for the sliders' present values, as HTML."""
        canvas: Any = self.figure.canvas
        fixed = set(self.artists())
        try:
            values = {name: slider.value for name, slider in self.sliders.items()}
            self.caption = self.draw(*self.figure.axes, **values)
            added = [artist for artist in self.artists() if artist not in fixed]
            if (labels := list(legend_entries(self.figure))) != self.labels:
                for artist in added:
                    artist.set(animated=True, in_layout=False)  # keeps it out of the background
                paint(self.figure)
                self.labels, self.background = labels, canvas.copy_from_bbox(self.figure.bbox)
            canvas.restore_region(self.background)
            for artist in sorted(added, key=lambda artist: artist.get_zorder()):
                self.figure.draw_artist(artist)
        finally:
            for artist in set(self.artists()) - fixed:
                artist.remove()
        return f"<p>{escape(self.caption)}</p>{image_tag(self.figure, self.alt, compression=1)}"

    def update(self, change: object) -> None:
        try:
            self.picture.value = self.render()
        except Exception as error:  # Jupyter would show nothing, and leave the old picture up
            self.caption = f"Drawing failed: {error!r}"
            self.picture.value = f"<p>{escape(self.caption)}</p>"

    def _ipython_display_(self) -> None:
        row = ipywidgets.HBox(list(self.sliders.values()), layout={"flex_flow": "row wrap"})
        live = ipywidgets.VBox([row, self.picture, ipywidgets.HTML(STYLE)])
        note = "A still picture. Run the lesson to get the sliders: " + ", ".join(self.sliders)
        display(live.add_class("svm-live")._repr_mimebundle_() | {"text/plain": note}, raw=True)
        display({"text/html": self.picture.value, "text/plain": self.alt}, raw=True)
