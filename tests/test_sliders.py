import itertools

import numpy as np
import pytest
from ipywidgets import FloatLogSlider, IntSlider

from helpers.plots import draw_line, new_figure, paint
from helpers.widgets import Explorer
from tests.lessons import LESSONS, move, notebook, run

WITH_SLIDERS = [n for n in LESSONS if any("Explorer(" in c.source for c in notebook(n).cells)]


def stops(slider):
    """Every value that a slider can take."""
    steps = slider.min + slider.step * np.arange(round((slider.max - slider.min) / slider.step) + 1)
    return (slider.base**steps if isinstance(slider, FloatLogSlider) else steps).tolist()


def caption_alone(explorer, values):
    """Call the draw function without painting, which makes a full grid affordable."""
    fixed = set(explorer.artists())
    caption = explorer.draw(*explorer.figure.axes, **values)
    for artist in set(explorer.artists()) - fixed:
        artist.remove()
    return caption


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("number", WITH_SLIDERS)
def test_every_position_of_every_slider_draws(number):
    assert run(number).explorers
    for explorer in run(number).explorers:
        before = len(explorer.artists())
        # A later cell that reused one of the draw function's variables would change the picture.
        assert explorer.render() == explorer.picture.value
        for name, slider in explorer.sliders.items():
            start, pictures = slider.value, set()
            for value in stops(slider):
                assert "Drawing failed" not in move(explorer, **{name: value}), (name, value)
                pictures.add(explorer.picture.value.partition("base64")[2])
            assert len(pictures) > 1
            slider.value = start
        if len(explorer.sliders) > 1:
            for values in itertools.product(*map(stops, explorer.sliders.values())):
                caption = caption_alone(explorer, dict(zip(explorer.sliders, values)))
                assert caption and "nan" not in caption, values
        assert len(explorer.artists()) == before


@pytest.mark.parametrize(
    ("number", "values", "expected"),
    [
        ("00", {"position": 1.5}, "1.526. The extra point has no effect"),
        ("00", {"position": 0.5}, "is a support vector"),
        ("01", {"angle": 41}, "1.526"),
        ("05", {"spread": 1, "tol": 1e-16}, "tol is too small"),
        ("05", {"spread": 1, "tol": 1e-10}, "w = (1.49, 2.62), b = 2.12. This is the true"),
        ("05", {"spread": 1, "tol": 1.8}, "tol is too large"),
        ("05", {"spread": 1, "tol": 4}, "One class has no support vector"),
        ("05", {"spread": 1, "tol": 5.6}, "Neither class has a support vector"),
        ("05", {"spread": 1, "tol": 1}, "This is the true"),
        ("05", {"spread": 0.3, "tol": 1}, "there is no line"),
        ("05", {"spread": 1.15, "tol": 1e-10}, "overlap"),
        ("06", {"spread": 1.6}, "The margin is"),
        ("06", {"spread": 1.65}, "overlap"),
        ("06", {"spread": 1}, "1.047"),
        ("07", {"epsilon": 0.5}, "P = 2.558"),
        ("08", {"spread": 1.3}, "D = 95.7"),
        ("09", {"scale": 178}, "The gap is 0.96"),
        ("12", {"gamma": 100, "C": 1}, "Training accuracy 99%, held-out accuracy 84%"),
        ("15", {"step": 5}, "16 of the 60"),
        ("07", {"epsilon": 0}, "is now 4.55"),
        ("07", {"epsilon": 2}, "is now 0.00"),
        ("08", {"spread": 1.33}, "apart"),
        ("08", {"spread": 1.34}, "overlap"),
        ("09", {"scale": 1}, "the answer is proved"),
        ("09", {"scale": 1000}, "successfully (nit = 1). The gap is 0.9459: the answer is not"),
        ("09", {"scale": 0.001}, "Iteration limit"),
        ("10", {"step": 8}, "finished"),
        ("11", {"spread": 2, "C": 0.1}, "3 free and 16 bound"),
        ("11", {"spread": 2, "C": 1000}, "3 free and 12 bound"),
        ("11", {"spread": 1, "C": 1.8}, "0.68, with 3 free and 0 bound"),
        ("12", {"gamma": 1, "C": 1}, "Training accuracy 93%, held-out accuracy 90%"),
        ("12", {"gamma": 10, "C": 1e4}, "Training accuracy 100%, held-out accuracy 8"),
    ],
)
def test_the_values_that_lessons_suggest_show_what_they_promise(number, values, expected):
    assert expected in move(run(number).explorers[0], **values)


def test_one_tol_serves_every_separable_spread_of_lesson_05():
    (explorer,) = run("05").explorers
    for spread in stops(explorer.sliders["spread"]):
        caption = move(explorer, tol=1e-6, spread=spread)
        assert ("This is the true" if spread < 1.12 else "overlap") in caption


def test_every_path_of_lesson_02_ends_at_the_answer_and_stays_in_view():
    lesson = run("02")
    (explorer,) = lesson.explorers
    for start in stops(explorer.sliders["start"]):
        assert "(2.00, 1.00)" in move(explorer, start=start)
        turn = np.radians(start)
        path = lesson.namespace["path_from"](2.8 * np.array([np.cos(turn), np.sin(turn)]))
        assert all(explorer.figure.axes[0].viewLim.contains(*point) for point in path), start


def small_explorer():
    figure, ax = new_figure()
    ax.set(xlim=(-9, 9), ylim=(-9, 9))

    def draw(ax, k):
        draw_line(ax, np.array([1.0, 0]), k, color="black", label="far" if k > 2 else "near")
        return f"<b>{1 / k}"

    return Explorer(figure, draw, "a line", k=IntSlider(1, max=5))


def test_an_error_replaces_the_picture_until_the_next_good_move():
    explorer = small_explorer()
    assert "ZeroDivisionError" in move(explorer, k=0)
    assert "<img" not in explorer.picture.value
    assert move(explorer, k=2) == "&lt;b&gt;0.5"
    assert not explorer.figure.axes[0].lines


def test_a_pasted_background_gives_the_picture_that_a_full_drawing_would():
    explorer = small_explorer()
    for k in (2, 3, 5):
        move(explorer, k=k)
    quick = np.array(explorer.figure.canvas.buffer_rgba())
    explorer.draw(*explorer.figure.axes, k=5)
    paint(explorer.figure)
    differing = (quick != np.array(explorer.figure.canvas.buffer_rgba())).any(axis=2)
    assert differing.sum() < 20  # where the line meets the frame, the two overlap in another order
