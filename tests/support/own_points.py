"""Give lesson 11 or 12 points and settings of a learner's own."""

import numpy as np

from tests.support.editing import Session
from tests.support.lessons import code_cells, tagged


def with_data(number, lines="", **settings):
    """A session with `lines` added to the data cell: its text, and its slider."""
    session = Session(number, **settings)
    text, explorer = "", None
    for cell in code_cells(number):
        source = f"{cell.source}\n{lines}" if tagged(cell, "data") else None
        output = session.run(cell, source)
        text += output.text
        explorer = output.explorer or explorer
        assert not any(picture.hidden_points for picture in output.pictures)
    return session, text, explorer


def typed(X, y):
    return f"X, y = {np.asarray(X).tolist()}, {np.asarray(y).tolist()}"


class Infinity:
    """What a learner types in the settings cell for a hard margin."""

    def __repr__(self):
        return "np.inf"
