import pytest

from helpers import load_csv


@pytest.fixture
def read(tmp_path):
    """`load_csv`, on a file that holds the given text."""

    def write_and_read(
        text, label="kind", saved_as="utf-8", name="data.csv", **options
    ):
        (tmp_path / name).write_bytes(text.encode(saved_as))
        return load_csv(tmp_path / name, label, **options)

    return write_and_read


@pytest.fixture
def load(read):
    """The same, with X and y as lists, which `==` can compare."""

    def as_lists(*arguments, **options):
        X, y = read(*arguments, **options)
        return X.tolist(), y.tolist()

    return as_lists
