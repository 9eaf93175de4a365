"""The files that Sphinx reads: settings, scripts, pages and pictures."""

import json
import mimetypes
import re
from base64 import b64decode
from copy import deepcopy
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nbformat import NotebookNode

from helpers.playground.presets import PRESETS
from svm_course.layout import GLOSSARY
from svm_course.teacher.book.cache import digest
from svm_course.teacher.book.front_page import front_page
from svm_course.teacher.book.glossary import search_words, terms_of
from svm_course.teacher.markdown import Span, formula_html, nothing, rewritten
from svm_course.teacher.units import Lesson, Unit, text_for_class
from svm_course.teacher.units.adapting import is_tagged, markdown_cell, with_live_links
from svm_course.teacher.units.pictures import attach_pictures, attachment_name
from svm_course.teacher.units.unit import is_speakers_note
from svm_widgets.playground.scripts import STYLE_SHEET, script_for

SETTINGS = Path(__file__).with_name("files")
EXTRA = "extra"  # a folder whose contents Sphinx copies beside the pages
# Where a bar is no symbol of mathematics, and `\vert` cannot replace it.
LITERAL_BAR = re.compile(r"\\begin|\\text\w*\{[^}]*\|")

Files = dict[str, bytes]  # by their paths, within the folder that Sphinx reads


def settings(unit: Unit) -> Files:
    paths = [*SETTINGS.glob("*.py"), *SETTINGS.glob("static/*")]
    files = {p.relative_to(SETTINGS).as_posix(): p.read_bytes() for p in paths}
    return files | {
        "title.txt": escape(unit.title).encode(),
        "static/playground.js": script_for("book", PRESETS).encode(),
        "static/playground.css": STYLE_SHEET.encode(),
    }


def detach_pictures(cell: dict[str, Any]) -> Files:
    """Point a cell at files in place of its attachments, and return those files."""
    files = {}

    def detached(picture: Span) -> str:
        if not (attached := attachment_name(picture)):
            return picture.source
        kind, content = next(iter(cell["attachments"][attached].items()))
        name = f"pictures/{digest(content)}{mimetypes.guess_extension(kind) or ''}"
        is_text = content.lstrip().startswith("<")  # as an SVG may be
        data = content.encode() if is_text else b64decode(content)
        # Sphinx copies a picture that Markdown shows, but never looks into HTML.
        files[f"{EXTRA}/{name}" if picture.tag else name] = data
        return picture.leading_to(name)

    cell["source"] = rewritten(cell["source"], picture=detached)
    cell.pop("attachments", None)
    return files


def for_myst(formula: Span) -> str:
    """Unlike Jupyter, MyST sees no formula in HTML, and parts a table at any bar."""
    if formula.is_in_html:
        return formula_html(formula)
    if formula.is_display or LITERAL_BAR.search(formula.source):
        return formula.source
    tex = formula.source.strip("$").replace(r"\|", r"\Vert ").replace("|", r"\vert ")
    return f"${tex}$"


def for_site(markdown: str, unit: Unit) -> str:
    """Markdown with no comments, whose links lead to pages in place of notebooks."""
    pages = {f"{lesson.name}.ipynb": lesson.name for lesson in unit.lessons}
    pages[GLOSSARY.name] = GLOSSARY.stem

    def link_or_words(link: Span) -> str:
        if link.path in pages:
            return link.leading_to(f"{quote(pages[link.path])}.html{link.anchor}")
        return link.unlinked() if link.path.endswith(".ipynb") else link.source

    return rewritten(markdown, link=link_or_words, formula=for_myst, comment=nothing)


def page_files(lesson: Lesson, page: NotebookNode, unit: Unit, hidden: str) -> Files:
    """A lesson's page, which ends with words for the search, and its pictures."""
    page = deepcopy(page)
    page.cells = [cell for cell in page.cells if not is_speakers_note(cell)]
    # The theme has its own Previous and Next.
    page.cells = [cell for cell in page.cells if not is_tagged(cell, "navigation")]
    files: Files = {}
    for cell in page.cells:
        if cell.cell_type == "markdown":
            files |= detach_pictures(cell)
            # Without the empty line, a rule on top would open settings.
            cell.source = f"\n{for_site(cell.source, unit)}"
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            tex = data.pop("text/latex", "")
            if words := data.get("text/markdown", tex):
                data["text/markdown"] = for_site(words, unit)  # TeX may have words too
    page.cells.append(markdown_cell("search-words", hidden))
    return files | {f"{lesson.name}.ipynb": json.dumps(page).encode()}


def text_files(name: str, path: Path, unit: Unit, hidden: str = "") -> Files:
    """The page of the reference or the glossary, and its pictures."""
    cell = {"source": with_live_links(text_for_class(path), unit)}
    attach_pictures(cell, path)
    pictures = detach_pictures(cell)
    return pictures | {name: (for_site(cell["source"], unit) + hidden).encode()}


def sources(unit: Unit, pages: dict[Lesson, NotebookNode], with_slides: bool) -> Files:
    terms = terms_of(text_for_class(unit.glossary))
    every_term = search_words([term for term, _ in terms])
    files = settings(unit)
    files["index.md"] = for_site(front_page(unit, pages, with_slides), unit).encode()
    files |= text_files("reference.md", unit.reference, unit)
    files |= text_files(GLOSSARY.name, unit.glossary, unit, every_term)
    for lesson, page in pages.items():
        taught = [term for term, number in terms if number == lesson.number]
        files |= page_files(lesson, page, unit, search_words(taught))
    for place, path in unit.files.items():
        files[f"{EXTRA}/{place}"] = path.read_bytes()
    return files
