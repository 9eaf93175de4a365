"""Turn a painted figure into a PNG, and that into a notebook's output."""

from base64 import b64encode
from html import escape
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.image import imsave
from PIL import Image

from svm_solver import Array

Picture = dict[str, str]  # an output's data, by MIME type


def choose_palette(colours: Array, counts: Array, most: int) -> tuple[Array, Array]:
    """Up to `most` of the `colours`, and for each colour the index of the closest.

    Each choice is the colour that is so far served worst, counting all of its pixels.
    Large areas therefore keep their exact colours. Pillow's own methods take averages,
    which differ from frame to frame and would make the picture shimmer.
    """
    palette = []
    closest = np.zeros(len(colours), dtype=np.uint8)
    errors = np.full(len(colours), 4 * 256**2)
    for index in range(min(most, len(colours))):
        choice = colours[np.argmax(errors * counts)]
        palette.append(choice)
        distances = np.sum((colours - choice) ** 2, axis=1)
        closest[distances < errors] = index
        errors = np.minimum(errors, distances)
    return np.array(palette, dtype=np.uint8), closest


def small_png(figure: Any, most_colours: int = 256) -> bytes:
    """What is painted on a figure, in few colours, which take far less room."""
    pixels = np.asarray(figure.canvas.buffer_rgba())
    codes = pixels.view(np.uint32)[..., 0]  # a pixel's four bytes as one number
    used, counts = np.unique(codes, return_counts=True)
    colours = used.view(np.uint8).reshape(-1, 4).astype(int)
    palette, closest = choose_palette(colours, counts, most_colours)

    image = Image.fromarray(closest[np.searchsorted(used, codes)])
    image.putpalette(palette.tobytes(), "RGBA")
    file = BytesIO()
    image.save(file, "png")
    return file.getvalue()


def quick_png(figure: Any) -> bytes:
    """What is painted on a figure, barely compressed, to keep up with a slider."""
    file = BytesIO()
    imsave(file, figure.canvas.buffer_rgba(), pil_kwargs={"compress_level": 1})
    return file.getvalue()


def image_tag(png: bytes, alt: str) -> str:
    """A picture as HTML. `alt` says what it shows, for readers who cannot see it."""
    source = "data:image/png;base64," + b64encode(png).decode()
    return f'<img alt="{escape(alt)}" style="max-width: 100%" src="{source}">'


def picture_of(figure: Any, alt: str) -> Picture:
    """A painted figure, as an output that every viewer and export can show."""
    return {"image/png": b64encode(small_png(figure)).decode(), "text/plain": alt}


def description(alt: str) -> str:
    """HTML for a screen reader, to be shown just before a picture.

    JupyterLab gives a PNG no alt text, and its HTML export spoils an `<img>` tag.
    """
    return f'<div style="height: 1px; overflow: hidden">Figure: {escape(alt)}</div>'
