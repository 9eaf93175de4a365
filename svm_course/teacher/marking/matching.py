"""Give each of the teacher's entries to the submission that it is about."""

import re
from collections import defaultdict

from svm_course.teacher.marking.entries import Entry, new_entry
from svm_course.teacher.marking.problem_sets import ProblemSet
from svm_course.teacher.marking.submission import Submission
from svm_course.teacher.marking.tables import plain

GONE = "No notebook of this set is here from this student. Your entries are kept."

Owners = dict[Entry, list[Submission]]


def may_be_for(entry: Entry, problem_set: ProblemSet) -> bool:
    """Whether an entry's part names this set, or none."""
    named = re.match(r"set\d+_", plain(entry.part))
    return not named or named[0] == problem_set.named("")


def part_named(entry: Entry, problem_set: ProblemSet) -> str:
    """A part's full name, or "total" or "id". The set's number may be left out."""
    short = plain(entry.part).removeprefix(problem_set.named(""))
    return short if short in ("total", "id") else problem_set.named(short)


def is_current(entry: Entry, submission: Submission) -> bool:
    """Whether an entry was made for what is there now. With no file, any is."""
    parts = [part_named(entry, submission.problem_set), "total"]
    return any(submission.version_of(p) in (plain(entry.version), "") for p in parts)


def likeliest(entry: Entry, theirs: list[Submission]) -> list[Submission]:
    """Of one student's submissions, those that an entry fits best."""
    candidates = [s for s in theirs if may_be_for(entry, s.problem_set)]
    if not candidates and not plain(entry.part).endswith("total"):
        # A stray mark for another set is a slip. A total is for work done on paper.
        versions = {plain(entry.version)} - {""}
        candidates = [s for s in theirs if versions <= set(s.versions.values())]

    def fit(submission: Submission) -> tuple[bool, bool]:
        is_named = plain(entry.file) == plain(submission.file)
        return is_named, is_current(entry, submission)

    best = max(map(fit, candidates), default=None)
    return [each for each in candidates if fit(each) == best]


def owners_of(
    entries: list[Entry],
    submissions: list[Submission],
    files: list[Submission],
    sets: list[ProblemSet],
) -> Owners:
    """Whose each entry is. One that fits no file gets a submission with none.

    `files` includes those that were replaced. The likeliest of the `sets` comes first.
    """
    by_student = defaultdict(list)
    for submission in submissions:
        by_student[plain(submission.student)].append(submission)
    by_file = {plain(each.file): each for each in files}
    absent: dict[tuple[str, ProblemSet], Submission] = {}
    owners = {}
    for entry in entries:
        student = entry.student
        if not re.match("(?i)(ID|file|Moodle|Canvas) ", student):
            student = f"ID {student}"
        file = by_file.get(plain(entry.file))
        if file and file.was_called(student):
            student = file.student
        owners[entry] = likeliest(entry, by_student[plain(student)])
        if entry.is_filled() and not owners[entry]:
            problem_set = next((s for s in sets if may_be_for(entry, s)), sets[0])
            stand_in = Submission(entry.file, problem_set, GONE)
            stand_in.student = student
            stand_in.student_id = student[3:] if student[:3].upper() == "ID " else ""
            owners[entry] = [absent.setdefault((plain(student), problem_set), stand_in)]
    return owners


def current_entries(submission: Submission, entries: list[Entry]) -> list[Entry]:
    """Those about what is there now, and not about a copy of it that has gone."""
    current = [entry for entry in entries if is_current(entry, submission)]
    named = [entry for entry in current if plain(entry.file) == plain(submission.file)]
    taken = {entry.version for entry in named} - {""}
    return [entry for entry in current if entry in named or entry.version not in taken]


def missing_entries(submissions: list[Submission], owners: Owners) -> list[Entry]:
    """A row for each written answer and total that has none, question by question."""
    entries = defaultdict(list)
    for entry, theirs in owners.items():
        if len(theirs) == 1:
            entries[theirs[0]].append(entry)
    missing = []
    for each in submissions:
        current = current_entries(each, entries[each])
        present = {part_named(entry, each.problem_set) for entry in current}
        missing += [new_entry(each, p) for p in each.versions if p not in present]
    return sorted(missing, key=lambda entry: entry.part)
