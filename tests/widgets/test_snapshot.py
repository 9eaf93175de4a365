import numpy as np
import pytest

from helpers import fit, separable_clouds, two_clouds
from svm_widgets.snapshot import snapshot

CELL = """
from functools import cache, partial
import numpy as np

X, extra, scale = np.ones(3), [np.ones(1)], 2
table = {"double": lambda x: scale * x}

@cache
def total(k):
    return X.sum() + (total(k - 1) if k else 0)

def adder(amount):
    return lambda: amount[0] + scale

add = adder(X)

def draw(k, offset=extra):
    return total(k) + table["double"](5) + add() + sum(e[0] for e in offset)
"""


@pytest.mark.parametrize("function", ["draw", "partial(draw, offset=extra)"])
def test_nothing_done_later_reaches_a_snapshot(function):
    notebook = {}
    exec(CELL, notebook)
    draw = snapshot(eval(function, notebook))
    exec("X *= 7; extra[0] += 1; table.clear(); scale = 9; sum = add = None", notebook)
    assert draw(1) == 6 + 10 + 3 + 1
    with pytest.raises(KeyError):
        notebook["draw"](1)


def test_separable_clouds_are_left_alone(capsys):
    assert np.array_equal(separable_clouds(9, 0.7, 4)[0], two_clouds(9, 0.7, 4)[0])
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(("spread", "trouble"), [(3, "overlap, so"), (1.33, "almost")])
def test_clouds_with_no_street_are_shrunk_and_say_so(capsys, spread, trouble):
    X, y = separable_clouds(spread=spread)
    said = capsys.readouterr().out
    assert trouble in said
    assert np.array_equal(X, two_clouds(spread=float(said.split()[-1][:-1]))[0])
    assert fit(X, y).margin >= 0.05
