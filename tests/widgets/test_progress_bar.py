from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from svm_widgets.live import WIDGET_VIEW

CALLS = """
from helpers.study_plots import with_bar

counted = with_bar(abs, calls=2)
for _ in range({}):
    assert counted(-1) == 1
"""


def test_the_bar_is_shown_until_the_last_call_and_then_leaves_nothing():
    cells = [new_code_cell(CALLS.format(count)) for count in (1, 2)]
    notebook = NotebookClient(new_notebook(cells=cells), timeout=60).execute()
    unfinished, finished = (cell.outputs for cell in notebook.cells)
    assert [list(output.data) for output in unfinished] == [[WIDGET_VIEW]]
    assert not any(output.data for output in finished)
