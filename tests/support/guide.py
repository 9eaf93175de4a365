"""Hold the teacher's guide to what the lessons show."""

import re

from svm_course.book.guide import GUIDE, Step, demonstration

__all__ = ["GUIDE", "Step", "demonstration", "is_quoted_from"]


def is_quoted_from(quotation, text):
    """Whether the text has these words, with no number at either end cut short."""
    whole = rf"(?<![\d.-]){re.escape(quotation)}(?!\.?\d|e[+-]\d)"
    return re.search(whole, text) is not None
