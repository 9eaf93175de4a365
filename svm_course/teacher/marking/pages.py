"""The offline pages: all the answers to a written question, and each one's feedback."""

import json
import re
from collections.abc import Callable
from html import escape
from pathlib import Path

from questions.handing_in import short

from svm_course.teacher.marking.entries import ENTRIES
from svm_course.teacher.marking.markup import as_typed, rendered
from svm_course.teacher.marking.rendering import rendered_in_time
from svm_course.teacher.marking.results import Result
from svm_course.teacher.marking.submission import digest
from svm_course.teacher.marking.tables import as_number
from svm_course.teacher.marking.written import as_markdown

STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
NOT_FOUND = "No writing was found in or beside its cell."


def page(title: str, body: str) -> bytes:
    return f"""<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>{STYLE}</style>
{body}
</html>
""".encode(errors="replace")


def answer(result: Result, part: str, show: Callable[[str], str]) -> str:
    text = result.submission.shown.get(part)
    shown = show(text) if text else f"<p><mark>{NOT_FOUND}</mark></p>"
    return f'<div class="answer">{shown}</div>'


def answer_to_mark(result: Result, part: str) -> str:
    submission = result.submission
    given = as_number(result.marks.get(part))
    state = f"You gave {given}." if given else "<b>Not marked yet.</b>"
    about = " ".join([f"{submission.file}.", *result.notes])
    return f"""<section>
<h2>Row {result.rows[part]} · {escape(submission.student)}</h2>
<p>{state} <small>{escape(about)}</small></p>
{answer(result, part, rendered_in_time)}
<details><summary>As typed</summary>{as_typed(submission.shown[part])}</details>
</section>"""


def answers_page(part: str, results: list[Result]) -> bytes:
    problem_set = results[0].submission.problem_set
    place = [cell.labels[0] for cell in problem_set.cells].index(part)
    in_order = sorted(results, key=lambda result: result.rows[part])
    title = f"Homework {problem_set.number}, part {short(part)}"
    body = f"""<aside>
<h2>Rubric, out of {problem_set.points[part]}</h2>
{rendered(problem_set.written[part])}
</aside>
<main>
<h1>{title}</h1>
{rendered(as_markdown(problem_set.cells[place - 1]))}
<p>Type each mark, and any comment, in its row of <code>{ENTRIES}</code>.</p>
{"".join(answer_to_mark(result, part) for result in in_order)}
</main>"""
    return page(title, body)


def feedback(result: Result, show: Callable[[str], str]) -> str:
    """The student's marks, with `show` to turn answers and comments into HTML."""
    problem_set = result.submission.problem_set

    def comment(part: str) -> str:
        text = result.comments.get(part)
        return f'<div class="comment">{show(text)}</div>' if text else ""

    score = f"{as_number(result.total)} of {problem_set.most}"
    lines = [f"<h1>Homework {problem_set.number}: {score}</h1>"]
    lines.append(f"<p>ID: {escape(result.student_id or 'none')}</p>")
    if other_ids := ", ".join(result.submission.other_ids):
        judged_on = escape(result.submission.student_id)
        lines.append(
            f"<p>Your notebook also has the ID {escape(other_ids)}. "
            f"Every answer was judged on the data of {judged_on}.</p>"
        )
    if "total" in result.entered:
        lines.append("<p>Your teacher set this total.</p>")
    lines.append(comment("total"))
    for part, most in problem_set.points.items():
        given = as_number(result.marks.get(part))
        score = f"{given} of {most}" if given else "no mark"
        lines.append(f"<section><h2>{short(part)}: {score}</h2>")
        if part in result.submission.written:
            lines.append(answer(result, part, show))
        if part in result.automatic:
            if result.marks[part] != result.automatic[part]:
                lines.append("<p>Your teacher gave this mark. The check had said:</p>")
            lines.append(f"<p>{escape(' '.join(result.remarks[part].split()))}</p>")
        lines.append(f"{comment(part)}</section>")
    return "\n".join(filter(None, lines))


def feedback_page(result: Result) -> bytes:
    title = f"Feedback on homework {result.submission.problem_set.number}"
    return page(title, feedback(result, rendered_in_time))


def feedback_notebook(result: Result) -> bytes:
    """For Canvas, which gives feedback the name of the student's notebook."""
    source = feedback(result, as_typed)
    cell = {"cell_type": "markdown", "metadata": {}, "source": source}
    notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook).encode()


def feedback_name(result: Result) -> str:
    """A name that says whose it is, and that no other row has."""
    submission = result.submission
    name = submission.sender.name if submission.sender else Path(submission.file).stem
    whose = f"{result.student_id} {name}"
    stem = re.sub(r"[^\w-]+", "_", whose)[:50]
    ending = digest(f"{submission.student}\n{submission.file}")[1:9]
    return f"set{submission.problem_set.number}-{stem}-{ending}.html"


def pages(results: list[Result]) -> dict[str, bytes]:
    """Every page, by its path. Feedback waits for a sound total."""
    made = {}
    for part in sorted({part for each in results for part in each.submission.written}):
        answered = [each for each in results if part in each.submission.written]
        made[f"answers/{part}.html"] = answers_page(part, answered)
    for result in results:
        if result.total is not None:
            made[f"feedback/{feedback_name(result)}"] = feedback_page(result)
    return made
