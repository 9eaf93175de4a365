"""Make what the site takes back, and say why anything is left out."""

import io
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from svm_course.teacher.marking import Refused
from svm_course.teacher.marking.arrivals import Download
from svm_course.teacher.marking.assignment import set_number_for
from svm_course.teacher.marking.claims import Claims, claims_on
from svm_course.teacher.marking.findings import apply_findings
from svm_course.teacher.marking.memory import Memory
from svm_course.teacher.marking.pages import feedback_notebook, feedback_page
from svm_course.teacher.marking.results import Result
from svm_course.teacher.marking.tables import as_csv, as_number, number_in
from svm_course.teacher.marking.worksheet import Worksheet

TWO_ROWS = (
    "Not uploaded: this student has another row. Give both rows the total that "
    "counts, or remove one's file and entries."
)
BY_HAND = "Attach its page in `feedback` yourself."
EMPTIED = "The folder `upload` was emptied. Give --worksheet to fill it again."
GRADES = "upload/grades.csv"

Final = dict[str, Result]  # by the worksheet's number for each student


def final_results(claims: Claims, set_number: int) -> Final:
    """The one result to upload for each student, if there is one beyond doubt."""
    final = {}
    for number, results in claims.items():
        marked = [each for each in results if each.automatic or each.total is not None]
        in_set = [r for r in marked if r.submission.problem_set.number == set_number]
        totals = {each.total for each in in_set}
        for result in marked:
            if result not in in_set:
                result.notes.append(f"Not uploaded: it is not set {set_number}.")
            elif len(totals) > 1:
                result.notes.append(TWO_ROWS)
        if len(totals) == 1 and None not in totals:
            # Of rows with one total, the feedback is from the one that earned it.
            final[number] = min(in_set, key=lambda each: "total" in each.entered)
    return final


def grade_for(sheet: Worksheet, number: str, result: Result) -> str:
    """The grade in the site's points, or "" if it would erase something there."""
    present = sheet.students[number][sheet.grade].strip()
    if present and number_in(present) is None:
        what = "an excusal" if present.upper() == "EX" else "not a number of points"
        kept = f"{sheet.site} has `{present}` for this student, which is {what}"
        result.notes.append(f"Not uploaded: {kept}.")
        return ""
    share = (result.total or 0) / result.submission.problem_set.most
    grade = round(share * sheet.most, 2)
    if present and number_in(present) != grade:
        result.notes.append(f"Its upload replaces the grade {present} in {sheet.site}.")
    return as_number(grade)


def grades_file(sheet: Worksheet, grades: dict[str, str]) -> bytes:
    """Only what sets a grade: any other cell would be imported too, even if empty."""
    rows = [sheet.headings]
    for number, grade in grades.items():
        row = list(sheet.students[number])
        row[sheet.grade] = grade
        rows.append(row)
    return as_csv([[row[at] for at in sheet.needed] for row in rows], ",")


def zipped(files: dict[str, bytes]) -> bytes:
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
    return packed.getvalue()


def feedback_file(site: str, number: str, result: Result) -> dict[str, bytes]:
    """A student's feedback, under the name by which the site finds them."""
    if site == "Moodle":
        name = f"student_{number}_assignsubmission_file_feedback.html"
        return {name: feedback_page(result)}

    # Canvas attaches feedback to a file of the student's, and gives it that name.
    sender = result.submission.sender
    if not (sender and sender.number == number and sender.attachment):
        reason = "Canvas takes it only for a file that was handed in there"
    else:
        ending = PurePosixPath(sender.label).suffix.lower()
        name = f"student_{number}_{sender.attachment}_feedback{ending}"
        if ending == ".ipynb":
            return {name: feedback_notebook(result)}
        if ending == ".zip":
            return {name: zipped({"feedback.html": feedback_page(result)})}
        reason = "Canvas would name it as the student's file, and it would not open"
    result.notes.append(f"Its feedback is not uploaded: {reason}. {BY_HAND}")
    return {}


def absences(sheet: Worksheet, claims: Claims, results: list[Result]) -> list[str]:
    claimed = {result for theirs in claims.values() for result in theirs}
    # A file that found no row may be theirs.
    is_sure = claimed.issuperset(results)
    absence = "Nothing was handed in by" if is_sure else "No file was found for"
    lines = []
    for number in (number for number, theirs in claims.items() if not theirs):
        cells = filter(None, sheet.students[number][sheet.identity][:3])
        lines.append(f"{absence}: {', '.join(cells)}")
    return lines


def uploads(
    sheet: Worksheet | None,
    results: list[Result],
    downloads: list[Download],
    given: str,
    folder: Path,
) -> tuple[dict[str, bytes], list[str]]:
    """The files to upload, by path, and what to tell the teacher."""
    columns = Memory(folder, "columns")
    findings = Memory(folder, "findings")
    if sheet is None:
        apply_findings(results, findings)
        return {}, [EMPTIED] if (folder / GRADES).exists() else []
    try:
        set_number = set_number_for(sheet, downloads, given, columns)
    except Refused as fault:
        apply_findings(results, findings)
        return {}, [f"There is nothing to upload. {fault}"]
    for_set = [r for r in results if r.submission.asked_set.number == set_number]
    said: list[str] = []
    claims = claims_on(sheet, for_set, downloads, findings, said)
    apply_findings(results, findings)
    said += absences(sheet, claims, for_set)
    if not sheet.site:
        return {}, [*said, "That list is not Moodle's or Canvas's: it gets no grades."]
    if sheet.fault:
        return {}, [*said, f"There is nothing to upload. {sheet.fault}"]

    grades = {}
    feedback: dict[str, bytes] = {}
    for number, result in final_results(claims, set_number).items():
        if grade := grade_for(sheet, number, result):
            grades[number] = grade
            feedback |= feedback_file(sheet.site, number, result)
    if not grades:
        return {}, [*said, f"No grade of set {set_number} can be uploaded yet."]
    column = sheet.headings[sheet.grade]
    if sheet.site == "Canvas":
        columns.add({column: set_number})
    said.append(
        f"For {sheet.site}, `upload` has {len(grades)} of {len(claims)} grades of set "
        f'{set_number}, under "{column}", and feedback for {len(feedback)}. '
        f"Full marks count as {sheet.most:g}."
    )
    files = {GRADES: grades_file(sheet, grades)}
    if feedback:
        files["upload/feedback.zip"] = zipped(feedback)
    return files, said
