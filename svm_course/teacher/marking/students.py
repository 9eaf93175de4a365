"""From files to students: which file counts for whom, and which are in dispute."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

from questions.handing_in import short

from svm_course.teacher.marking.arrivals import Download
from svm_course.teacher.marking.notebook import squeezed
from svm_course.teacher.marking.submission import Submission

MOST_NAMED = 4
SHORTEST_EQUAL_ANSWER = 80  # characters, without spaces: shorter ones agree by chance
T = TypeVar("T")


class Sent(NamedTuple):
    """A file with a sender, and the download that it came in."""

    file: Submission
    download: Download


def grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def listed(files: list[Submission]) -> str:
    names = ", ".join(each.file for each in files[:MOST_NAMED])
    more = len(files) - MOST_NAMED
    return f"{names} and {more} more" if more > 0 else names


def attachment(sent: Sent) -> int:
    return sent.file.sender.attachment if sent.file.sender else 0


def is_meant(submission: Submission) -> bool:
    """Whether a file was surely meant as the homework, and is no mere extra."""
    return not submission.fault or submission.file.lower().endswith((".ipynb", ".zip"))


def replaces(later: Sent, earlier: Sent) -> bool:
    """Whether it is known that one sender handed in the first in place of the other."""
    if later.file.problem_set is not earlier.file.problem_set:
        return False
    if later.file.versions == earlier.file.versions:
        return True
    ids = {later.file.student_id, earlier.file.student_id} - {""}
    if later.download is earlier.download:
        # Loose files may be from several downloads, which only Canvas's numbers order.
        is_newer = attachment(later) > attachment(earlier)
        return is_newer and len(ids) < 2 and not later.download.is_zip
    if len(ids) < 2 or not attachment(later):
        return True
    # Two IDs may be two people, whose files are only named like Canvas's.
    is_new_upload = attachment(later) != attachment(earlier)
    return is_new_upload and later.download.name != earlier.download.name


def homework_among(together: list[Sent]) -> list[Sent]:
    """Of what one sender has in one download, the files that are not extras."""
    notebooks = [s for s in together if not (s.file.fault or s.file.is_blank())]
    meant = [each for each in together if is_meant(each.file)]
    meant.sort(key=lambda each: bool(each.file.fault))
    return sorted(notebooks, key=attachment, reverse=True) or meant[:1]


def latest_of(sent: list[Sent]) -> list[Submission]:
    """Of all that one person sent for one set, latest first, the files that count."""
    by_download = grouped(sent, lambda each: each.download)
    homework = [each for group in by_download for each in homework_among(group)]
    homework = homework or sent[:1]
    chosen: list[Sent] = []
    for each in homework:
        later = next((other for other in chosen if replaces(other, each)), None)
        if later is None:
            chosen.append(each)
        elif later.file.versions != each.file.versions:
            later.file.notes.append(f"It replaces {each.file.file}.")
    extras = [each.file for each in sent if each not in homework]
    counted = [each.file for each in chosen]
    for file in counted:
        if extras:
            file.notes.append(f"Also sent, and not marked: {listed(extras)}.")
        if others := [other for other in counted if other is not file]:
            file.notes.append(f"The same sender has a row for {listed(others)}.")
    return counted


def note_equal_ids(counted: list[Submission]) -> None:
    with_ids = [each for each in counted if each.student_id]
    for rivals in grouped(with_ids, lambda each: (each.student_id, each.problem_set)):
        for each in rivals:
            if others := [rival for rival in rivals if rival is not each]:
                each.notes.append(f"The same ID is in {listed(others)}.")


def note_equal_answers(counted: list[Submission]) -> None:
    writers = defaultdict(list)
    for each in counted:
        for part, answer in each.written.items():
            texts = [squeezed(text).casefold() for text in (each.prose[part], answer)]
            if long := [text for text in texts if len(text) >= SHORTEST_EQUAL_ANSWER]:
                writers[part, long[0]].append(each)
    for (part, _), files in writers.items():
        for each in files:
            if others := [file for file in files if file.student != each.student]:
                same = f"is the same as in {listed(others)}"
                each.notes.append(f"Its answer to {short(part)} {same}.")


def by_student(downloads: list[Download]) -> tuple[list[Submission], list[Submission]]:
    """The submissions that count, and the other files that are nobody's."""
    sent = [Sent(file, each) for each in reversed(downloads) for file in each.files]
    unsigned = [each.file for each in sent if not each.file.sender]
    counted = [each for each in unsigned if is_meant(each)]
    signed = [each for each in sent if each.file.sender]
    for theirs in grouped(signed, lambda s: (s.file.student, s.file.asked_set)):
        counted += latest_of(theirs)
    counted.sort(key=lambda each: (each.problem_set.number, each.file.casefold()))

    for each in counted:
        if each.sender and each.sender.is_late:
            each.notes.append("Canvas calls it late.")
    note_equal_ids(counted)
    note_equal_answers(counted)
    return counted, [each for each in unsigned if not is_meant(each)]
