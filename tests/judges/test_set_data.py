"""A student's data never change, since a set may be in progress during an upgrade."""

from hashlib import sha256

import numpy as np
import pytest
from questions import set1, set2, set3, set4

IDS = ["ada", "Grace Hopper", 20260042, "李雷"]
DIGESTS = {
    set1.near_origin: "9fffcd314c8b5877",
    set1.far_from_origin: "8ddb676d0c8b8a28",
    set1.reports: "87a5d1e464457801",
    set1.one_wrong_label: "d52ba580390e3cbd",
    set1.slanted: "db6d5d8fd26f3295",
    set2.overlapping: "7f41b0cf0efb17ff",
    set2.claims: "bdf82d50952efc1a",
    set2.similarities: "59388f16dcb7e578",
    set2.tumours: "fa36d54fc2d04bc0",
    set3.two_classes: "ea386ce83b378d19",
    set3.with_strays: "8c613bff4e7b4768",
    set3.claims: "9ba6344ce8acc6f1",
    set3.torn_digits: "f60a427dd42ac388",
    set3.reader_scores: "b82f56b105d761b3",
    set4.colleague: "a9c5b9178b487702",
    set4.pumps: "d156a38ef1639565",
}
each_maker = pytest.mark.parametrize("maker", DIGESTS, ids=lambda maker: maker.__name__)


def flat(data):
    if isinstance(data, tuple | list):
        return np.hstack([flat(each) for each in data])
    return np.ravel(data)


def digest(maker):
    """The data have at most seven decimals, so no processor rounds these otherwise."""
    numbers = flat([maker(student) for student in IDS])
    whole = np.rint(1e7 * numbers).astype("<i8")
    return sha256(whole.tobytes()).hexdigest()[:16]


@each_maker
def test_the_data_are_those_that_were_handed_out(maker):
    assert digest(maker) == DIGESTS[maker]


def first_array(data):
    return first_array(data[0]) if isinstance(data, tuple | list) else data


@each_maker
def test_the_data_follow_from_the_id(maker):
    students = [*IDS, *range(8)]
    distinct = {first_array(maker(student)).tobytes() for student in students}
    assert len(distinct) == len(students)
    np.testing.assert_equal(maker(" ADA "), maker("ada"))
