"""Find each result's student in the list of the class."""

from collections import defaultdict

from svm_course.teacher.marking.arrivals import Download
from svm_course.teacher.marking.entries import ENTRIES
from svm_course.teacher.marking.findings import Finding, key_of
from svm_course.teacher.marking.memory import Memory
from svm_course.teacher.marking.results import Result
from svm_course.teacher.marking.senders import Sender
from svm_course.teacher.marking.tables import Row, plain
from svm_course.teacher.marking.worksheet import Worksheet

ANONYMOUS = (
    "Not uploaded: while grading is anonymous, Canvas imports no grade and no "
    "feedback. Enter the grade in SpeedGrader. Or end the anonymity, and mark a new "
    "download in this folder."
)
CONFIRM = f"If you know whose it is, give it their ID in {ENTRIES}."

Claims = dict[str, list[Result]]  # by the worksheet's number for each student


def known_as(row: Row) -> set[str]:
    """Each ID that a student could rightly type: a cell, or an address before its @."""
    return {plain(text) for cell in row for text in (cell, cell.partition("@")[0])}


def has_name(row: Row, sender: Sender) -> bool:
    def letters(text: str) -> str:
        return "".join(filter(str.isalpha, plain(text)))

    return any(letters(cell) in letters(sender.name) for cell in row[:2])


def why_not_listed(sender: Sender | None, sheet: Worksheet) -> str:
    """Why the site's name for a file does not find it a row, or "" if it does."""
    if sender is None:
        return "It is in a site's download, but its name does not say who sent it."
    if sender.site != sheet.site:
        return f"It is named as in {sender.site}, and the worksheet is {sheet.site}'s."
    if sender.is_anonymous or sender.number not in sheet.students:
        return "The worksheet does not list its sender."
    # Moodle numbers a group's folder as the group, so its name must agree too.
    if sender.site == "Moodle" and not has_name(sheet.students[sender.number], sender):
        return "The worksheet has another name under its number: it may be a group's."
    return ""


def claims_on(
    sheet: Worksheet,
    results: list[Result],
    downloads: list[Download],
    findings: Memory,
    said: list[str],
) -> Claims:
    """A typed ID counts only outside a site's download, or if the teacher gave it."""
    by_id = defaultdict(list)
    for number, row in sheet.students.items():
        for name in known_as(row[sheet.identity]) - {""}:
            by_id[name].append(number)
    has_ids = any(plain(result.student_id) in by_id for result in results)
    from_site = {file for each in downloads if each.is_from_site for file in each.files}
    claims: Claims = {number: [] for number in sheet.students}
    found: dict[str, Finding] = {}
    for result in results:
        sender = result.submission.sender
        numbers = by_id.get(plain(result.student_id), [])
        goes_by_sender = bool(sheet.site) and result.submission in from_site
        doubt = why_not_listed(sender, sheet)
        if sender and not doubt:
            claims[sender.number].append(result)
            is_senders = sender.number in numbers
            if has_ids and result.student_id and not is_senders:
                result.notes.append("Its ID is not the sender's, by the worksheet.")
            remarks = sheet.remarks.get(sender.number, [])
            found[key_of(result)] = Finding(
                anothers_id=result.student_id if numbers and not is_senders else "",
                remarks=[f"{sheet.site} says {each}." for each in remarks],
            )
        elif goes_by_sender and sender and sender.is_anonymous:
            result.notes.append(ANONYMOUS)
        elif goes_by_sender and not result.has_teachers_id:
            result.notes.append(f"Not uploaded. {doubt} {CONFIRM}")
        elif len(numbers) == 1:
            claims[numbers[0]].append(result)
        else:
            result.notes.append("Its ID is not that of one student in the worksheet.")
    findings.add(found)
    if not has_ids:
        said.append(
            "The worksheet has none of the typed IDs, so they were not checked."
        )
    return claims
