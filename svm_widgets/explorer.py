"""Sliders that drive a picture. Nothing here knows any mathematics."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from svm_widgets.live import show_live_then_still
from svm_widgets.painting import legend_entries, paint
from svm_widgets.pictures import image_tag, picture_of, quick_png
from svm_widgets.snapshot import snapshot

# With room for two lines, so that the picture below does not jump.
CAPTION_STYLE = (
    "font-size: 16px; line-height: 1.3; min-height: 2.6em; max-width: 1000px; margin: 0"
)


class Explorer:
    """Sliders above a figure, which is drawn again whenever one of them moves.

    Axes, ticks and legend are slow to draw and seldom change, so their pixels are kept.
    Each move pastes them back, paints what `draw` added, and takes that off the axes
    again.

    Args:
        figure: A figure from `new_figure`, holding whatever does not move.
        draw: Called as `draw(*axes, **values)`, with the figure's axes and each
            slider's value. It adds to the axes, and returns a caption. It keeps its own
            copy of the variables that it uses, so no later cell can disturb it.
        alt: What the picture shows, for readers who cannot see it.
        **sliders: The widgets, each under the name of its parameter in `draw`.

    Attributes:
        sliders: The widgets by name. Setting the `value` of one moves it.
        caption: The words now above the picture, as plain text.
        picture: The widget that holds the caption and the picture, as HTML.
    """

    def __init__(
        self, figure: Figure, draw: Callable[..., str], alt: str, **sliders: Any
    ) -> None:
        self.figure = figure
        self.draw = snapshot(draw)
        self.alt = alt
        self.sliders = sliders
        self.caption = ""
        self.background: Any = None  # the pixels of all that does not move
        self.labels: list[str] | None = None  # those in the background's legend
        self.picture = ipywidgets.HTML(self.render())
        for name, slider in sliders.items():
            slider.description = name
            slider.layout.width = "480px"
            slider.observe(self.update, "value")

    def artists(self) -> list[Artist]:
        """Everything that is now on the axes."""
        return [artist for ax in self.figure.axes for artist in ax.get_children()]

    def render(self) -> str:
        """The caption and the picture for the sliders' present values, as HTML."""
        self.caption = self.paint_frame()
        image = image_tag(quick_png(self.figure), self.alt)
        return f'<p style="{CAPTION_STYLE}">{escape(self.caption)}</p>{image}'

    def paint_frame(self) -> str:
        """Paint the canvas for the sliders' present values, and return the caption."""
        values = {name: slider.value for name, slider in self.sliders.items()}
        fixed = set(self.artists())
        for ax in self.figure.axes:
            ax.set_prop_cycle(None)  # or each frame would take the next colour
        try:
            caption = self.draw(*self.figure.axes, **values)
            moving = [artist for artist in self.artists() if artist not in fixed]
            self.paint_background(moving)
            for artist in sorted(moving, key=Artist.get_zorder):
                self.figure.draw_artist(artist)
        finally:
            for artist in set(self.artists()) - fixed:
                artist.remove()
        return caption

    def paint_background(self, moving: list[Artist]) -> None:
        """Paint all but the artists in `moving`: afresh only if the legend changed."""
        canvas: Any = self.figure.canvas
        labels = list(legend_entries(self.figure))
        if labels != self.labels:
            for artist in moving:
                artist.set(animated=True, in_layout=False)  # `paint` then skips it
            paint(self.figure)
            self.background = canvas.copy_from_bbox(self.figure.bbox)
            self.labels = labels
        canvas.restore_region(self.background)

    def update(self, change: object) -> None:
        """Show the new picture. `change`, a slider's report of its move, is unused."""
        try:
            self.picture.value = self.render()
        except Exception as error:
            # Jupyter would show nothing, and leave the old picture up.
            self.caption = f"Drawing failed: {error!r}"
            self.picture.value = f"<p>{escape(self.caption)}</p>"

    def _ipython_display_(self) -> None:
        """Show the sliders, then a still picture for when no kernel is running."""
        sliders = list(self.sliders.values())
        row = ipywidgets.HBox(sliders, layout={"flex_flow": "row wrap"})
        still = picture_of(self.figure, self.alt)
        show_live_then_still([row, self.picture], "the sliders", self.caption, still)
