"""Build the lessons, with their stored outputs, into a site that needs no network."""

import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from sphinx.cmd.build import build_main

from svm_course.layout import ROOT, lessons
from svm_course.refresh import strip_kernel_traces

SETTINGS = Path(__file__).with_name("book_files")


def is_progress_note(output: nbformat.NotebookNode) -> bool:
    """Whether an output is the text that stands in for a progress bar."""
    text = output.get("data", {}).get("text/plain", "")
    return text.startswith("A progress bar")


def write_page(lesson: Path, folder: Path) -> None:
    """Copy a lesson, with its collapsed cells folded and no progress bars."""
    notebook = nbformat.read(lesson, as_version=4)
    strip_kernel_traces(notebook)  # in case it was saved with live sliders
    for cell in notebook.cells:
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            cell.metadata["tags"] = ["hide-input"]
        if cell.cell_type == "code":
            cell.outputs = [out for out in cell.outputs if not is_progress_note(out)]
    nbformat.write(notebook, folder / lesson.name)


def write_source(folder: Path) -> None:
    """Make the folder that Sphinx reads: settings, reference and lessons."""
    shutil.copytree(SETTINGS, folder)
    shutil.copy(ROOT / "docs" / "reference.md", folder)
    for lesson in lessons():
        write_page(lesson, folder)


def build(site: Path) -> int:
    """Write the site, and return Sphinx's status. A warning (a dead link) fails."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch) / "source"
        built = Path(scratch) / "site"
        write_source(source)
        options = ["-q", "-W", "-d", f"{scratch}/cache"]
        status = build_main([*options, str(source), str(built)])
        if status == 0:
            shutil.copytree(built, site, dirs_exist_ok=True)
    return status


def main() -> int:
    """Build the book in `build/book`, and say how to open it."""
    site = ROOT / "build" / "book"
    status = build(site)
    if status == 0:
        print(f"Open {site / 'index.html'}, or copy that whole folder to a USB stick.")
    return status


if __name__ == "__main__":
    sys.exit(main())
