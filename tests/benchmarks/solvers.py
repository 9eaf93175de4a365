"""`fit` beside scikit-learn."""

import warnings

import numpy as np
from sklearn.datasets import load_digits
from sklearn.svm import SVC, LinearSVC

from helpers import fit, two_clouds, two_moons
from tests.benchmarks.timing import timed
from tests.memory import peak_megabytes


def million():
    X, y = two_clouds(500_000, spread=0.5)
    ours, our_time = timed(lambda: fit(X, y))
    theirs, their_time = timed(lambda: SVC(kernel="linear", C=1e8, tol=1e-6).fit(X, y))
    print(f"fit {our_time:.3f} s, SVC {their_time:.3f} s: {their_time / our_time:.1f}x")
    print(f"w differs by {abs(theirs.coef_[0] / ours.w - 1).max():.0e}")
    _, peak = peak_megabytes(lambda: fit(X, y))
    print(f"peak memory {peak * 1e6 / X.nbytes:.1f} times X")


def wide_clouds(times):
    y = np.resize([-1.0, 1.0], 100_000 * times)
    return np.random.default_rng(0).normal(size=(len(y), 20)) + 0.25 * y[:, None], y


def digits(times):
    """Odd against even. Extra copies are blurred, to be new points."""
    X, digit = load_digits(return_X_y=True)
    X, y = np.tile(X, (times, 1)), np.tile(np.where(digit % 2, 1.0, -1.0), times)
    X[len(digit) :] += np.random.default_rng(0).normal(size=X[len(digit) :].shape)
    return X, y


# For each problem: its data at a multiple of the size, our options, and the peer.
PROBLEMS = {
    "linear, 10,000 x 2": (
        lambda times: two_clouds(5000 * times, spread=2),
        {"C": 1},
        SVC(kernel="linear"),
    ),
    "linear, 100,000 x 20": (
        wide_clouds,
        {"C": 1},
        LinearSVC(loss="hinge", random_state=0),
    ),
    "rbf, 10,000 moons": (
        lambda times: two_moons(5000 * times, spread=0.3),
        {"C": 1, "kernel": "rbf"},
        SVC(tol=1e-6),
    ),
    "rbf, digits": (
        digits,
        {"C": 10, "kernel": "rbf"},
        SVC(C=10, tol=1e-6),
    ),
}


def peers_primal(peer, X, y):
    values = peer.decision_function(X)
    if hasattr(peer, "coef_"):
        w_w = np.sum(peer.coef_**2)
    else:
        w_w = peer.dual_coef_[0] @ (values[peer.support_] - peer.intercept_[0])
    return w_w / 2 + peer.C * np.maximum(0, 1 - y * values).sum()


def peers():
    for name, (data, options, peer) in PROBLEMS.items():
        X, y = data(1)
        ours, our_time = timed(lambda: fit(X, y, **options))
        with warnings.catch_warnings(
            action="ignore"
        ):  # LinearSVC stops at its iteration limit
            _, their_time = timed(lambda: peer.fit(X, y))
        excess = 1 - ours.dual_objective / peers_primal(peer, X, y)
        print(
            f"{name}: fit {our_time:.3f} s (within {ours.gap:.0e} of the optimum), "
            f"{type(peer).__name__} {their_time:.3f} s (within {excess:.0e}): "
            f"{their_time / our_time:.2f}x"
        )


def growth():
    for name, (data, options, _) in PROBLEMS.items():
        figures = []
        for times in (1, 10):
            X, y = data(times)
            seconds = timed(
                lambda: fit(X, y, **options), repeats=3 if times == 1 else 1
            )[1]
            figures.append((seconds, peak_megabytes(lambda: fit(X, y, **options))[1]))
        (t1, m1), (t10, m10) = figures
        print(
            f"{name}: {t1:.3f} s to {t10:.2f} s ({t10 / t1:.0f}x), "
            f"{m1:.1f} MB to {m10:.0f} MB ({m10 / m1:.1f}x)",
            flush=True,
        )
