"""Lesson 19 answers a learner's own kernel plainly."""

import pytest

from helpers.settings import Unusable
from tests.support.lessons import code_cells, run, runs


@runs("19")
def test_an_invalid_kernel_gets_its_message_and_no_traceback():
    (cell,) = [c for c in code_cells("19") if "def words_and_numbers" in c.source]
    invalid = cell.source.replace("np.minimum", "np.maximum")
    with pytest.raises(Unusable, match="not positive semidefinite") as caught:
        exec(invalid, dict(run("19").namespace))
    assert caught.value._render_traceback_() == [str(caught.value)]
