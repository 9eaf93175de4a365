"""`fit` beside LIBSVM and oneDAL on larger RBF problems, and its linear cliffs."""

import numpy as np
from sklearn.datasets import load_digits, make_classification
from sklearn.svm import SVC

from helpers import DATASETS, fit, load_csv, two_moons
from tests.benchmarks.ordinary import seconds, standardised


def peers():
    """scikit-learn's SVC is LIBSVM. oneDAL comes with `scikit-learn-intelex`."""
    try:
        import daal4py
        from sklearnex.svm import SVC as OneDAL
    except ImportError:
        return {"LIBSVM": SVC}
    daal4py.daalinit(1)  # threads
    return {"LIBSVM": SVC, "oneDAL": OneDAL}


def rbf_problems():
    rng = np.random.default_rng(1)
    X, y = load_csv(DATASETS / "wdbc.csv", "label")
    yield "tumours", standardised(X), y, 10
    X, digit = load_digits(return_X_y=True)
    yield "digits", X, digit < 5, 10
    yield "noisy moons", *two_moons(5000, spread=0.5, seed=1), 10
    X = np.eye(8)[rng.integers(8, size=(8000, 12))].reshape(8000, -1)
    yield "one-hot", X, X @ rng.normal(size=96) + 2 * rng.normal(size=8000) > 0, 1
    for n, d, C in [(8000, 200, 1), (6000, 20, 10), (4000, 50, 10)]:
        X, y = make_classification(n, d, n_informative=15, flip_y=0.1, random_state=1)
        yield "dense", standardised(X), y, C


def fresh():
    contenders = peers()
    totals = dict.fromkeys(["fit", *contenders], 0.0)
    for name, X, y, C in rbf_problems():
        times = {"fit": seconds(lambda: fit(X, y, C=C, kernel="rbf"))}
        for peer, make in contenders.items():
            times[peer] = seconds(lambda: make(C=C, tol=1e-6).fit(X, y))
        report(f"{name}, {len(X):,} x {X.shape[1]}, C = {C}", times)
        totals = {solver: totals[solver] + times[solver] for solver in totals}
    report("total", totals)


def report(title, times):
    ours = times["fit"]
    theirs = [
        f"{peer} {time:.3f} s ({time / ours:.1f}x)"
        for peer, time in times.items()
        if peer != "fit"
    ]
    print(f"{title}: fit {ours:.3f} s, {', '.join(theirs)}", flush=True)


def pixels():
    """10,000 digits, enlarged to 28 x 28, moved and speckled: odd against even."""
    rng = np.random.default_rng(0)
    small, digit = load_digits(return_X_y=True)
    drawn = rng.integers(len(digit), size=10_000)
    images = np.zeros((len(drawn), 28, 28))
    for image, k in zip(images, drawn):
        top, left = rng.integers(5, size=2)
        large = np.kron(small[k].reshape(8, 8), np.full((3, 3), 16))
        image[top : top + 24, left : left + 24] = large
    images += (images > 0) * rng.normal(scale=30, size=images.shape)
    return images.reshape(-1, 784).clip(0, 255).round(), digit[drawn] % 2


def cliffs():
    X, y = pixels()
    raw = seconds(lambda: fit(X, y, C=1))
    scaled = seconds(lambda: fit(X / 255, y, C=1))
    print(f"pixels: raw {raw:.1f} s, scaled {scaled:.1f} s ({raw / scaled:.1f}x)")
    X, y = make_classification(3000, 250, n_informative=20, flip_y=0.1, random_state=0)
    print(f"3,000 x 250, noisy: {seconds(lambda: fit(X, y, C=1)):.2f} s")
