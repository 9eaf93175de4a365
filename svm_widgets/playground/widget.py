"""The playground as a notebook sees it."""

import json
from abc import ABC, abstractmethod
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import numpy as np
import traitlets
from numpy.typing import ArrayLike

from svm_solver import Array, Kernel
from svm_solver.inputs import as_column, as_points, as_signs, real_or_nan
from svm_solver.points import dense
from svm_widgets.live import show_live_then_still
from svm_widgets.pictures import Picture
from svm_widgets.playground.drawings import Drawings
from svm_widgets.playground.scripts import MAX_POINTS, STYLE_SHEET, Presets, script_for


class Board(anywidget.AnyWidget):
    """The part that lives in the browser. See `State` in board.js."""

    _css = STYLE_SHEET
    state = traitlets.Dict().tag(sync=True)
    drawings = traitlets.List(traitlets.Unicode()).tag(sync=True)

    def __init__(self, presets: Presets, **traits: Any) -> None:
        self._esm = script_for("notebook", presets)
        super().__init__(**traits)


class BasePlayground(ABC):
    """A board that Python can read and set. A subclass gives it points to offer."""

    presets: Presets

    def __init__(
        self,
        preset: str = "clouds",
        kernel: str = "linear",
        C: float = np.inf,
        gamma: float = 0.1,
    ) -> None:
        if not (isinstance(preset, str) and preset in self.presets):
            raise ValueError(
                f"preset must be one of {list(self.presets)}. For points of your own, "
                "make a Playground and call its set_points(X, y)."
            )
        if not real_or_nan(C) > 0:
            raise ValueError(f"C must be a number above 0, or np.inf, not {C!r}.")
        if not real_or_nan(gamma) > 0:
            raise ValueError(f"gamma must be a number above 0, not {gamma!r}.")
        Kernel(kernel, gamma)  # refuses an unknown name
        state = {
            "points": self.presets[preset],
            "kernel": kernel,
            "C": float(C) if np.isfinite(C) else None,
            "gamma": float(gamma),
        }
        self._drawings = Drawings(Path.cwd())
        self.board = Board(self.presets, state=state, drawings=self._drawings.names())
        self.board.on_msg(self._reply)

    @property
    def X(self) -> Array:
        return self._rows()[:, :2]

    @property
    def y(self) -> Array:
        return self._rows()[:, 2]

    def _rows(self) -> Array:
        return np.array(self.board.state["points"], dtype=float).reshape(-1, 3)

    def set_points(self, X: ArrayLike, y: ArrayLike) -> None:
        """Replace the points. The board's Undo button brings the old ones back.

        Args:
            X: At most 200 points, each with two features.
            y: Their labels. Any two will do: the one that sorts first becomes -1.
        """
        points = as_points(X)
        n, d = points.shape
        if d != 2:
            raise ValueError(f"The playground needs two features, but X has {d}.")
        if n > MAX_POINTS:
            raise ValueError(
                f"X has {n:,} points, which is over the playground's limit of "
                f"{MAX_POINTS}. Give it a sample of them."
            )
        signs = as_column(y, n, "y")
        if not set(signs.tolist()) <= {-1, 1}:  # these may also come one class alone
            _, signs = as_signs(y, n)
        rows = np.column_stack([dense(points), signs.astype(float)]).tolist()
        self.board.state = self.board.state | {"points": rows}

    def _reply(self, board: Board, request: dict[str, Any], buffers: list) -> None:
        """Carry out a `FileRequest` of board.js, and tell the learner how it went."""
        if request["action"] == "open":
            news = self._open(request["name"])
        else:
            news = self._write(request)
        board.send({"news": news})

    def _open(self, name: str) -> str:
        try:
            self.set_points(*self._drawings.read(name))
        except (OSError, ValueError) as error:
            return f"{name} could not be opened as rows of x1,x2,label: {error}"
        return f"Opened {name}. Your changes will be kept in a new file."

    def _write(self, request: dict[str, Any]) -> str:
        try:
            if request["action"] == "save":
                return self._drawings.save(request["csv"])
            return self._drawings.keep(request["drawing"], request["csv"])
        except OSError as error:
            return (
                f"Your points could not be written beside this notebook: {error}. "
                "Save CSV still puts them among your browser's downloads."
            )

    @abstractmethod
    def _still(self, options: dict[str, Any]) -> tuple[str, Picture]:
        """A caption and a picture of the board, with these options of `fit`."""

    def __repr__(self) -> str:
        return f"Playground with {len(self.y)} points"

    def _ipython_display_(self) -> None:
        """Show the board, then a still picture for when no kernel is running."""
        state: dict[str, Any] = self.board.state
        options = {
            "kernel": state["kernel"],
            "C": state["C"] or np.inf,
            "gamma": state["gamma"],
        }
        caption, picture = self._still(options)
        # The book has no kernel either, and makes a board of its own from the state.
        for_book = f'data-playground="{escape(json.dumps(state))}"'
        show_live_then_still([self.board], "the playground", caption, picture, for_book)
