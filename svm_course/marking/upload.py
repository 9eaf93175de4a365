"""Hold the marks against the list of the class, and make what the site takes back."""

import io
from collections import defaultdict
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from svm_course.marking.pages import feedback_notebook, feedback_page
from svm_course.marking.problem_sets import ProblemSet
from svm_course.marking.results import Result
from svm_course.marking.senders import Sender
from svm_course.marking.tables import Row, as_csv, as_number, plain
from svm_course.marking.worksheet import Worksheet

ANOTHERS_ID = "It has another student's ID. Set its total, or correct its ID."
TWO_ROWS = "Not uploaded: this student has another row. Remove one's file and entries."

Claims = dict[str, list[Result]]  # by the worksheet's number for each student


def known_as(row: Row) -> set[str]:
    """Each ID that a student could rightly type: a cell, or an address before its @."""
    return {plain(text) for cell in row for text in (cell, cell.partition("@")[0])}


def is_listed(sender: Sender, sheet: Worksheet) -> bool:
    """Moodle may number a group's folder as the group, so its name must agree too."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalpha, plain(text)))

    row = sheet.students.get(sender.number)
    if row is None or sender.site == "Canvas":
        return row is not None
    return any(letters(cell) in letters(sender.name) for cell in row[:2])


def claims_on(sheet: Worksheet, results: list[Result], said: list[str]) -> Claims:
    """Find each result's student: by who sent it, or else by the ID typed in it."""
    by_id = defaultdict(list)
    for number, row in sheet.students.items():
        for name in known_as(row[sheet.identity]) - {""}:
            by_id[name].append(number)
    has_ids = any(plain(result.student_id) in by_id for result in results)
    claims: Claims = {number: [] for number in sheet.students}
    for result in results:
        sender = result.submission.sender
        numbers = by_id.get(plain(result.student_id), [])
        if sender and sender.site == sheet.site:
            if not is_listed(sender, sheet):
                result.notes.append("The worksheet does not list its sender.")
                continue
            claims[sender.number].append(result)
            if has_ids and result.student_id and sender.number not in numbers:
                result.notes.append("Its ID is not the sender's, by the worksheet.")
                if numbers and "total" not in result.entered:
                    result.faults.append(ANOTHERS_ID)
        elif len(numbers) == 1:
            claims[numbers[0]].append(result)
        else:
            result.notes.append("Its ID is not that of one student in the worksheet.")
    if not has_ids:
        said.append(
            "The worksheet has none of the typed IDs, so they were not checked."
        )
    return claims


def final_results(claims: Claims, problem_set: ProblemSet) -> dict[str, Result]:
    """The one result to upload for each student, if there is one beyond doubt."""
    final = {}
    for number, results in claims.items():
        marked = [each for each in results if each.automatic or each.total is not None]
        in_set = [each for each in marked if each.submission.problem_set is problem_set]
        for result in marked:
            if result not in in_set:
                result.notes.append(
                    f"Not uploaded: it is not set {problem_set.number}."
                )
            elif len(in_set) > 1:
                result.notes.append(TWO_ROWS)
            elif result.total is not None:
                final[number] = result
    return final


def grades(sheet: Worksheet, final: dict[str, Result]) -> bytes:
    """Only rows with a grade: to Canvas, an empty cell means "erase"."""
    rows = list(sheet.top)
    for number, result in final.items():
        share = (result.total or 0) / result.submission.problem_set.most
        row = list(sheet.students[number])
        row[sheet.grade] = as_number(round(share * sheet.most, 2), sheet.decimal)
        rows.append(row)
    return as_csv(rows, sheet.separator)


def feedback_zip(site: str, results: list[Result]) -> bytes:
    make = feedback_notebook if site == "Canvas" else feedback_page
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for result in results:
            sender = result.submission.sender
            if sender and sender.site == site:
                name = ZipInfo(sender.feedback_name())
                archive.writestr(name, make(result), ZIP_DEFLATED)
    return packed.getvalue()


def uploads(
    sheet: Worksheet, results: list[Result], problem_set: ProblemSet
) -> tuple[dict[str, bytes], list[str]]:
    """The files to upload, by path, and what to tell the teacher."""
    said: list[str] = []
    claims = claims_on(sheet, results, said)
    for number in (number for number, theirs in claims.items() if not theirs):
        cells = filter(None, sheet.students[number][sheet.identity][:3])
        said.append(f"Nothing was handed in by: {', '.join(cells)}")
    if not sheet.site:
        return {}, [*said, "That list is not Moodle's or Canvas's: it gets no grades."]
    final = final_results(claims, problem_set)
    said.append(
        f"For {sheet.site}, `upload` has {len(final)} of {len(claims)} grades, under "
        f'"{sheet.top[0][sheet.grade]}". Full marks count as {sheet.most:g}.'
    )
    files = {
        "upload/grades.csv": grades(sheet, final),
        "upload/feedback.zip": feedback_zip(sheet.site, list(final.values())),
    }
    return files, said
