"""The sliders that lessons import. Their code is in `svm_widgets`."""

from svm_widgets.explorer import Explorer
from svm_widgets.sliders import linear_slider, log_slider

__all__ = ["Explorer", "linear_slider", "log_slider"]
