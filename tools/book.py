"""Build the lessons, with their stored outputs, into a site that needs no network or server."""

import shutil
import sys
import tempfile
from pathlib import Path

import nbformat
from sphinx.cmd.build import build_main

from tools.launcher import ROOT
from tools.refresh import lessons, strip_kernel_traces

SETTINGS = Path(__file__).with_name("book_files")


def write_page(lesson: Path, folder: Path) -> None:
    """Copy a lesson, with its collapsed cells folded and its notes about progress bars dropped."""
    notebook = nbformat.read(lesson, as_version=4)
    strip_kernel_traces(notebook)  # in case it was saved with live sliders
    for cell in notebook.cells:
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            cell.metadata["tags"] = ["hide-input"]
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if not is_progress_note(output)]
    nbformat.write(notebook, folder / lesson.name)


def is_progress_note(output: nbformat.NotebookNode) -> bool:
    return output.get("data", {}).get("text/plain", "").startswith("A progress bar")


def build(site: Path) -> int:
    """Write the site, and return Sphinx's exit status. A warning, such as a dead link, fails."""
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(shutil.copytree(SETTINGS, Path(scratch) / "source"))
        shutil.copy(ROOT / "docs" / "reference.md", source)
        for lesson in lessons():
            write_page(lesson, source)
        built = Path(scratch) / "site"
        status = build_main(["-q", "-W", "-d", f"{scratch}/cache", str(source), str(built)])
        if status == 0:
            shutil.copytree(built, site, dirs_exist_ok=True)
    return status


if __name__ == "__main__":
    site = ROOT / "build" / "book"
    if status := build(site):
        sys.exit(status)
    print(f"Open {site / 'index.html'}, or copy that whole folder to a USB stick.")
