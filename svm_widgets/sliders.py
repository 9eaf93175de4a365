"""Sliders that have a stop on the value at which they start."""

import math

import ipywidgets
import numpy as np


def are_whole(*numbers: float) -> bool:
    return all(float(number).is_integer() for number in numbers)


def linear_slider(
    value: float, low: float, high: float, step: float
) -> ipywidgets.FloatSlider:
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
    if are_whole(value, step):
        digits = ".0f"
    return ipywidgets.FloatSlider(
        value, min=first, max=last, step=step, readout_format=digits
    )


def log_slider(
    value: float, low: int, high: int, step: float, base: float = 10
) -> ipywidgets.FloatLogSlider:
    """A slider that covers base**low to base**high, and has a stop on `value`.

    A browser moves the handle to a whole number of steps from the slider's minimum, so
    the stops are counted outwards from `value`, `step` apart in the exponent.
    """
    power = round(np.log(value) / np.log(base), 14)  # or 1000 has 2.9999999999999996
    low = min(low, np.floor(power))
    high = max(high, np.ceil(power))
    first = power - step * np.ceil((power - low) / step)
    last = power + step * np.ceil((high - power) / step)
    digits = ".0f" if first >= 0 and are_whole(base, first, step) else ".3g"
    return ipywidgets.FloatLogSlider(
        value, base=base, min=first, max=last, step=step, readout_format=digits
    )
