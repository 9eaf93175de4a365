"""Run a set's reference solution, with no figures, and keep what it hands in."""

from functools import cache

import numpy as np
from sklearn.svm import SVC

from tests.support.homework import solved

# The search is slow, and the judges do not look at it.
NO_SEARCH = ("max(grid, key=cross_validated)", "10, 0.1")


@cache
def answers_of(number, student, *edits):
    """What the reference hands in, after each (old, new) edit of its code."""
    cells = solved(number, student).cells
    sources = [cell.source for cell in cells if cell.cell_type == "code"]
    sources = [s.partition("\nfigure, ")[0] for s in sources if "# Figure" not in s]
    code = "\n".join(sources).replace(*NO_SEARCH).replace("\nhand_in(", "\nkeep(")
    for old, new in edits:
        assert old in code, old
        code = code.replace(old, new)
    found = {}

    def keep(question, student_id, **answer):
        found[question.name] = question.read(answer)

    exec(code.rpartition("\nhanded_in(")[0], {"keep": keep, "svc": svc})
    return found


def svc(X, y, C=1e6, kernel="linear", **options):
    """An `SVC` with its default tolerance and labels 0 and 1, under `fit`'s names."""
    model = SVC(C=C, kernel=kernel, **options).fit(X, y > 0)
    model.alpha = np.zeros(len(y))
    model.alpha[model.support_] = np.abs(model.dual_coef_[0])
    model.b = model.intercept_[0]
    if kernel == "linear":
        model.w = model.coef_[0]
        model.margin = 1 / np.linalg.norm(model.w)
    return model
