from ipywidgets import IntSlider

from helpers.plots import new_figure
from helpers.widgets import Explorer


def test_a_caption_is_plain_text_and_follows_the_slider():
    def draw(ax, k):
        return f"{1 / k} < 2"

    figure, _ = new_figure()
    slider = IntSlider(1)
    explorer = Explorer(figure, draw, "Empty axes.", k=slider)
    assert explorer.caption == "1.0 < 2"
    slider.value = 2
    assert explorer.caption == "0.5 < 2"
    assert "0.5 &lt; 2" in explorer.picture.value
    slider.value = 0
    assert explorer.caption.startswith("Drawing failed: ZeroDivisionError")
