"""A bar that counts the calls of a function."""

from collections.abc import Callable
from typing import Any

from IPython.display import display
from ipywidgets import IntProgress

from svm_widgets.live import view_of


def with_bar(function: Callable, calls: int) -> Callable:
    """Show a bar of `calls` steps. Return `function`, made to move it at each call."""
    bar = IntProgress(max=calls, description="fitting")
    output = display(view_of(bar), raw=True, display_id=True)

    def counted(*args: Any, **options: Any) -> Any:
        result = function(*args, **options)
        bar.value += 1
        if output and bar.value == bar.max:  # there is no output outside a notebook
            output.update({}, raw=True)  # a saved widget would show an error later
        return result

    return counted
