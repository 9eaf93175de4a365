"""Run Sphinx, which reads again only the pages that have changed.

It writes all of them, into an empty folder: each one shows the others' titles.
"""

import subprocess
import sys
from pathlib import Path

from svm_course.launching.folders import remove
from svm_course.teacher.book.destination import files_in
from svm_course.teacher.book.errors import BookError
from svm_course.teacher.book.sources import EXTRA, Files


def contents_of(folder: Path) -> Files:
    return {name: (folder / name).read_bytes() for name in files_in(folder)}


def update(folder: Path, old: Files, new: Files) -> None:
    """Change just the files that differ, since Sphinx goes by their times."""
    (folder / EXTRA).mkdir(parents=True, exist_ok=True)
    for name in old.keys() - new.keys():
        (folder / name).unlink()
    for name, content in new.items():
        if content != old.get(name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)


def run_sphinx(source: Path, html: Path) -> None:
    """Write the pages, and pass on any warning."""
    doctrees = source.with_name("doctrees")
    command = [sys.executable, "-B", "-X", "utf8", "-m", "sphinx", "-q", "-d", doctrees]
    run = subprocess.run(
        [*map(str, command), source, html], capture_output=True, encoding="utf-8"
    )
    print(run.stderr.replace(str(source), "book"), end="", file=sys.stderr)
    if run.returncode != 0:
        raise BookError("Sphinx's messages above say why.")


def trim_mathjax(folder: Path) -> None:
    """Delete MathJax's other builds, which would take up a third of the book."""
    for script in folder.glob("*.js"):
        if script.name != "tex-chtml.js":
            script.unlink()


def typeset(files: Files, workshop: Path) -> Path:
    """The folder of pages for these files. `workshop` is kept from build to build."""
    source = workshop / "source"
    html = workshop / "html"
    finished = workshop / "finished"
    if not finished.exists():
        remove(workshop)
    earlier = contents_of(source)
    if earlier != files:
        finished.unlink(missing_ok=True)
        update(source, earlier, files)
        remove(html)
        run_sphinx(source, html)
        trim_mathjax(html / "_static" / "mathjax")
        finished.touch()
    return html
