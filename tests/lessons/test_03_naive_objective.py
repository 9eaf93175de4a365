"""Lesson 03: its forecast, its count of calls and its verdict on the answer."""

import pytest

from tests.support.editing import cell_with, run_as_far_as

pytestmark = pytest.mark.one_python


def test_every_finite_difference_belongs_to_a_gradient():
    session, output = run_as_far_as("03", "def trial_indices", seed=2, n_per_class=3)
    assert f"= {6 * session.namespace['result'].njev} finite differences" in output.text


def test_a_wrong_answer_is_not_called_the_widest_street():
    session, output = run_as_far_as("03", "def show_answer", n_per_class=3)
    assert "The widest street" in output.pictures[0].words
    session.namespace["result"].x *= 0.5
    output = session.run(cell_with("03", "def show_answer"))
    assert "not proved to be the widest" in output.text


def test_a_long_wait_is_announced_before_it_starts(monkeypatch):
    # 40 points make about 400 calls, here of 3 seconds each.
    monkeypatch.setattr("timeit.timeit", lambda *_, **__: 3.0)
    session, output = run_as_far_as("03", "wait = ", n_per_class=20)
    assert "roughly 20 minutes" in output.text
    assert not {"result", "baseline"} & set(session.namespace)


def test_a_short_wait_is_not_rounded_to_nothing(monkeypatch):
    # 2 points make about 20 calls, here of 0.1 ms each.
    monkeypatch.setattr("timeit.timeit", lambda *_, **__: 1e-4)
    monkeypatch.setattr("tests.support.editing.masked", str)
    _, output = run_as_far_as("03", "wait = ", n_per_class=1)
    assert "roughly 2.0 ms" in output.text
