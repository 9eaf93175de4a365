"""Put the pictures that a notebook shows inside it, so that they travel with it."""

import base64
import mimetypes
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from svm_course.copying.fingerprints import digest
from svm_course.teacher.markdown import Span, picture_html, rewritten, spans_in
from svm_course.teacher.units.unit import UnitError


def pictures_in(markdown: str, folder: Path) -> list[Path]:
    """The files of the pictures that some Markdown in this folder shows."""
    return [folder / each.path for each in spans_in(markdown, "picture") if each.path]


def attach_pictures(cell: dict[str, Any], notebook: Path) -> None:
    """Turn each picture that a markdown cell takes from a file into an attachment."""

    def attached(picture: Span) -> str:
        if not picture.path:
            return picture.source
        path = notebook.parent / picture.path
        kind = mimetypes.guess_type(path.name)[0] or ""
        if not (path.is_file() and kind.startswith("image/")):
            fault = f"{path} is missing, or is no picture"
            raise UnitError(f"{notebook} shows {picture.path}, but {fault}.")
        data = path.read_bytes()
        encoded = base64.b64encode(data).decode()
        if kind == "image/svg+xml":  # JupyterLab shows no attachment of this kind
            # Alone on its line, an <img> would turn the next lines into HTML.
            return (
                f"<span>{picture_html(picture, f'data:{kind};base64,{encoded}')}</span>"
            )
        # A corrected picture gets a new name, and so changes the fingerprint.
        name = f"picture-{digest(data)[:8]}{path.suffix}"
        cell.setdefault("attachments", {})[name] = {kind: encoded}
        return picture.leading_to(f"attachment:{name}")

    cell["source"] = rewritten(cell["source"], picture=attached)


def attachment_name(picture: Span) -> str:
    """The name of the attachment that a picture shows, if it shows one."""
    scheme, _, name = picture.address.partition(":")
    return unquote(name) if scheme == "attachment" else ""
