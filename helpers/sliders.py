"""A linear slider that starts on a lesson's setting."""

import math

from ipywidgets import FloatSlider


def linear_slider(value: float, low: float, high: float, step: float) -> FloatSlider:
    """A slider whose stops are `value` and those whole steps from it, up to the ends.

    A browser moves the handle to a whole number of steps from the slider's minimum, so
    the stops are counted outwards from `value`.

    Args:
        value: Where the slider starts, even if that is not between the ends.
        low: No other stop is below this.
        high: No other stop is above this.
        step: The distance from one stop to the next.
    """
    # Rounding keeps a count of 15.999999999999998 from losing a stop.
    below = max(0, math.floor(round((value - low) / step, 9)))
    above = max(0, math.floor(round((high - value) / step, 9)))
    first = max(low, value - below * step) if below else value
    last = min(high, value + above * step) if above else value
    digits = ".2f" if round(value, 2) == value else ".4g"
    return FloatSlider(value, min=first, max=last, step=step, readout_format=digits)
