"""A trained SVM: it predicts, and describes itself."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svm_solver.arrays import Array
from svm_solver.inputs import as_points, names_of_features
from svm_solver.points import Points
from svm_solver.proof import Proof

SMALLEST_GAP_SHOWN = 1e-9  # below this, the digits differ from computer to computer


class Model:
    """A trained SVM, as `fit` returns it. It cannot be changed, nor can its arrays.

    Attributes:
        classes: The two labels, sorted. classes[1] is the +1 side.
        w: The weights, or None if the kernel is not linear.
        b: The intercept. If a whole interval is optimal, its midpoint.
        margin: 1 / |w|, half the width of the street. It is infinite if the best w is
            0: there is then no boundary, and one class is predicted everywhere.
        alpha: One multiplier for each training point.
        support: The indices of the points whose alpha is not 0.
        dual_objective: D, the maximised value.
        gap: (P - D) / P on the training data: at most 1e-6.
    """

    def __init__(
        self, proof: Proof, classes: Array, d: int, columns: Sequence[Any]
    ) -> None:
        scorer = proof.scorer
        self.classes = classes
        self.w = None if scorer.w is None else scorer.w.copy()
        self.b = proof.intercept - scorer.offset_terms().sum()
        self.margin = 1 / np.sqrt(abs(proof.w_w)) if proof.w_w else np.inf
        self.alpha = proof.alpha
        self.support = np.flatnonzero(proof.alpha > 0)
        self.dual_objective = proof.D
        self.gap = proof.gap

        self._scorer = scorer
        self._intercept = proof.intercept
        self._d = d
        self._columns = list(columns)

    def __setattr__(self, name: str, value: Any) -> None:
        """Set each attribute once: the predictions and the proof would not follow."""
        if name in vars(self):
            raise AttributeError(
                f"A model's {name} cannot be changed, because its predictions and its "
                "proof belong to the line that was fitted. To move the boundary, "
                "compare model.decision_function(X) with a threshold other than 0."
            )
        if isinstance(value, np.ndarray):
            value = value.view()
            value.flags.writeable = False
        super().__setattr__(name, value)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Lock the arrays of a model that is copied, or read from a pickle."""
        for name, value in state.items():
            setattr(self, name, value)

    def decision_function(self, X: ArrayLike) -> Array:
        """The decision value w . x + b of each point.

        Args:
            X: One row a point, with the features that the model was trained on.
                A flat list is one point, unless the model has only one feature.
        """
        return self._scorer(self._as_points(X)) + self._intercept

    def predict(self, X: ArrayLike) -> Array:
        """The label of each point: classes[1] where the decision value is above 0.

        Args:
            X: Points, as for `decision_function`.
        """
        is_positive = self.decision_function(X) > 0
        return self.classes[is_positive.astype(int)]

    def _as_points(self, X: ArrayLike) -> Points:
        points = as_points(X)
        is_one_point = np.ndim(X) == 1 and self._d > 1
        if is_one_point:
            points = as_points(points.T)
        d = points.shape[1]
        if d != self._d:
            raise ValueError(f"X has {d} features, but the model needs {self._d}.")
        if is_one_point or np.ndim(X) == 2:
            self._refuse_other_columns(names_of_features(X))
        return points

    def _refuse_other_columns(self, names: list[Any]) -> None:
        if names and self._columns and names != self._columns:
            raise ValueError(
                f"X must have the columns {self._columns}, in that order, but it has "
                f"{names}. Select them by name: X[{self._columns}]."
            )

    def _describe_margin(self) -> str:
        if np.isfinite(self.margin):
            return f"{self.margin:.4g}"
        label = self.classes[int(self.b > 0)]
        return f"none: w = 0, so the class {label} is predicted everywhere"

    def __repr__(self) -> str:
        gap = max(self.gap, SMALLEST_GAP_SHOWN)
        power_of_ten = 10 ** np.ceil(np.log10(gap))
        return (
            f"SVM for the classes {self.classes[0]} and {self.classes[1]}\n"
            f"  margin           {self._describe_margin()}\n"
            f"  support vectors  {len(self.support):,} of {len(self.alpha):,} points\n"
            f"  duality gap      under {power_of_ten:.0e}"
        )
