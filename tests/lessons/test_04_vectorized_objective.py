"""Lesson 04: its table of Q, its reports and its forecast."""

import pytest

from tests.support.editing import cell_with, run_as_far_as

pytestmark = pytest.mark.one_python


@pytest.mark.quotes_lesson
def test_the_table_of_q_shows_the_entries_that_the_text_names():
    _, output = run_as_far_as("04", "def show_product", n_per_class=3)
    first_row = "5 | 0 | 4 | −5"
    assert first_row in output.pictures[0].words


def test_a_report_compares_answers_for_the_same_points():
    session, _ = run_as_far_as("04", "report(with_matrix)", n_per_class=3)
    session.namespace["X"] = 2 * session.namespace["X"]
    output = session.run(cell_with("04", "report(with_matrix)"))
    assert "same alpha within 0.001: True" in output.text


def test_a_long_wait_is_announced_before_it_starts(monkeypatch):
    # 40 points make about 400 calls, here of 3 seconds each.
    monkeypatch.setattr("timeit.timeit", lambda *_, **__: 3.0)
    session, _ = run_as_far_as("04", "def forecast", n_per_class=20)
    output = session.run(cell_with("04", "forecast(X, y)"))
    assert "roughly 20 minutes" in output.text
    assert not {"result", "baseline"} & set(session.namespace)


def test_a_short_wait_is_not_rounded_to_nothing(monkeypatch):
    # 2 points make about 20 calls, here of 0.1 ms each.
    monkeypatch.setattr("timeit.timeit", lambda *_, **__: 1e-4)
    monkeypatch.setattr("tests.support.editing.masked", str)
    _, output = run_as_far_as("04", "forecast(X, y)", n_per_class=1)
    assert "roughly 2.0 ms" in output.text
