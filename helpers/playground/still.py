"""A picture of a board, for a reader with no kernel."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers.plots import (
    draw_classes,
    draw_hulls,
    draw_regions,
    draw_support,
    new_figure,
    plane,
)
from svm_solver import Array, ConvergenceError, NotSeparableError, fit
from svm_widgets.painting import paint
from svm_widgets.pictures import Picture, picture_of


def mark_support(ax: Axes, X: Array, alpha: Array, C: float) -> None:
    """As the live board does, ring the free points and dot the bounded ones."""
    bounded = alpha == C
    free = (alpha > 0) & ~bounded
    if free.any():
        label = "free" if bounded.any() else "support vector"
        draw_support(ax, X, alpha, np.flatnonzero(free), label)
    if bounded.any():
        ax.plot(*X[bounded].T, "k.", markersize=5, label="bounded")


def still_picture(X: Array, y: Array, options: dict[str, Any]) -> tuple[str, Picture]:
    """A caption and a picture of what `fit` makes of the points with these options."""
    figure, ax = new_figure()
    plane(ax, X if len(X) else np.array([[-6, -4], [6, 4]]))
    draw_classes(ax, X, y)
    if len(np.unique(y)) < 2:
        caption = "A boundary needs points of two classes."
    else:
        try:
            model = fit(X, y, coef0=1, **options)
        except NotSeparableError as error:
            draw_hulls(ax, X, y, error.point)
            caption = "The classes overlap, so there is no hard margin."
        except ConvergenceError:
            caption = "No boundary could be proved optimal with these settings."
        else:
            draw_regions(ax, model.decision_function)
            mark_support(ax, X, model.alpha, options.get("C", np.inf))
            caption = (
                f"{len(model.support)} of the {len(y)} points are support vectors."
            )
    paint(figure)
    alt = f"The playground's points, as discs and triangles. {caption}"
    return caption, picture_of(figure, alt)
