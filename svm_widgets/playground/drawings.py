"""The files, beside a notebook, that hold what was drawn on its boards."""

from datetime import datetime
from itertools import count
from pathlib import Path

import numpy as np

from svm_solver import Array

FOLDER = "drawings"
SAVED = "playground.csv"


class Drawings:
    """One board's way to the files. It rewrites only those that it has made itself.

    A file's name is always relative to `home`, the folder of the notebook.
    """

    def __init__(self, home: Path) -> None:
        self.home = home
        self.own: dict[int, str] = {}  # each drawing's file

    def names(self) -> list[str]:
        """The files that a board can open: the saved one, then the newest first."""
        kept = sorted(self.home.glob(f"{FOLDER}/*.csv"), reverse=True)
        paths = [*self.home.glob(SAVED), *kept]
        return [path.relative_to(self.home).as_posix() for path in paths]

    def read(self, name: str) -> tuple[Array, Array]:
        """The points and labels of a file, which may hold just one class."""
        lines = (self.home / name).read_text("utf-8").splitlines()
        rows = [line.split(",") for line in lines[1:] if line]
        table = np.array(rows, dtype=float).reshape(len(rows), 3)
        return table[:, :2], table[:, 2]

    def new_name(self) -> str:
        """Make an empty file, under a name that no other has."""
        (self.home / FOLDER).mkdir(exist_ok=True)
        minute = datetime.now().strftime("%Y-%m-%d_%H%M")
        names = (f"{FOLDER}/{minute}_{number:02}.csv" for number in count(1))
        name = next(name for name in names if not (self.home / name).exists())
        (self.home / name).touch(exist_ok=False)
        return name

    def keep(self, drawing: int, csv: str) -> str:
        """Write a drawing to its own file, and say so."""
        if drawing not in self.own:
            self.own[drawing] = self.new_name()
        name = self.own[drawing]
        (self.home / name).write_bytes(csv.encode())
        return f"Your drawing is kept in {name}, beside this notebook."

    def save(self, csv: str) -> str:
        """Write the file that the lessons read, after moving an earlier one aside."""
        path = self.home / SAVED
        news = f'Saved beside this notebook, for load_csv("{SAVED}", "label").'
        if path.exists() and path.read_bytes() != csv.encode():
            name = self.new_name()
            path.replace(self.home / name)
            news += f" The earlier {SAVED} is now {name}."
        path.write_bytes(csv.encode())
        return news
