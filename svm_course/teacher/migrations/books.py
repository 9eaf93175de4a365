"""What earlier versions left in a built book, and in a saved lesson."""

from pathlib import Path

from nbformat import NotebookNode

from svm_course.teacher.book.destination import MANIFEST, files_in

BUILT_FOLDERS = ("frames/", "slides/", "_")
BUILT_ENDINGS = (".html", ".js", ".inv", ".buildinfo", ".sha256")
BAR_NOTE = "A progress bar appears here while the cell runs."


def add_manifest(book: Path) -> None:
    """List the built files of a book that has no such list."""
    if not book.is_dir() or (book / MANIFEST).exists():
        return
    names = files_in(book)
    built = [
        x for x in names if x.startswith(BUILT_FOLDERS) or x.endswith(BUILT_ENDINGS)
    ]
    (book / MANIFEST).write_text("\n".join(built), encoding="utf-8")


def drop_bar_notes(page: NotebookNode) -> None:
    """Remove the words that a finished progress bar once left behind."""
    for cell in page.cells:
        for output in list(cell.get("outputs", [])):
            if output.get("data", {}).get("text/plain") == BAR_NOTE:
                cell.outputs.remove(output)
