"""Re-execute lessons, and store them in the form in which they are committed."""

import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from tools.launcher import ROOT

NOTEBOOKS = ROOT / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def lessons() -> list[Path]:
    """The lessons in order. Copies, such as JupyterLab's `...-Copy1.ipynb`, are not lessons."""
    found = NOTEBOOKS.glob("[0-9][0-9]_*.ipynb")
    return sorted(path for path in found if path.stem[3:].isidentifier())


def execute(path: Path) -> NotebookNode:
    """The notebook at `path` after Run All in a new kernel. The file is left alone."""
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(
        notebook, timeout=120, record_timing=False, store_widget_state=False, coalesce_streams=True
    )
    return client.execute(cwd=str(path.parent))


def strip_kernel_traces(notebook: NotebookNode) -> None:
    """Drop what means nothing without the kernel that made it: widgets, and its version."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata["language_info"] = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)


def refresh(path: Path) -> None:
    """Replace the outputs of one lesson, unless a cell fails or the file is edited meanwhile."""
    before = path.read_bytes()
    notebook = execute(path)
    strip_kernel_traces(notebook)
    if path.read_bytes() != before:
        sys.exit(f"{path.name} was saved while it ran, so it is left as it is. Try again.")
    draft = path.with_suffix(".tmp")
    draft.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    draft.replace(path)


def main(names: list[str]) -> None:
    """Refresh the lessons whose names start with one of `names`, or all of them."""
    prefixes = tuple(Path(name).name for name in names) or ("",)
    for prefix in prefixes:
        if not any(path.name.startswith(prefix) for path in lessons()):
            sys.exit(f"No lesson's name starts with {prefix!r}. Give its number, such as 05.")
    for path in lessons():
        if path.name.startswith(prefixes):
            start = time.perf_counter()
            refresh(path)
            print(f"{path.name}: {time.perf_counter() - start:.1f} s", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
