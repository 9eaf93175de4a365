"""`load_csv` beside NumPy's reader."""

import gc
import sys
import tempfile
import time
import timeit
from pathlib import Path

import numpy as np

from helpers import load_csv
from tests.memory import peak_megabytes

SHAPES = [(26_800, 784), (500_000, 1), (50_000, 9), (100, 20_000), (4, 20_000)]


def write_table(path, rows, width):
    """Images like MNIST's, mostly zeros, or decimals if the table is narrow."""
    rng = np.random.default_rng(0)
    if width < 10:
        X = rng.normal(size=(rows, width))
    else:
        inked = rng.random((rows, width)) < 0.15
        X = inked * rng.integers(256, size=(rows, width))
    table = np.column_stack([X, np.arange(rows) % 2])
    header = ",".join([f"pixel{k}" for k in range(width)] + ["label"])
    np.savetxt(path, table, "%g", ",", header=header, comments="")


def seconds(function):
    """The least processor time of five calls, which other programs hardly affect."""
    return min(timeit.repeat(function, gc.enable, time.process_time, 5, 1))


def csv_files():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for rows, width in SHAPES:
            write_table(path, rows, width)
            ours = seconds(lambda: load_csv(path, "label"))
            numpy = seconds(lambda: np.loadtxt(path, delimiter=",", skiprows=1))
            data, peak = peak_megabytes(lambda: load_csv(path, "label"))
            arrays = (data.X.nbytes + data.y.nbytes) / 1e6
            names = sum(sys.getsizeof(name) + 8 for name in data.features) / 1e6
            print(f"{rows:,} x {width + 1:,}, {path.stat().st_size / 1e6:.2f} MB")
            print(f"  {ours:.3f} s, {ours / numpy:.1f} times np.loadtxt")
            print(f"  peak {peak:.2f} MB: {peak / arrays:.1f} times X and y")
            print(f"  or {peak / (arrays + names):.1f} times X, y and the names")
