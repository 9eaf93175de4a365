"""marks.csv: a row for each student and set, made afresh by every run."""

from collections.abc import Iterable

from questions.handing_in import short

from svm_course.teacher.marking.problem_sets import ProblemSet
from svm_course.teacher.marking.results import Result
from svm_course.teacher.marking.tables import as_csv, as_number, as_text

REPORT = "marks.csv"
AUTOMATIC = "automatic points"


def part_headings(sets: Iterable[ProblemSet]) -> dict[str, str]:
    """The heading of every part of these sets."""
    return {
        part: f"{part} ({most}{' by hand' if part in each.written else ''})"
        for each in sets
        for part, most in each.points.items()
    }


def comment_on(result: Result) -> str:
    return " ".join(
        text if part == "total" else f"Part {short(part)}: {text}"
        for part, text in result.comments.items()
    )


def report(results: list[Result], separator: str) -> bytes:
    decimal = "," if separator == ";" else "."
    headings = part_headings({result.submission.problem_set for result in results})
    parts = sorted(headings)
    rows = [["student", "file", "ID", "set", *(headings[part] for part in parts)]]
    rows[0] += [AUTOMATIC, "total", "comment", "what happened"]
    for result in results:
        submission = result.submission
        automatic = sum(result.automatic.values()) if result.automatic else None
        marks = [*map(result.marks.get, parts), automatic, result.total]
        rows.append(
            [
                *map(as_text, [submission.student, submission.file, result.student_id]),
                str(submission.problem_set.number),
                *(as_number(mark, decimal) for mark in marks),
                as_text(comment_on(result)),
                as_text(" ".join(result.faults + result.notes) or "Marked."),
            ]
        )
    return as_csv(rows, separator)
