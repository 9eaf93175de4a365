"""What `hand_in` leaves, and what the marker makes of it. Nothing is run to mark."""

import json
import re
from html import escape

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_output

from tests.support.homework import (
    cell_of,
    filled_in,
    full_marks,
    judged,
    run_all,
    solved,
)
from tests.support.marking import HEADING, WRONG_2A, work


def said(notebook, cell_id):
    (output,) = cell_of(notebook, cell_id).outputs
    return output.data["text/plain"]


def points(notebook):
    return judged(json.dumps(notebook)).automatic


def test_a_student_is_told_what_was_recorded_and_not_whether_it_is_right():
    code = {"set1_1b_answer": "w1 = [1 / 3, 2]\nalpha1 = np.ones(30)", **WRONG_2A}
    notebook = work(" Ann ", code=code)
    assert said(notebook, "set1_1b") == (
        "1b is recorded for the ID ann: "
        "w = [0.333333, 2]; alpha = a list of 30 numbers."
    )
    assert said(notebook, "set1_2a").startswith("2a is NOT in: `point` should be")
    last = said(notebook, "handed_in")
    assert said(notebook, "set1_1b") in last and said(notebook, "set1_2a") in last
    assert "8 of the 9 computed parts are in" in last
    assert points(notebook) == full_marks(1) | {"set1_1b": 0, "set1_2a": 0}


def test_the_last_cell_names_parts_that_were_not_run_or_have_an_earlier_id():
    notebook = solved(1, "ann")
    cell_of(notebook, "set1_2e").source = "student_id = 'bo'"
    last = said(run_all(notebook), "handed_in")
    assert re.findall(r"(\w+) is recorded", last) == ["3a", "3c"]
    assert last.count("has not been run") == 7


def rerun(notebook, *cell_ids):
    """Add cells that change the ID to bo, and then run only these cells again."""
    sources = ["student_id = 'bo'", *(cell_of(notebook, c).source for c in cell_ids)]
    notebook.cells += [new_code_cell(source) for source in sources]
    return run_all(notebook)


@pytest.mark.parametrize("data_cells", [[], ["data_1", "data_2", "data_3"]])
def test_answers_from_before_a_change_of_id_are_not_called_in(data_cells):
    parts = list(full_marks(1))
    notebook = rerun(solved(1, "ann"), *data_cells, *parts, *parts, "handed_in")
    warning = "computed from the data of the ID ann, but your ID is now bo"
    assert warning in said(notebook, notebook.cells[-2].id)
    last = said(notebook, notebook.cells[-1].id)
    assert last.count(warning) == 9
    assert "0 of the 9 computed parts are in" in last
    result = judged(json.dumps(notebook))
    assert sum(result.automatic.values()) == 0
    assert all("of the ID ann" in remark for remark in result.remarks.values())


def test_a_first_hand_in_after_a_change_of_id_is_warned():
    notebook = solved(1, "ann")
    cell_of(notebook, "set1_1b_answer").source += "\nstudent_id = 'bo'"
    assert "1b is NOT ready" in said(run_all(notebook), "set1_1b")


def test_running_every_cell_again_under_a_new_id_is_not_warned():
    notebook = solved(1, "ann")
    code = [cell.id for cell in notebook.cells if cell.cell_type == "code"]
    rerun(notebook, *code[1:])
    assert "9 of the 9 computed parts are in" in said(notebook, notebook.cells[-1].id)
    assert points(notebook) == full_marks(1)


def test_a_right_answer_keeps_its_points_after_a_look_at_another_ids_data():
    notebook = solved(1, "ann")
    cell_of(notebook, "set1_1b_answer").source += "\nset1.near_origin('bo')"
    assert points(run_all(notebook)) == full_marks(1)


@pytest.mark.parametrize("cleared", [["handed_in"], list(full_marks(1))])
def test_either_copy_of_a_receipt_will_do(cleared):
    notebook = work("ann")
    for cell_id in cleared:
        cell_of(notebook, cell_id).outputs = []
    assert points(notebook) == full_marks(1)


def test_the_later_of_two_receipts_counts_wherever_it_stands():
    first, second = (run_all(each) for each in [filled_in(1, "a", {}), solved(1, "a")])
    second.cells += first.cells
    assert points(second) == full_marks(1)


