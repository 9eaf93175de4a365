"""Show a widget while its kernel lives, and a still picture when it does not.

The two are separate outputs. Given both in one, JupyterLab picks the widget even in a
reopened notebook whose kernel is gone, and shows an error with no picture.
"""

import atexit
import json
from html import escape
from typing import Any

import ipywidgets
from IPython.display import display

from svm_widgets.pictures import Picture, description

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# A still is the two outputs after its widget's: words, and a picture. In any front end,
# the widget's output is what holds the widget but no still. The last two rules are for
# looks: they hide "model not found", and darken the handles for a projector.
LIVE = ":has(.svm-live:not(.jupyter-widgets-disconnected)):not(:has(.svm-still))"
STYLE = f"""<style id="svm-style">
{LIVE} + * .svm-still,
{LIVE} + :has(.svm-still) + * img,
.svm-live.jupyter-widgets-disconnected {{ display: none; }}
:has(+ * > * > .svm-still) > .jupyter-widgets:not(:has(*)) {{ display: none; }}
.svm-live .noUi-handle:not(:focus) {{ background: #555 !important; }}
</style>"""
# As an output of its own, a style sheet would be printed in an HTML export.
ADD_STYLE = {
    "application/javascript": 'document.getElementById("svm-style")?.remove();'
    f'document.head.insertAdjacentHTML("beforeend", {json.dumps(STYLE)});',
    "text/plain": "",
}


def view_of(widget: ipywidgets.Widget) -> dict[str, object]:
    """The output that shows a widget."""
    # ipywidgets 7, which Colab has, sends this same message but will not hand it over.
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {WIDGET_VIEW: view}


def without_widgets(outputs: list[Any]) -> list[Any]:
    """A cell's outputs, without what needs the kernel that made them."""
    for output in outputs:
        output.get("data", {}).pop(WIDGET_VIEW, None)
    return [output for output in outputs if output.get("data") not in (ADD_STYLE, {})]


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
    # A widget is marked as dead after a restart, but not after a shutdown.
    atexit.register(live.close)
    if output := display({}, raw=True, display_id=True):
        output.update(ADD_STYLE, raw=True)  # nbval compares no updates
    display(view_of(live), raw=True)

    note = f"A still picture. To get {name}, choose Run ▸ Run All Cells."
    all_attributes = f'class="svm-still" {attributes}'.rstrip()
    words = (
        f"<div {all_attributes}>"
        f'<span class="notebook-only"><em>{note}</em></span>'
        f"<div>{escape(caption)}</div>{description(picture['text/plain'])}</div>"
    )
    display({"text/html": words}, raw=True)
    display(picture, raw=True)
