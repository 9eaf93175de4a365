"""The course's data: seeded point clouds, and the files in `datasets/`."""

from pathlib import Path

import numpy as np

from svm_solver import Array

DATASETS = Path(__file__).parent / "datasets"


def two_clouds(
    n_per_class: int = 30, spread: float = 1.0, seed: int = 0
) -> tuple[Array, Array]:
    """Normal clouds around (-2, -2), labelled -1, and (2, 2), labelled +1.

    Args:
        n_per_class: How many points each cloud has.
        spread: The standard deviation of each feature about its cloud's centre.
        seed: Fixes one draw. `spread` stretches it, so points glide as that changes.

    Returns:
        The points X, one a row, and their labels y. The class -1 comes first.
    """
    if not n_per_class >= 1:
        raise ValueError(f"n_per_class must be 1 or more, not {n_per_class!r}.")
    if not 0 <= spread < np.inf:
        raise ValueError(f"spread must be a finite number, 0 or more, not {spread!r}.")
    y = np.repeat([-1.0, 1.0], n_per_class)
    random = np.random.default_rng(seed)
    noise = spread * random.normal(size=(len(y), 2))
    centres = 2 * y[:, None]
    return centres + noise, y


def two_moons(
    n_per_class: int = 50, spread: float = 0.25, seed: int = 0
) -> tuple[Array, Array]:
    """Two interlocking half circles, labelled -1 and +1, blurred by normal noise.

    Args:
        n_per_class: How many points each half circle has.
        spread: The standard deviation of the noise. The circles have radius 1.
        seed: Fixes one draw. `spread` stretches it, so points glide as that changes.

    Returns:
        The points X, one a row, and their labels y. The class -1 comes first.
    """
    clouds, y = two_clouds(n_per_class, spread, seed)
    angle = np.tile(np.linspace(0, np.pi, len(y) // 2), 2)
    half_circle = np.column_stack([np.cos(angle), -np.sin(angle)])
    # Move the class +1 from (2, 2) to (0.5, 0.25). The class -1 moves the other way.
    offsets = half_circle - [1.5, 1.75]
    return clouds + y[:, None] * offsets, y


def sample_of_each_class(y: Array, most: int, seed: int) -> Array:
    """The indices of at most `most` points, drawn by lot, with equal room by class."""
    classes = np.unique(y)
    room = most // len(classes)
    order = np.random.default_rng(seed).permutation(len(y))
    return np.concatenate([order[y[order] == label][:room] for label in classes])
