"""A picture in few colours still looks like its figure."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from helpers.plots import draw_classes, new_figure, paint
from svm_widgets.pictures import image_tag, small_png


def errors_of(figure, **options):
    """For each pixel, how far the stored picture is from the painted one, of 255."""
    paint(figure)
    painted = np.asarray(figure.canvas.buffer_rgba()).astype(int)
    stored = Image.open(BytesIO(small_png(figure, **options)))
    assert stored.mode == "P"
    return np.abs(np.asarray(stored.convert("RGBA")) - painted).max(axis=2)


@pytest.mark.parametrize("background", ["white", "none"])
def test_large_areas_stay_exact_and_the_rest_close(background):
    figure, ax = new_figure()
    figure.set_facecolor(background)
    X = np.random.default_rng(0).normal(size=(60, 2))
    draw_classes(ax, X, np.sign(X[:, 0]))
    ax.axhspan(0, 1, color="0.97")
    errors = errors_of(figure, most_colours=64)
    assert np.mean(errors == 0) > 0.95
    assert errors.max() < 60


@pytest.mark.parametrize("colours", ["viridis", "coolwarm", "Greys"])
def test_a_smooth_picture_and_its_colour_bar_keep_their_colours_to_3_percent(colours):
    figure, ax = new_figure()
    heights = np.add.outer(np.arange(200), np.arange(200))
    figure.colorbar(ax.imshow(heights, cmap=colours))
    errors = errors_of(figure)[::-1]  # Matplotlib counts rows from the bottom
    for part in figure.axes:
        left, bottom, right, top = part.bbox.padded(-3).extents.astype(int)
        assert errors[bottom:top, left:right].max() <= 0.03 * 255


def test_alt_text_stays_text():
    assert 'alt="&quot;&lt;b&gt;"' in image_tag(b"", '"<b>')