def through_colab(notebook):
    """Ids move into the metadata, and only well-known kinds of output are kept."""
    for cell in notebook["cells"]:
        cell["metadata"] = {"id": cell.pop("id")}
        for output in cell.get("outputs", []):
            kinds = ["text/html", "text/plain"]
            output["data"] = {kind: output["data"][kind] for kind in kinds}
            output["metadata"] = {}
    return notebook


def with_no_labels(notebook):
    for cell in notebook["cells"]:
        cell["metadata"] = {}
        del cell["id"]
    return notebook


@pytest.mark.parametrize("number", [1, 2, 3, 4])
@pytest.mark.parametrize("editor", [through_colab, with_no_labels])
def test_receipts_and_writing_survive_an_editor(number, editor):
    part = f"set{number}_1a"
    saved = nbformat.writes(work("AB 12", number, **{part: "By symmetry."}))
    result = judged(json.dumps(editor(json.loads(saved))))
    assert (result.student_id, result.automatic) == ("ab12", full_marks(number))
    assert [*result.submission.written.values()] == ["By symmetry.", ""]


def test_marking_runs_no_code_and_minds_no_package(group, tmp_path):
    notebook = work("ann")
    trace = tmp_path / "trace"
    code = f"open({str(trace)!r}, 'w')\nimport seaborn, mine\n%matplotlib widget"
    notebook.cells.insert(0, new_code_cell(code))
    group.put("ann.ipynb", notebook)
    assert group.mark()["ann.ipynb"]["automatic points"] == "30"
    assert not trace.exists()


def test_no_receipts_is_no_mark_and_the_row_says_what_to_do(group):
    group.put("ann.ipynb", solved(1, "ann"))
    group.mark()
    group.fill("3")
    row = group.mark()["ann.ipynb"]
    assert (row["ID"], row[HEADING["set1_1b"]], row["total"]) == ("ann", "", "")
    assert "run all the cells" in row["what happened"]
    assert group.feedback() == []


def test_a_missing_receipt_is_named(group):
    notebook = work("ann")
    for cell_id in ["set1_2a", "handed_in"]:
        cell_of(notebook, cell_id).outputs = []
    group.put("ann.ipynb", notebook)
    row = group.mark()["ann.ipynb"]
    assert row["automatic points"] == "28"
    assert "No receipt, so 0, for 2a." in row["what happened"]


def test_receipts_copied_under_another_id_earn_nothing_or_are_named():
    forged = json.dumps(work("ann")).replace("&quot;ann&quot;", "&quot;bo&quot;")
    assert sum(judged(forged).automatic.values()) == 0
    notebook = work("ann")
    cell_of(notebook, "student_id").source = "student_id = 'bo'"
    retyped = judged(json.dumps(notebook))
    assert retyped.student_id == "ann"
    assert "also has the ID bo" in retyped.submission.notes[0]


def receipt(**fields):
    usual = {"question": "set1_1c", "student_id": "ann", "time": 1e12}
    return json.dumps([usual | fields])


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("text", "earns"),
    [
        (receipt(answer={"u": None}, points=3), 0),
        (receipt(answer={"u": [{"a": 1}] * 30}), 0),
        (receipt(answer={"u": [10**400] * 30}), 0),
        (receipt(answer={"u": [float("nan")] * 30}), 0),
        (receipt(answer={"u": json.loads("[" * 200 + "]" * 200)}), 0),
        (receipt(answer=[1], fault={"a": 1}), 0),
        (receipt(answer={"u": [0] * 100_000}), 3),  # too long to be a receipt
        (receipt(time="later"), 3),
        (receipt(question=["set1_1c"]), 3),
        (receipt(student_id=" "), 3),
        ("[" * 50_000, 3),
        ("[1, null]", 3),
    ],
    ids=lambda value: "",
)
def test_a_strange_receipt_costs_at_most_its_own_part(text, earns):
    notebook = work("ann")
    html = f'<pre data-svm-receipts="{escape(text)}"></pre>'
    output = new_output("display_data", {"text/html": html})
    cell_of(notebook, "imports").outputs.append(output)
    assert points(notebook) == full_marks(1) | {"set1_1c": earns}
