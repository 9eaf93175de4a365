"""Show a widget while its kernel lives, and a still picture when it does not.

The two are separate outputs. Given both in one, JupyterLab picks the widget even in a
reopened notebook whose kernel is gone, and shows an error with no picture.
"""

import atexit
from html import escape
from string import Template

import ipywidgets
from IPython.display import display

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# Which of the two is seen depends on our own classes and on ipywidgets' mark of a dead
# widget, and not on the layout of any front end. The last two rules are only for looks:
# they hide "model not found" above a still, and darken the handles for a projector.
STYLE = Template("""<style id="still-$key">
body:has(.live-$key:not(.jupyter-widgets-disconnected)) #still-$key + .svm-still,
.svm-live.jupyter-widgets-disconnected { display: none; }
:has(+ * > * > .svm-still) > .jupyter-widgets:not(:has(*)) { display: none; }
.svm-live .noUi-handle:not(:focus) { background: #555 !important; }
</style>""")


def view_of(widget: ipywidgets.Widget) -> dict[str, object]:
    """The output that shows a widget."""
    # ipywidgets 7, which Colab has, sends this same message but will not hand it over.
    view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
    return {WIDGET_VIEW: view}


def show_live_then_still(
    widgets: list[ipywidgets.Widget],
    name: str,
    caption: str,
    picture: dict[str, str],
    attributes: str = "",
) -> None:
    """Show a column of widgets, then a still picture that is hidden while they live.

    Args:
        widgets: What the learner handles.
        name: What the still's note calls them, such as "the sliders".
        caption: The words above the still, as plain text.
        picture: The still, from `picture_output`.
        attributes: More attributes for the still's HTML element.
    """
    live = ipywidgets.VBox(widgets)
    live.add_class("svm-live")
    live.add_class(f"live-{live.model_id}")
    # A widget is marked as dead after a restart, but not after a shutdown.
    atexit.register(live.close)
    display(view_of(live), raw=True)

    note = f"A still picture. To get {name}, choose Run ▸ Run All Cells."
    all_attributes = f'class="svm-still" {attributes}'.rstrip()
    still = (
        f"<div {all_attributes}>"
        f'<span class="notebook-only"><em>{note}</em></span>'
        f"<p>{escape(caption)}</p>{picture['text/html']}</div>"
    )
    style = STYLE.substitute(key=live.model_id)
    display(picture | {"text/html": style + still}, raw=True)
