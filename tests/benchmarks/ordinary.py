"""`fit` beside `SVC(tol=1e-6)` on the problems that coursework makes."""

import itertools
import time
import warnings

import numpy as np
from sklearn.datasets import load_digits
from sklearn.svm import SVC

from helpers import DATASETS, fit, load_csv, two_moons
from tests.known import sms_words

MAX_SVC_STEPS = 2_000_000  # or it would run for many minutes; stopping it flatters it


def standardised(X):
    deviations = X.std(axis=0)
    return (X - X.mean(axis=0)) / np.where(deviations > 0, deviations, 1)


def tables():
    digits, digit = load_digits(return_X_y=True)
    yield "digits, 8", digits, digit == 8
    yield "digits, odd", digits, digit % 2
    yield "tumours", *load_csv(DATASETS / "wdbc.csv", "label")
    flowers, kind = load_csv(DATASETS / "iris.csv", "label")
    yield "iris", flowers, kind == "versicolor"
    sizes = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
    penguins, species = load_csv(DATASETS / "penguins.csv", "species", sizes)
    yield "penguins", penguins, species == "Chinstrap"


def grid():
    """C from 2^-5 to 2^15 and gamma from 2^-15 to 2^3, raw and standardised."""
    for name, raw, y in tables():
        for form, X in [("raw", raw), ("standardised", standardised(raw))]:
            for c, g in itertools.product(range(-5, 16, 4), range(-15, 4, 3)):
                options = {"kernel": "rbf", "C": 2.0**c, "gamma": 2.0**g}
                yield f"{name}, {form}", X, y, options


def with_usual_options(name, X, y):
    for kernel, C in itertools.product(["linear", "rbf"], [0.1, 1, 10]):
        yield name, X, y, {"kernel": kernel, "C": C}


def rare_classes():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(5000, 5))
    yield "noise, 10%", X, rng.random(5000) < 0.1, {"kernel": "rbf", "C": 1}
    y = rng.random(5000) < 0.03
    yield from with_usual_options("shifted, 3%", X + y[:, None], y)
    balanced = {"kernel": "rbf", "C": 1, "class_weight": "balanced"}
    yield "shifted, 3%", X + y[:, None], y, balanced


def survey_scores():
    rng = np.random.default_rng(0)
    X = rng.integers(1, 6, size=(5000, 6)).astype(float)
    y = X[:, :3].sum(axis=1) + 2 * rng.normal(size=5000) > 12
    yield from with_usual_options("six questions", X, y)
    yield from with_usual_options("two questions", X[:, :2], y)
    yield "six questions", X, y, {"kernel": "poly", "C": 1}


def one_hot_tables():
    rng = np.random.default_rng(0)
    for columns, levels in [(12, 8), (10, 40)]:
        X = np.eye(levels)[rng.integers(levels, size=(4000, columns))].reshape(4000, -1)
        y = X @ rng.normal(size=X.shape[1]) + 2 * rng.normal(size=4000) > 2
        yield from with_usual_options(f"{X.shape[1]} columns", X, y)


def many_free_points():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(7000, 5)), rng.random(7000) < 0.3
    for gamma in (3, 10, 100):
        yield "noise", X, y, {"kernel": "rbf", "C": 10, "gamma": gamma}
    yield "moons", *two_moons(2500, 0.3), {"kernel": "rbf", "C": 10, "gamma": 100}


def words():
    X, y = sms_words()
    yield from with_usual_options("sparse", X, y)
    common = np.ravel(X.sum(axis=0)) >= 5
    yield "dense", X[:, common].toarray(), y, {"kernel": "linear", "C": 1}


def seconds(function):
    start = time.process_time()
    function()
    return time.process_time() - start


def ordinary():
    kinds = [grid, rare_classes, survey_scores, one_hot_tables, many_free_points, words]
    everything = []
    for kind in kinds:
        rows = []
        for name, X, y, options in kind():
            ours = seconds(lambda: fit(X, y, **options))
            peer = SVC(tol=1e-6, max_iter=MAX_SVC_STEPS, **options)
            with warnings.catch_warnings(action="ignore"):
                theirs = seconds(lambda: peer.fit(X, y))
            rows.append((ours, theirs, f"{name} {options}"))
            if kind is words:
                print(f"  {name} {options}: {ours:.2f} s against {theirs:.2f} s")
        report(kind.__name__, rows)
        everything += rows
    report("all", everything)


def report(title, rows):
    ours, theirs = (sum(row[k] for row in rows) for k in (0, 1))
    print(
        f"{title}: {len(rows)} fits, {ours:.1f} s against {theirs:.1f} s, "
        f"{theirs / ours:.1f} times as fast"
    )
    for what, least in [("any fit", 0), ("fits over 1 s", 1)]:
        chosen = [row for row in rows if row[0] > least]
        if chosen:
            ours, theirs, name = max(chosen, key=lambda row: row[0] / row[1])
            print(
                f"  worst of {what}: {ours / theirs:.1f} times as long "
                f"({ours:.3f} s): {name}",
                flush=True,
            )
