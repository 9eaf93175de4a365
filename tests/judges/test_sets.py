"""What holds for all four problem sets, and for the frame that they share."""

import re
from fractions import Fraction

import nbformat
import numpy as np
import pytest
from questions import forms
from questions.student import NoID, generator

from svm_course.judges import mark
from svm_course.judges.points import QUESTIONS
from svm_course.layout import RUBRICS
from svm_course.teacher.marking.problem_sets import written_points
from tests.judges.handed_in import answers_of
from tests.support.homework import (
    blank,
    filled_in,
    full_marks,
    marked,
    solutions,
)

each_set = pytest.mark.parametrize("number", [1, 2, 3, 4])


@each_set
def test_a_set_is_worth_40_and_each_rubric_adds_up_to_its_parts_points(number):
    written = written_points(number)
    assert sum((full_marks(number) | written).values()) == 40
    for name, worth in written.items():
        lines = (RUBRICS / f"{name}.md").read_text(encoding="utf-8")
        assert sum(map(int, re.findall(r"(?m)^- (\d):", lines))) == worth


@each_set
def test_a_set_holds_no_output_and_no_solution(number):
    notebook = blank(number)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    answers = [c for c in notebook.cells if "answer" in c.metadata.get("tags", [])]
    assert {cell.id for cell in answers} == set(solutions(number))
    for cell in answers:
        for line in cell.source.splitlines():
            assert re.fullmatch(r"(\w+ = \.\.\.)? *(#.*)?", line), line


@each_set
def test_a_blank_set_runs_and_earns_nothing(number):
    points, _ = marked(filled_in(number, "ada", {}))
    assert points == dict.fromkeys(full_marks(number), 0)


@each_set
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "value", [0, 1, -1, 1 / 15, 1 / 30, 1e-320, 1e-300, 1e20, 1e40, 1e49, 1e300, np.nan]
)
def test_constant_answers_earn_nothing(number, value):
    def constant(right):
        if isinstance(right, int | str):  # an index, or a verdict
            return 0 if isinstance(right, int) else right
        return np.full(np.shape(right), value)

    allowed_settings = {"C": 1, "gamma": 0.01}  # or set 4 would look no further
    for part, rights in answers_of(number, "ada").items():
        answer = {name: constant(right) for name, right in rights.items()}
        assert mark(QUESTIONS[part], "ada", answer | allowed_settings)[0] == 0, part


def test_an_id_is_the_same_however_it_is_typed():
    def first(student_id, topic="a"):
        return generator(student_id, topic).rand()

    assert first("ab 123") == first(" AB123\n") == first("ＡＢ１２３")
    assert first(123) == first("123") != first("0123")
    assert first("123", "b") != first("123")


@pytest.mark.parametrize("student_id", ["", "  ", "...", ..., None, True, "x" * 81])
def test_a_missing_id_is_named(student_id):
    with pytest.raises(NoID, match="student_id"):
        generator(student_id, "a")


@pytest.mark.parametrize(
    "answer", [[0.5, 2], (Fraction(1, 2), 2), np.array([[0.5], [2]]), [[0.5, 2]]]
)
def test_a_list_of_numbers_may_be_written_in_any_style(answer):
    assert forms.numbers(2)(answer).tolist() == [0.5, 2]


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ([1, 2, 3], "but is a list of 3"),
        (1, "but is one number"),
        ("12", "of type str"),
        (None, "of type NoneType"),
        ([1, [2]], "should be a list of 2"),
        ([1j, 2], "should be a list of 2"),
        ([1, np.nan], "nan"),
        ([1, 1e200], "absurdly large"),
    ],
)
def test_a_wrong_form_is_named(answer, fault):
    with pytest.raises(forms.WrongForm, match=fault):
        forms.numbers(2)(answer)
