"""Put the pages, frames and scripts together, with Sphinx."""

import shutil
import subprocess
import sys
import tempfile
from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from helpers.playground.scripts import STYLE_SHEET, script_for
from svm_course.book.errors import BookError
from svm_course.book.glossary import search_words, terms_of
from svm_course.book.pages import page_of, slider_cells
from svm_course.book.plan import MOST_FRAMES
from svm_course.book.workers import draw_all
from svm_course.launching.folders import replacing
from svm_course.layout import PACKAGE, ROOT
from svm_course.units import Lesson, Unit
from svm_course.units.adapting import with_live_links

SETTINGS = PACKAGE / "book" / "files"


def write_settings(source: Path) -> None:
    """Start the folder that Sphinx reads, with its settings, styles and scripts."""
    shutil.copytree(SETTINGS, source)
    static = source / "static"
    (static / "playground.js").write_text(script_for("book"), encoding="utf-8")
    (static / "playground.css").write_text(STYLE_SHEET, encoding="utf-8")


def write_pages(source: Path, unit: Unit, pages: dict[Lesson, NotebookNode]) -> None:
    """Add the reference and the notebooks, each with its words from the glossary."""
    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    reference = with_live_links(reference, unit)
    glossary = terms_of(reference)
    reference += search_words([term for term, _ in glossary])
    (source / "reference.md").write_text(reference, encoding="utf-8")
    for lesson, page in deepcopy(pages).items():
        path = lesson.path
        taught = [term for term, number in glossary if path.name.startswith(number)]
        page.cells.append(new_markdown_cell(search_words(taught)))
        nbformat.write(page, source / path.name)
    names = "\n".join([*(lesson.name for lesson in pages), "reference"])
    front = with_live_links((SETTINGS / "index.md").read_text(encoding="utf-8"), unit)
    contents = f"```{{toctree}}\n:maxdepth: 1\n\n{names}\n```\n"
    (source / "index.md").write_text(f"{front}\n{contents}", encoding="utf-8")


def run_sphinx(source: Path, built: Path) -> None:
    """Write the pages. Even a warning, such as one of a dead link, is a failure."""
    cache = source.with_name("cache")
    command = [sys.executable, "-m", "sphinx", "-q", "-W", "-d", str(cache)]
    if subprocess.run([*command, source, built]).returncode != 0:
        raise BookError("Sphinx's messages above name the pages that need mending.")


def trim_mathjax(folder: Path) -> None:
    """Delete MathJax's other builds, which would take up a third of the book."""
    for script in folder.glob("*.js"):
        if script.name != "tex-chtml.js":
            script.unlink()


def put_in_place(built: Path, site: Path) -> None:
    """Replace an earlier book. Files that someone put beside its pages stay."""
    with replacing(site) as earlier:
        shutil.copytree(built, site)
        for path in earlier.glob("*"):
            is_ours = path.match("[0-9][0-9]_*.html")
            if not (is_ours or (site / path.name).exists()):
                copy = shutil.copytree if path.is_dir() else shutil.copy2
                copy(path, site / path.name)


def build(site: Path, unit: Unit, most_frames: int = MOST_FRAMES) -> None:
    """Write the book and its slides. If that fails, an earlier book is left as it was.

    Args:
        site: The folder to write to.
        most_frames: How many frames a figure may have. Its sliders' starts, ends and
            named values are drawn in any case.

    Raises:
        BookError: A lesson fails to run, or cannot be made into a page.
    """
    from svm_course.book.slides import named_stops, write_slides

    pages = {lesson: page_of(lesson, unit, {}) for lesson in unit.lessons}
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch) / "source"
        built = Path(scratch) / "site"
        write_slides(Path(scratch) / "trial", unit, pages)
        stops = {
            lesson.path: named_stops(unit, lesson)
            for lesson, page in pages.items()
            if slider_cells(page.cells)
        }
        films = draw_all(stops, built, most_frames)

        print("Writing the pages and the slides", flush=True)
        pages = {each: page_of(each, unit, films.get(each.path, {})) for each in pages}
        write_slides(built, unit, pages, notices=True)
        write_settings(source)
        write_pages(source, unit, pages)
        run_sphinx(source, built)
        trim_mathjax(built / "_static" / "mathjax")
        put_in_place(built, site)
