"""The playground, with the course's points. The board itself is in `svm_widgets`."""

from typing import Any

from helpers.playground.presets import PRESETS
from helpers.playground.still import still_picture
from svm_widgets.pictures import Picture
from svm_widgets.playground.widget import BasePlayground


class Playground(BasePlayground):
    """A board on which to add, drag and remove points, and watch their SVM follow.

    Points that are edited by hand are kept in the folder `drawings`, beside the
    notebook. The button Save CSV writes them to `playground.csv`.

    Args:
        preset: The first points: "clouds", "overlap", "one outlier", "XOR", "moons"
            or "rings". For your own, call `set_points`.
        kernel: "linear", "rbf", or "poly" for (gamma a . b + 1) ** 3.
        C: The penalty for slack. Infinity is a hard margin.
        gamma: The scale of "rbf" and "poly".

    Attributes:
        X: The points as they now stand, of shape (n, 2).
        y: Their labels, -1 or +1.
    """

    presets = PRESETS

    def _still(self, options: dict[str, Any]) -> tuple[str, Picture]:
        return still_picture(self.X, self.y, options)
