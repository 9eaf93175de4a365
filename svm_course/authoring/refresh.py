"""Re-execute lessons, and store them in the form in which they are committed."""

import re
import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_output

from svm_course.layout import notebooks
from svm_course.teacher.book.pages import strip_kernel_metadata
from svm_course.teacher.units import map_of, read_unit
from svm_widgets.live import without_widgets

MINUTES = re.compile(r"(?<=[Aa]llow )\d+(?= minutes)")
NOT_CHECKED = "Nothing has been checked yet. Run the lesson to check your set-up.\n"


def execute(path: Path) -> NotebookNode:
    """The notebook at `path` after Run All in a new kernel. The file is left alone."""
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(
        notebook,
        timeout=120,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    return client.execute(cwd=str(path.parent))


def strip_kernel_traces(notebook: NotebookNode) -> None:
    """Drop what holds only for one run: widgets, styles, version and set-up check."""
    strip_kernel_metadata(notebook)
    for cell in notebook.cells:
        if "setup-check" in cell.metadata.get("tags", []):
            cell.outputs = [new_output("stream", name="stdout", text=NOT_CHECKED)]
        if cell.cell_type == "code":
            cell.outputs = without_widgets(cell.outputs)


def write_in_contents(notebook: NotebookNode, path: Path) -> None:
    """Give a lesson its minutes, and lesson 00 its map, from contents.toml."""
    unit = read_unit()
    for lesson in (x for x in unit.lessons if x.path == path and x.minutes):
        first = notebook.cells[0]
        first.source = MINUTES.sub(str(lesson.minutes), first.source, count=1)
    for cell in (cell for cell in notebook.cells if cell.id == "map"):
        tables = [f"**{title}**\n\n{table}" for title, table in map_of(unit)[1:]]
        cell.source = "\n\n".join(["## The map", *tables])


def refresh(path: Path) -> None:
    """Replace a lesson's outputs, unless a cell fails or it is edited meanwhile."""
    before = path.read_bytes()
    notebook = execute(path)
    strip_kernel_traces(notebook)
    write_in_contents(notebook, path)
    if path.read_bytes() != before:
        sys.exit(f"{path.name} was saved while it ran, so it is left alone. Try again.")
    draft = path.with_suffix(".tmp")
    draft.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    draft.replace(path)


def named(names: list[str]) -> list[Path]:
    """The lessons whose file names start with one of `names`."""
    chosen = set()
    for name in names:
        prefix = Path(name).name
        matches = [path for path in notebooks() if path.name.startswith(prefix)]
        if not matches:
            sys.exit(
                f"No lesson's name starts with {prefix!r}. Give its number, such as "
                "05. A new lesson must first be listed in notebooks/contents.toml."
            )
        chosen.update(matches)
    return sorted(chosen)


def main(names: list[str]) -> None:
    """Refresh the lessons that are named, or all of them."""
    paths = named(names) if names else notebooks()
    for path in paths:
        start = time.perf_counter()
        refresh(path)
        seconds = time.perf_counter() - start
        print(f"{path.name}: {seconds:.1f} s", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
