"""Put the pages, frames and scripts together, with Sphinx."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat
from nbformat.v4 import new_markdown_cell

from helpers.playground.scripts import STYLE_SHEET, script_for
from svm_course.book.errors import BookError
from svm_course.book.frames import FRAMES
from svm_course.book.glossary import search_words, terms_of
from svm_course.book.pages import page_of, slider_cells
from svm_course.book.plan import MOST_FRAMES
from svm_course.book.workers import draw_all
from svm_course.layout import NOTEBOOKS, PACKAGE, ROOT, notebooks

SETTINGS = PACKAGE / "book_files"


def has_sliders(path: Path) -> bool:
    """Whether a notebook must be run for the book."""
    try:
        cells = nbformat.read(path, as_version=4).cells
    except ValueError as error:
        raise BookError(f"{path.name} cannot be read: {error}") from error
    return bool(slider_cells(cells))


def write_settings(source: Path) -> None:
    """Start the folder that Sphinx reads, with its settings, styles and scripts."""
    shutil.copytree(SETTINGS, source)
    static = source / "static"
    (static / "playground.js").write_text(script_for("book"), encoding="utf-8")
    (static / "playground.css").write_text(STYLE_SHEET, encoding="utf-8")


def write_pages(source: Path, paths: list[Path], films: dict[Path, dict]) -> None:
    """Add the reference and the notebooks, each with its words from the glossary."""
    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    glossary = terms_of(reference)
    reference += search_words([term for term, _ in glossary])
    (source / "reference.md").write_text(reference, encoding="utf-8")
    for path in paths:
        page = page_of(path, films.get(path, {}))
        taught = [term for term, number in glossary if path.name.startswith(number)]
        page.cells.append(new_markdown_cell(search_words(taught)))
        nbformat.write(page, source / path.name)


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


def build(site: Path, most_frames: int = MOST_FRAMES, folder: Path = NOTEBOOKS) -> None:
    """Write the book. If that fails, an earlier book at `site` is left as it was.

    Args:
        site: The folder to write to.
        most_frames: How many frames a figure may have. Its sliders' starts, ends and
            named values are drawn in any case.
        folder: Where the notebooks are.

    Raises:
        BookError: A lesson fails to run, or cannot be made into a page.
    """
    paths = notebooks(folder.resolve())
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch) / "source"
        built = Path(scratch) / "site"
        films = draw_all(list(filter(has_sliders, paths)), built, most_frames)

        print("Writing the pages", flush=True)
        write_settings(source)
        write_pages(source, paths, films)
        run_sphinx(source, built)
        trim_mathjax(built / "_static" / "mathjax")

        if (site / FRAMES).exists():
            shutil.rmtree(site / FRAMES)
        shutil.copytree(built, site, dirs_exist_ok=True)
