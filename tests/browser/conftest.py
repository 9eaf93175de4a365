import pytest

from tests.support import lab as driver


@pytest.fixture(scope="session")
def browser():
    with driver.chromium() as browser:
        yield browser
