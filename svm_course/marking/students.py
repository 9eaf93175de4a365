"""From files to students: which file counts for whom, and which are in dispute."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from statistics import mode
from typing import TypeVar

from svm_course.marking.problem_sets import ProblemSet
from svm_course.marking.senders import sender_of
from svm_course.marking.submission import Submission

MOST_NAMED = 4
T = TypeVar("T")


def grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def listed(files: list[Submission]) -> str:
    names = ", ".join(each.file for each in files[:MOST_NAMED])
    more = len(files) - MOST_NAMED
    return f"{names} and {more} more" if more > 0 else names


def usual_set(files: list[Submission]) -> ProblemSet:
    """The set that most of the class handed in."""
    readable = [each for each in files if not each.fault]
    return mode(each.problem_set for each in readable or files)


def lateness(submission: Submission) -> tuple[int, float, float]:
    """Greater for the later of one sender's files. Copying can change a file's time."""
    assert submission.sender
    runs = [each["time"] for each in submission.receipts.values()]
    last_run = max(runs, default=submission.time)
    return submission.sender.attachment, last_run, submission.time


def replaces(later: Submission, earlier: Submission) -> bool:
    """Two IDs may be two people, whose files are only named like Canvas's."""
    assert later.sender and earlier.sender
    ids = {later.student_id, earlier.student_id} - {""}
    is_new_upload = later.sender.attachment > earlier.sender.attachment
    zips = {each.file.partition("/")[0] for each in (later, earlier)}
    is_new_download = len(zips) > 1 and not any(map(sender_of, zips))
    is_sure = later.sender.site == "Moodle" or (is_new_upload and is_new_download)
    return later.problem_set is earlier.problem_set and (len(ids) < 2 or is_sure)


def latest_of(files: list[Submission]) -> list[Submission]:
    """Of all that one person sent, the latest notebook of each set."""
    notebooks = [each for each in files if not (each.fault or each.is_blank())]
    notebooks = notebooks or [max(files, key=lambda f: (not f.fault, is_meant(f)))]
    chosen: list[Submission] = []
    for each in sorted(notebooks, key=lateness, reverse=True):
        later = next((other for other in chosen if replaces(other, each)), None)
        if later is None:
            chosen.append(each)
        elif later.checksum != each.checksum:
            later.notes.append(f"It replaces {each.file}.")
    for each in chosen:
        if others := [file for file in files if file not in notebooks]:
            each.notes.append(f"Also sent, and not marked: {listed(others)}.")
        if others := [file for file in chosen if file is not each]:
            each.notes.append(f"The same sender has a row for {listed(others)}.")
    return chosen


def is_meant(submission: Submission) -> bool:
    """Whether a file was surely meant as the homework, and is no mere extra."""
    return not submission.fault or submission.file.lower().endswith((".ipynb", ".zip"))


def by_student(
    files: list[Submission], usual: ProblemSet
) -> tuple[list[Submission], list[Submission]]:
    """The submissions that count, and the other files that are nobody's."""
    for each in files:
        if each.fault:
            each.problem_set = usual
    unsigned = [each for each in files if not each.sender]
    counted = [each for each in unsigned if is_meant(each)]
    signed = [each for each in files if each.sender]
    for sent in grouped(signed, lambda each: each.student):
        counted += latest_of(sent)

    with_ids = [each for each in counted if each.student_id]
    for rivals in grouped(with_ids, lambda each: (each.student_id, each.problem_set)):
        for each in rivals:
            if others := [rival for rival in rivals if rival is not each]:
                each.notes.append(f"The same ID is in {listed(others)}.")
    counted.sort(key=lambda each: (each.problem_set.number, each.file.casefold()))
    return counted, [each for each in unsigned if not is_meant(each)]
