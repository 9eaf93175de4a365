"""The sets of points that the playground offers."""

import numpy as np

from helpers.data import two_clouds, two_moons
from svm_solver import Array


def clouds() -> tuple[Array, Array]:
    """Two clouds with a wide street between them."""
    return two_clouds(12, spread=0.6, seed=1)


def with_outlier() -> tuple[Array, Array]:
    """Two clouds, and one triangle that has strayed to the edge of the discs."""
    X, y = clouds()
    return np.vstack([X, [-0.6, -1.6]]), np.append(y, 1)


def xor() -> tuple[Array, Array]:
    """Four small clouds, with the same label at opposite corners."""
    corners = np.repeat([[2.0, 2], [-2, -2], [2, -2], [-2, 2]], 6, axis=0)
    noise = np.random.default_rng(0).normal(scale=0.55, size=corners.shape)
    return corners + noise, np.repeat([-1, 1], 12)


def moons() -> tuple[Array, Array]:
    """The moons of lesson 12, enlarged to fill the board."""
    X, y = two_moons(20, spread=0.15)
    return 2.8 * X, y


def rings() -> tuple[Array, Array]:
    """One class in a ring around the other."""
    y = np.repeat([-1, 1], [14, 22])
    turns = np.append(np.arange(14) / 14, np.arange(22) / 22)
    radii = np.where(y > 0, 3.0, 1.2) + np.random.default_rng(0).uniform(-0.5, 0.5, 36)
    angles = 2 * np.pi * turns
    return radii[:, None] * np.column_stack([np.cos(angles), np.sin(angles)]), y


def overlap() -> tuple[Array, Array]:
    """Two clouds that run into each other."""
    X, y = two_clouds(20, spread=2.2, seed=0)
    return 0.55 * X, y


# Rounded, so as to be the same on every computer.
PRESETS = {
    name: np.column_stack([X.round(2), y]).tolist()
    for name, (X, y) in {
        "clouds": clouds(),
        "overlap": overlap(),
        "one outlier": with_outlier(),
        "XOR": xor(),
        "moons": moons(),
        "rings": rings(),
    }.items()
}
