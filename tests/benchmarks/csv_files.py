"""`load_csv` beside NumPy's reader, and how its cost grows."""

import sys
import tempfile
from pathlib import Path

import numpy as np

from helpers import load_csv
from tests.benchmarks.timing import timed
from tests.memory import peak_megabytes

# Rows, features, and the side of the table that is cut to a tenth for comparison.
SHAPES = [
    (26_800, 784, "rows"),
    (500_000, 1, "rows"),
    (4, 2_000, "columns"),
    (4, 20_000, "columns"),
]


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


def csv_files():
    with tempfile.TemporaryDirectory() as folder:
        full = Path(folder, "full.csv")
        tenth = Path(folder, "tenth.csv")
        for rows, width, side in SHAPES:
            write_table(full, rows, width)
            if side == "rows":
                write_table(tenth, rows // 10, width)
            else:
                write_table(tenth, rows, width // 10)
            _, ours = timed(lambda: load_csv(full, "label"), 3)
            _, smaller = timed(lambda: load_csv(tenth, "label"), 3)
            _, numpy = timed(lambda: np.loadtxt(full, delimiter=",", skiprows=1), 3)
            data, peak = peak_megabytes(lambda: load_csv(full, "label"))
            arrays = (data.X.nbytes + data.y.nbytes) / 1e6
            names = sum(sys.getsizeof(name) + 8 for name in data.features) / 1e6
            print(f"{rows:,} x {width + 1:,}, {full.stat().st_size / 1e6:.2f} MB")
            print(f"  {ours:.3f} s, {ours / numpy:.0f} times np.loadtxt")
            print(f"  {ours / smaller:.1f} times as long as a tenth of the {side}")
            print(f"  peak {peak:.2f} MB: {peak / arrays:.1f} times X and y")
            print(f"  or {peak / (arrays + names):.1f} times X, y and the names")
