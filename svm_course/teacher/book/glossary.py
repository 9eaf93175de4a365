"""Let a search for a Japanese term find the glossary, and the lesson that teaches it.

Sphinx takes a run of letters for one word, but Japanese puts no spaces between words.
So that 双対 finds 双対問題, each part of a term is handed to it as a word too.
"""

from html import escape
from itertools import combinations

from svm_course.teacher.markdown import rows_in


def terms_of(glossary: str) -> list[tuple[str, str]]:
    """Each Japanese term in the glossary, with its lesson's number."""
    rows = [row[-2:] for row in rows_in(glossary) if row[1:] and row[-1].isdigit()]
    return [(term, number) for terms, number in rows for term in terms.split("、")]


def parts_of(term: str) -> list[str]:
    """Every run of two or more of a term's characters."""
    cuts = combinations(range(len(term) + 1), 2)
    return [term[start:end] for start, end in cuts if end - start >= 2]


def search_words(terms: list[str]) -> str:
    """Markdown that shows nothing, but makes a search for these terms find its page."""
    words = sorted({part for term in terms for part in parts_of(term)})
    return f"\n\n<div hidden>{escape(' '.join(words))}</div>\n"
