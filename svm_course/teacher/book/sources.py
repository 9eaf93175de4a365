"""The files that Sphinx reads: settings, scripts, pages and pictures."""

import json
import mimetypes
import re
from base64 import b64decode
from copy import deepcopy
from html import escape
from urllib.parse import unquote

from nbformat import NotebookNode

from svm_course.layout import GLOSSARY, PACKAGE
from svm_course.teacher.book.cache import digest
from svm_course.teacher.book.front_page import front_page
from svm_course.teacher.book.glossary import search_words, terms_of
from svm_course.teacher.book.pages import ATTACHMENT
from svm_course.teacher.book.panels import ink_of, pieces_attribute
from svm_course.teacher.units import Lesson, Unit, text_for_class
from svm_course.teacher.units.adapting import markdown_cell, with_live_links
from svm_course.teacher.units.unit import is_speakers_note
from svm_widgets.pictures import image_tag
from svm_widgets.playground.scripts import STYLE_SHEET, script_for

SETTINGS = PACKAGE / "book" / "files"
EXTRA = "extra"  # a folder whose contents Sphinx copies beside the pages
FIGURE = re.compile(r'(<img [^>]*src="data:image/png;base64,([\w+/=]+)")>')

Files = dict[str, bytes]  # by their paths, within the folder that Sphinx reads


def settings(unit: Unit) -> Files:
    paths = [*SETTINGS.glob("*.py"), *SETTINGS.glob("static/*")]
    files = {p.relative_to(SETTINGS).as_posix(): p.read_bytes() for p in paths}
    return files | {
        "title.txt": escape(unit.title).encode(),
        "static/playground.js": script_for("book").encode(),
        "static/playground.css": STYLE_SHEET.encode(),
    }


def detach_pictures(cell: NotebookNode) -> Files:
    """Point a cell at files in place of its attachments, and return those files."""
    files = {}

    def address(match: re.Match[str]) -> str:
        if not match["name"]:  # in code or in a comment
            return match[0]
        kind, content = next(iter(cell.attachments[unquote(match["name"])].items()))
        name = f"pictures/{digest(content)}{mimetypes.guess_extension(kind) or ''}"
        is_text = content.lstrip().startswith("<")  # as an SVG may be
        picture = content.encode() if is_text else b64decode(content)
        # Sphinx copies a picture that Markdown shows, but never looks into HTML.
        is_html = match["before"].startswith("<")
        files[f"{EXTRA}/{name}" if is_html else name] = picture
        return match["before"] + name

    cell.source = ATTACHMENT.sub(address, cell.source)
    cell.pop("attachments", None)
    return files


def with_pieces(figure: re.Match[str]) -> str:
    return f"{figure[1]} {pieces_attribute(ink_of(b64decode(figure[2])))}>"


def mark_pieces(data: dict[str, str]) -> None:
    """Say where a phone may cut the figure in an output, if it has one."""
    if "image/png" in data and "text/html" not in data:  # from pyplot
        png = b64decode(data["image/png"])
        data["text/html"] = image_tag(png, data.get("text/plain", ""))
    if "text/html" in data and "data-playground=" not in data["text/html"]:
        data["text/html"] = FIGURE.sub(with_pieces, data["text/html"])
        data.pop("image/png", None)


def page_files(name: str, page: NotebookNode, terms: list[str]) -> Files:
    """A lesson's page, which a search for `terms` will find, and its pictures."""
    page = deepcopy(page)
    page.cells = [cell for cell in page.cells if not is_speakers_note(cell)]
    files: Files = {}
    for cell in page.cells:
        if cell.cell_type == "markdown":
            files |= detach_pictures(cell)
            cell.source = f"\n{cell.source}"  # or a rule on top would open settings
        for output in cell.get("outputs", []):
            mark_pieces(output.get("data", {}))
    page.cells.append(markdown_cell("search-words", search_words(terms)))
    return files | {f"{name}.ipynb": json.dumps(page).encode()}


def sources(unit: Unit, pages: dict[Lesson, NotebookNode], with_slides: bool) -> Files:
    reference = with_live_links(text_for_class(unit.reference), unit)
    glossary = with_live_links(text_for_class(unit.glossary), unit)
    terms = terms_of(glossary)
    glossary += search_words([term for term, _ in terms])
    files = settings(unit)
    files["index.md"] = front_page(unit, pages, with_slides).encode()
    files["reference.md"] = reference.encode()
    files[GLOSSARY.name] = glossary.encode()
    for lesson, page in pages.items():
        taught = [term for term, number in terms if number == lesson.number]
        files |= page_files(lesson.name, page, taught)
    for place, path in unit.files.items():
        files[f"{EXTRA}/{place}"] = path.read_bytes()
    return files
