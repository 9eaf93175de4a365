"""Make a lesson easy for git to merge with a student's copy of an earlier version."""

from collections import Counter

from svm_course.copying.fingerprints import Notebook, digest


def with_steady_ids(notebook: Notebook) -> Notebook:
    """Name each cell after its text, and not after its position.

    Otherwise one new cell would rename all later ones. nbgitpuller would take only
    some of the new names, and leave two cells with the same.
    """
    seen: Counter[str] = Counter()
    for cell in notebook["cells"]:
        if not cell["id"].startswith("unit-"):
            name = digest(cell["source"].encode())[:8]
            seen[name] += 1
            cell["id"] = f"{name}-{seen[name]}"
    return notebook
