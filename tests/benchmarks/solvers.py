"""`fit` beside scikit-learn."""

import tracemalloc

from sklearn.svm import SVC

from helpers import fit, two_clouds
from tests.benchmarks.timing import timed


def peak_bytes(function):
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def million():
    X, y = two_clouds(500_000, spread=0.5)
    ours, our_time = timed(lambda: fit(X, y))
    theirs, their_time = timed(lambda: SVC(kernel="linear", C=1e8, tol=1e-6).fit(X, y))
    print(f"fit {our_time:.3f} s, SVC {their_time:.3f} s: {their_time / our_time:.1f}x (aim 5x)")
    print(f"w differs by {abs(theirs.coef_[0] / ours.w - 1).max():.0e}; gap {ours.gap:.0e}")
    print(f"peak memory {peak_bytes(lambda: fit(X, y)) / X.nbytes:.1f} times X (at most 10)")
