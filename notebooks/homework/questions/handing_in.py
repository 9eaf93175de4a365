"""Leave a receipt of each answer in the notebook's output, for the teacher to mark."""

import json
import os
import time
from html import escape
from importlib.metadata import entry_points
from types import ModuleType
from typing import Any

import numpy as np
from IPython.display import display

from questions.forms import WrongForm, described
from questions.question import Question
from questions.student import NoID, last_used, plain_id

# Every editor saves an output's HTML as it came, so the receipts travel inside that.
ATTRIBUTE = "data-svm-receipts"
MOST_SHOWN = 4  # numbers of one answer
OTHER_ID = "computed for"  # in an answer: the ID of its data, if that is another ID

Receipt = dict[str, Any]
latest: dict[str, Receipt] = {}  # for each question, since the kernel started


def short(part: str) -> str:
    """A part as the student knows it: "1b" for "set2_1b"."""
    return part.partition("_")[2]


def in_brief(value: Any) -> str:
    if isinstance(value, str):
        return f'"{value}"'
    if np.size(value) > MOST_SHOWN:
        return described(np.shape(value))
    if isinstance(value, list):
        return f"[{', '.join(map(in_brief, value))}]"
    return f"{value:.6g}"


def in_words(receipt: Receipt) -> str:
    part = short(receipt["question"])
    if "fault" in receipt:
        return f"{part} is NOT in: {receipt['fault']}"
    if other := receipt["answer"].get(OTHER_ID):
        return (
            f"{part} is NOT ready: it was computed from the data of the ID {other}, "
            f"but your ID is now {receipt['student_id']}. "
            "Choose Restart Kernel and Run All Cells."
        )
    parts = [f"{name} = {in_brief(value)}" for name, value in receipt["answer"].items()]
    return f"{part} is recorded for the ID {receipt['student_id']}: {'; '.join(parts)}."


def leave(receipts: list[Receipt], lines: list[str]) -> None:
    """Show some lines, with the receipts attached to them."""
    words = "\n".join(lines)
    attached = escape(json.dumps(receipts))
    html = f'<pre {ATTRIBUTE}="{attached}">{escape(words)}</pre>'
    display({"text/html": html, "text/plain": words}, raw=True)


def computed_for(part: str, answer: dict[str, Any], student: str) -> str:
    """The ID of the data behind an answer. An unchanged answer keeps its earlier ID."""
    earlier = latest.get(part, {})
    recorded = earlier.get("answer", {})
    if all(recorded.get(name) == value for name, value in answer.items()):
        return recorded.get(OTHER_ID, earlier["student_id"])
    return last_used.get("id", student)


def answers_of(student: str) -> dict[str, dict[str, Any]]:
    """The latest answer to each part, for this ID."""
    own = [each for each in latest.values() if each["student_id"] == student]
    return {each["question"]: each["answer"] for each in own if "answer" in each}


def hand_in(question: Question, student_id: object, **answer: Any) -> float | None:
    """Record an answer that has the right form. That is not to say that it is right.

    While nbgrader marks, this returns the points, which nbgrader reads as the score.
    """
    purpose = os.environ.get("NBGRADER_EXECUTION")
    try:
        student = plain_id(student_id)
    except NoID as fault:
        print(fault)
        return 0.0 if purpose else None

    receipt: Receipt = {
        "question": question.name,
        "student_id": student,
        "time": time.time(),  # of two receipts for one question, the later counts
    }
    try:
        parts = question.read(answer)
    except WrongForm as fault:
        receipt["fault"] = str(fault)
    else:
        plain = {name: np.asarray(x).tolist() for name, x in parts.items()}
        source = computed_for(question.name, plain, student)
        # The numbers are recorded in any case, since they may still be right.
        receipt["answer"] = plain if source == student else plain | {OTHER_ID: source}
    latest[question.name] = receipt
    leave([receipt], [in_words(receipt)])

    if purpose == "autograde":
        # Only the teacher's install of the course offers this.
        mark = entry_points(group="svm_course")["judge"].load()
        points, remark = mark(question, student, answer, answers_of(student))
        print(remark)
        return points
    return 0.0 if purpose and "fault" in receipt else None


def handed_in(problem_set: ModuleType, student_id: object) -> None:
    """Say which parts are in. This output repeats their receipts, so it is true."""
    student = plain_id(student_id)
    receipts = []
    lines = []
    for question in problem_set.QUESTIONS:
        receipt = latest.get(question.name)
        if receipt and receipt["student_id"] == student:
            receipts.append(receipt)
            lines.append(in_words(receipt))
        else:
            cause = "since the kernel started, or since the ID changed"
            part = short(question.name)
            lines.append(f"{part} has not been run {cause}: run all the cells.")
    answers = [receipt["answer"] for receipt in receipts if "answer" in receipt]
    count = sum(OTHER_ID not in answer for answer in answers)
    lines += [
        "",
        f"{count} of the {len(problem_set.QUESTIONS)} computed parts are in. "
        "Whether they are right, the marking will tell.",
        "Check your written answers. Then save, and hand in this file.",
    ]
    leave(receipts, lines)
