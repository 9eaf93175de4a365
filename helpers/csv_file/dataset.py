"""What `load_csv` returns."""

from typing import Self

from svm_solver import Array


class Dataset(tuple[Array, Array]):
    """The pair X, y, which also knows the names of the columns of X.

    Attributes:
        X: The points, one a row.
        y: Their labels.
        features: A name for each column of X, such as "Age" or "Sex=male".
    """

    features: list[str]

    def __new__(cls, X: Array, y: Array, features: list[str]) -> Self:
        pair = super().__new__(cls, (X, y))
        pair.features = features
        return pair

    def __getnewargs__(self) -> tuple:
        """What `pickle` and `copy` must pass to `__new__`."""
        return self.X, self.y, self.features

    @property
    def X(self) -> Array:
        return self[0]

    @property
    def y(self) -> Array:
        return self[1]
