"""The course's data: seeded point clouds, and the files in `datasets/`."""

from pathlib import Path

import numpy as np

from helpers.inputs import Array, require

DATASETS = Path(__file__).parent / "datasets"


def two_clouds(n_per_class: int = 30, spread: float = 1.0, seed: int = 0) -> tuple[Array, Array]:
    """Normal clouds around (-2, -2), labelled -1, and (2, 2), labelled +1.

    The seed fixes one draw and `spread` stretches it, so points glide as `spread` changes.
    """
    require(n_per_class >= 1 and 0 <= spread < np.inf, "Need n_per_class >= 1 and spread >= 0.")
    y = np.repeat([-1.0, 1.0], n_per_class)
    return 2 * y[:, None] + spread * np.random.default_rng(seed).normal(size=(len(y), 2)), y


def two_moons(n_per_class: int = 50, spread: float = 0.25, seed: int = 0) -> tuple[Array, Array]:
    """Two interlocking half circles, labelled -1 and +1, blurred by normal noise."""
    clouds, y = two_clouds(n_per_class, spread, seed)
    angle = np.resize(np.linspace(0, np.pi, n_per_class), len(y))
    return clouds + y[:, None] * (np.column_stack([np.cos(angle), -np.sin(angle)]) - [1.5, 1.75]), y
