import pytest

from tests.support.lessons import run


@pytest.fixture
def lesson(request):
    """The variables, after Run All, of the lesson that the test's file is named for."""
    _, number, *_ = request.path.stem.split("_")
    return run(number).namespace
