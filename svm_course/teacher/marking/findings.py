"""What a worksheet showed about a file. It holds in later runs, with or without one."""

from typing import TypedDict

from svm_course.teacher.marking.memory import Memory
from svm_course.teacher.marking.results import Result

ANOTHERS_ID = "It has another student's ID. Set its total, or correct its ID."


class Finding(TypedDict):
    anothers_id: str  # the classmate's ID that it has, or ""
    remarks: list[str]  # the site's own words on it


def key_of(result: Result) -> str:
    return f"{result.submission.file} {result.submission.version_of('total')}"


def apply_findings(results: list[Result], findings: Memory) -> None:
    for result in results:
        finding: Finding | None = findings.facts.get(key_of(result))
        if finding is None:
            continue
        result.notes += finding["remarks"]
        still_has_id = result.student_id and result.student_id == finding["anothers_id"]
        if still_has_id and "total" not in result.entered:
            result.faults.append(ANOTHERS_ID)
