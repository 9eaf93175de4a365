import pytest

from tests.support.marking import Class


@pytest.fixture
def group(tmp_path):
    (tmp_path / "class").mkdir()
    return Class(tmp_path / "class")
