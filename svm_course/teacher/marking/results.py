"""Judge a submission's receipts, add the teacher's entries, and total them if sound."""

import re
from dataclasses import dataclass, field

from questions.handing_in import short

from svm_course.judges import mark
from svm_course.teacher.marking.entries import ENTRIES, Entry
from svm_course.teacher.marking.matching import Owners, current_entries, part_named
from svm_course.teacher.marking.submission import Submission
from svm_course.teacher.marking.tables import as_number, number_in

NO_RECEIPTS = (
    "It has no receipts, so no answer could be judged. Ask the student to type their "
    "ID, run all the cells, save without clearing the outputs, and hand it in again. "
    "If that leaves none, their folder `questions` is older than your handout's."
)
AWAITS = "It awaits your mark for"
NOT_RUN = "There is no receipt: the `hand_in` cell was not run, or its output was lost."


@dataclass(eq=False)
class Result:
    submission: Submission
    student_id: str  # as the teacher has corrected it
    has_teachers_id: bool = False
    automatic: dict[str, float] = field(default_factory=dict)
    remarks: dict[str, str] = field(default_factory=dict)
    entered: dict[str, float] = field(default_factory=dict)  # by part, and "total"
    comments: dict[str, str] = field(default_factory=dict)  # likewise
    rows: dict[str, int] = field(default_factory=dict)  # in entries.csv, likewise
    faults: list[str] = field(default_factory=list)  # these hold back the total
    notes: list[str] = field(default_factory=list)

    @property
    def marks(self) -> dict[str, float]:
        both = self.automatic | self.entered
        return {p: both[p] for p in self.submission.problem_set.points if p in both}

    @property
    def total(self) -> float | None:
        if self.faults:
            return None
        return self.entered.get("total", sum(self.marks.values()))


def judge(result: Result) -> None:
    submission = result.submission
    answers = {
        part: receipt["answer"]
        for part, receipt in submission.receipts.items()
        if isinstance(receipt.get("answer"), dict)
    }
    for part, question in submission.problem_set.questions.items():
        receipt = submission.receipts.get(part, {})
        points, remark = 0.0, str(receipt.get("fault", NOT_RUN))[:300]
        if part in answers:
            try:
                points, remark = mark(
                    question, submission.student_id, answers[part], answers
                )
            except Exception as error:  # one strange answer must not stop the class
                remark = f"This answer could not be judged ({type(error).__name__})."
                result.notes.append(f"Judging {short(part)} failed: look at it.")
        result.automatic[part] = points
        result.remarks[part] = remark
    if unrun := sorted(result.automatic.keys() - submission.receipts.keys()):
        result.notes.append(f"No receipt, so 0, for {', '.join(map(short, unrun))}.")


def enter(result: Result, part: str, entry: Entry) -> str:
    """Take in one filled entry. Returns what is wrong with it, or ""."""
    problem_set = result.submission.problem_set
    if part == "id":
        result.student_id = re.sub("(?i)^ID ", "", entry.mark) or result.student_id
        result.has_teachers_id = bool(entry.mark)
        result.notes.append(f"You corrected its ID, in row {entry.row}.")
        return ""
    most = (problem_set.points | {"total": problem_set.most}).get(part)
    if most is None:
        return f"`{entry.part}` is no part of set {problem_set.number}"
    if entry.comment:
        earlier = result.comments.get(part, "")
        result.comments[part] = f"{earlier}\n\n{entry.comment}".strip()
    if not entry.mark:
        return ""
    number = number_in(entry.mark)
    if number is None or not 0 <= number <= most:
        return f"`{entry.mark}` is not a number from 0 to {most}"
    if result.entered.setdefault(part, number) != number:
        return f"an earlier row gives {entry.part} another mark"
    return ""


def take_entries(result: Result, entries: list[Entry], owners: Owners) -> None:
    submission = result.submission
    parts = {entry: part_named(entry, submission.problem_set) for entry in entries}
    current = current_entries(submission, entries)
    result.rows = {parts[entry]: entry.row for entry in current}
    known = [*submission.problem_set.points, "total", "id"]
    for entry in filter(Entry.is_filled, entries):
        part = parts[entry]
        newer = [each for each in current if parts[each] == part]
        is_revised = any(e.mark or (e.comment and not entry.mark) for e in newer)
        agrees = result.automatic.get(part, -1) == number_in(entry.mark)
        if entry.version and entry not in current and is_revised:
            if entry.comment and not any(each.comment for each in newer):
                result.notes.append(
                    f"The earlier comment, in row {entry.row}, is unused."
                )
            continue
        if len(owners[entry]) > 1:
            fault = "it fits two files. Put the right one's name under `file`"
        elif entry in current or (agrees and not entry.comment) or part not in known:
            fault = enter(result, part, entry)
        else:
            total_row = result.rows.get("total")
            to_keep = f"give it the `version` and `file` of row {total_row}"
            if newer and not is_revised:
                to_keep = f"fill in row {newer[0].row}"
            fault = (
                f"`{entry.mark or entry.comment}` for {entry.part} was given to an "
                f"earlier version. Read this one; then {to_keep}, or delete row "
                f"{entry.row}"
            )
        if fault:
            result.faults.append(f"Row {entry.row} of {ENTRIES}: {fault}.")


def note_what_is_missing(result: Result) -> None:
    submission = result.submission
    problem_set = submission.problem_set
    unmarked = [part for part in problem_set.points if part not in result.marks]
    is_settled = "total" in result.entered
    said = result.notes if is_settled or not unmarked else result.faults
    if submission.fault:
        said.append(submission.fault)
    elif set(unmarked) - set(problem_set.written):
        said.append(NO_RECEIPTS)
    elif unmarked and not (is_settled or result.faults):
        said.append(f"{AWAITS} {' and '.join(map(short, unmarked))}.")
    for part, points in result.automatic.items():
        if result.marks[part] != points:
            replaced = f"replaces the automatic {as_number(points)}"
            result.notes.append(f"Your mark for {short(part)} {replaced}.")
    if is_settled and result.marks:
        total = as_number(sum(result.marks.values()))
        result.notes.append(f"Your total replaces the sum, {total}.")


def results_of(submissions: list[Submission], owners: Owners) -> list[Result]:
    entries: dict[Submission, list[Entry]] = {each: [] for each in submissions}
    for entry, theirs in owners.items():
        for owner in theirs:
            entries.setdefault(owner, []).append(entry)
    results = []
    for submission in entries:
        result = Result(submission, submission.student_id, notes=submission.notes)
        if submission.receipts:
            judge(result)
        take_entries(result, entries[submission], owners)
        note_what_is_missing(result)
        results.append(result)
    return results
