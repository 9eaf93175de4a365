"""Tell whether a file has been worked in since it was copied out.

A notebook carries the fingerprint of its cells' text in its own metadata. Outputs and
cell ids are no part of it, since they change when nobody has typed anything.
Standard library only.
"""

import json
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

KEY = "svm_course"  # in a notebook's metadata

Notebook = dict[str, Any]


@dataclass(frozen=True)
class Version:
    """A file's fingerprint now, and the one that it was copied out with, if known."""

    present: str
    original: str | None

    @property
    def is_untouched(self) -> bool:
        return self.present == self.original

    def has_all_of(self, other: "Version") -> bool:
        """Whether `other` would bring nothing new to someone who has this file."""
        has_same_origin = self.original is not None and self.original == other.original
        return has_same_origin or self.present == other.present


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


def fingerprint(notebook: Notebook) -> str:
    texts = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
    # Shift+Enter in the last cell adds an empty one.
    filled = [(kind, text) for kind, text in texts if text.strip()]
    return digest(json.dumps(filled).encode())


def version_of(data: bytes) -> Version:
    """The version of a notebook's file. One that is damaged counts as worked in."""
    try:
        notebook = json.loads(data)
        original = notebook["metadata"].get(KEY, {}).get("fingerprint")
        return Version(fingerprint(notebook), original)
    except (ValueError, LookupError, TypeError, AttributeError):
        return Version(digest(data), None)


def stamped_file(notebook: Notebook) -> bytes:
    """A notebook with its fingerprint, laid out as Jupyter saves one.

    So when a student saves it, git finds no changes but theirs.
    """
    cells = [
        cell | {"source": "".join(cell["source"]).splitlines(keepends=True)}
        for cell in notebook["cells"]
    ]
    stamp = {KEY: {"fingerprint": fingerprint(notebook)}}
    metadata = notebook.get("metadata", {}) | stamp
    stamped = notebook | {"cells": cells, "metadata": metadata}
    text = json.dumps(stamped, indent=1, ensure_ascii=False, sort_keys=True)
    return f"{text}\n".encode()
