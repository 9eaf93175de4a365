"""Keep a teacher's comments in Markdown, which no page shows, from the class."""

import re

from svm_course.teacher.units.pictures import CODE_OR_COMMENT

IS_KEPT = re.compile(r"[`~]|<!-- *name:[^\n>]*-->")  # code, and a name for the slides


def without_comments(markdown: str) -> str:
    def kept(match: re.Match[str]) -> str:
        return match[0] if IS_KEPT.match(match[0]) else ""

    return re.sub(f"(?s){CODE_OR_COMMENT}", kept, markdown)
