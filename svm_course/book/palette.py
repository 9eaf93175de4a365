"""Store a picture as a PNG of few colours, which is far smaller than a full one."""

from io import BytesIO

import numpy as np
from PIL import Image

from helpers import Array

COLOURS = 64


def choose_palette(colours: Array, counts: Array) -> tuple[Array, Array]:
    """Some of the `colours`, and for each colour the index of the closest of those.

    Each choice is the colour that is so far served worst, counting all of its pixels.
    Large areas therefore keep their exact colours. Pillow's own methods take averages,
    which differ from frame to frame and would make the picture shimmer.
    """
    palette = []
    closest = np.zeros(len(colours), dtype=np.uint8)
    errors = np.full(len(colours), 3 * 256**2)
    for index in range(min(COLOURS, len(colours))):
        choice = colours[np.argmax(errors * counts)]
        palette.append(choice)
        distances = np.sum((colours - choice) ** 2, axis=1)
        closest[distances < errors] = index
        errors = np.minimum(errors, distances)
    return np.array(palette, dtype=np.uint8), closest


def palette_png(pixels: Array) -> bytes:
    """The PNG file for some opaque pixels, of shape (height, width, 4)."""
    codes = np.ascontiguousarray(pixels).view("<u4")[..., 0] & 0xFFFFFF  # one a pixel
    used, counts = np.unique(codes, return_counts=True)
    red_green_blue = (used[:, None] >> np.array([0, 8, 16])) & 0xFF
    palette, closest = choose_palette(red_green_blue, counts)

    index_of_code = np.zeros(2**24, dtype=np.uint8)
    index_of_code[used] = closest
    image = Image.fromarray(index_of_code[codes])
    image.putpalette(palette.tobytes())
    file = BytesIO()
    image.save(file, "png")
    return file.getvalue()
