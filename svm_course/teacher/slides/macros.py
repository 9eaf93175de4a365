"""The macros that a lesson's formulas define, which its slides need too."""

import re
from collections.abc import Sequence

from svm_course.teacher.markdown import nothing, rewritten, spans_in
from svm_course.teacher.slides.markup import prose_html

DEFINING = (
    r"\\(?:(?:re)?new(?:command|environment)|def|let|DeclareMathOperator|require)"
)
# Once each pair of braces has become one "_".
DEFINITION = re.compile(rf"{DEFINING}\*?\s*(?:\\[a-zA-Z]+)?(?:\[.*?\]|#\d|_|\s)*")


def definitions_in(markdown: str) -> list[str]:
    """The formulas that define a macro, or a label to refer to."""
    formulas = [span.source for span in spans_in(markdown, "formula")]
    return [
        tex for tex in formulas if re.search(rf"({DEFINING}|\\label)(?![a-zA-Z])", tex)
    ]


def only_defines(markdown: str) -> bool:
    """Whether it has definitions, and shows nothing."""
    if not definitions_in(markdown) or rewritten(markdown, formula=nothing).strip():
        return False
    while (shorter := re.sub(r"\{[^{}]*\}", "_", markdown)) != markdown:
        markdown = shorter
    return not DEFINITION.sub("", markdown).strip("$ \n")


def unseen(definitions: Sequence[str]) -> str:
    """HTML that shows nothing, but defines these macros for all that follows it."""
    html = "".join(prose_html(tex, is_title=True) for tex in definitions)
    return f'<span class="macros">{html}</span>' if html else ""
