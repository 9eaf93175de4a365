"""What `check_settings` takes, and what it says about the rest."""

import re

import numpy as np
import pytest

from helpers import check_settings
from helpers.settings import Unusable


def test_the_message_gives_the_lessons_own_range_and_the_value():
    message = "Make n_per_class a whole number from 2 to 50, not 1."
    with pytest.raises(Unusable, match=re.escape(message)):
        check_settings(n_per_class=1, limits={"n_per_class": (2, 50)})


def test_a_hard_margin_allows_an_infinite_c_and_nothing_else():
    check_settings(C=np.inf, hard_margin=True)
    for value in (1e13, -np.inf, np.nan):
        with pytest.raises(Unusable, match="or np.inf for a hard margin, not"):
            check_settings(C=value, hard_margin=True)
    with pytest.raises(Unusable, match=r"Make gamma .* 1e\+12, not inf"):
        check_settings(gamma=np.inf, hard_margin=True)


def test_numpys_numbers_and_a_count_with_an_exponent_are_taken():
    check_settings(seed=np.int64(3), n_per_class=1e2, spread=0, C=np.float32(2))


def test_an_unknown_setting_needs_its_range():
    check_settings(degree=3, limits={"degree": (1, 9)})
    with pytest.raises(Unusable, match="degree is not a known setting"):
        check_settings(degree=3)
