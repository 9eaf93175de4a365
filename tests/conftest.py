import pytest

from tests import lab as driver


@pytest.fixture(scope="session")
def browser():
    with driver.chromium() as browser:
        yield browser
