"""Show a widget while its kernel lives, and a still picture when it does not.

The two are separate outputs. Given both in one, JupyterLab picks the widget even in a
reopened notebook whose kernel is gone, and shows an error with no picture.
"""

import atexit
from html import escape
from string import Template
from typing import Any

import ipywidgets
from IPython.display import display

from svm_widgets.pictures import Picture, description

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# Which of the two is seen depends on our own classes and on ipywidgets' mark of a dead
# widget. The style sheet's own output is whatever holds it but not the widget, in any
# front end, and the still is the two outputs after that. The last two rules are for
# looks: they hide "model not found", and darken the handles for a projector.
STYLE = Template("""<style id="still-$key">
body:has($live) :has(#still-$key):not(:has($live)) + * .svm-still,
body:has($live) :has(#still-$key):not(:has($live)) + * + * img,
.svm-live.jupyter-widgets-disconnected { display: none; }
:has(+ * > * > #still-$key) > .jupyter-widgets:not(:has(*)) { display: none; }
.svm-live .noUi-handle:not(:focus) { background: #555 !important; }
</style>""")


def view_of(widget: ipywidgets.Widget) -> dict[str, object]:
    """The output that shows a widget."""
    # ipywidgets 7, which Colab has, sends this same message but will not hand it over.
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {WIDGET_VIEW: view}


def is_for_live_widget(output: dict[str, Any]) -> bool:
    """Whether an output is just a widget, its style sheet, or the place of either."""
    data = output.get("data")
    if data is None:
        return False
    is_style = data.get("application/javascript") == ""
    return is_style or data.keys() <= {WIDGET_VIEW}


def show_style(key: str) -> None:
    """Show the style sheet for one widget, in an update: nbval compares no updates."""
    live = f".live-{key}:not(.jupyter-widgets-disconnected)"
    style = STYLE.substitute(key=key, live=live)
    if output := display({}, raw=True, display_id=True):
        # An HTML export would print the style sheet, but it prefers the empty script.
        output.update({"text/html": style, "application/javascript": ""}, raw=True)


def show_live_then_still(
    widgets: list[ipywidgets.Widget],
    name: str,
    caption: str,
    picture: Picture,
    attributes: str = "",
) -> None:
    """Show a column of widgets, then a still picture that is hidden while they live.

    Args:
        widgets: What the learner handles.
        name: What the still's note calls them, such as "the sliders".
        caption: The words above the still, as plain text.
        picture: The still, from `picture_of`.
        attributes: More attributes for the still's HTML element.
    """
    live = ipywidgets.VBox(widgets)
    live.add_class("svm-live")
    live.add_class(f"live-{live.model_id}")
    # A widget is marked as dead after a restart, but not after a shutdown.
    atexit.register(live.close)
    display(view_of(live), raw=True)
    show_style(live.model_id)

    note = f"A still picture. To get {name}, choose Run ▸ Run All Cells."
    all_attributes = f'class="svm-still" {attributes}'.rstrip()
    words = (
        f"<div {all_attributes}>"
        f'<span class="notebook-only"><em>{note}</em></span>'
        f"<div>{escape(caption)}</div>{description(picture['text/plain'])}</div>"
    )
    display({"text/html": words}, raw=True)
    display(picture, raw=True)
