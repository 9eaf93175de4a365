"""Put the pictures that a notebook shows inside it, so that they travel with it."""

import base64
import mimetypes
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from svm_course.copying.fingerprints import digest
from svm_course.teacher.units.unit import UnitError

CODE = r"(?P<code>(?P<ticks>`+).+?(?P=ticks))"
# A link or picture in one of these is not shown, so it sends no file.
CODE_OR_COMMENT = (
    r"(?P<code>(?P<ticks>`+|~~~+).+?(?P=ticks)"
    r"|<!--.*?(?:-->|\Z)"
    r"|(?m:^\[[^\]\n]*\]:\ *(?:\#|<>)[^\n]*))"
)
PICTURE = re.compile(
    rf"""(?s){CODE_OR_COMMENT}
    | (?P<before>!\[[^\]]*\]\(|<img\b[^>]*?\bsrc=["'])
      <?(?P<address>[^"'<>)\n]+?)>?(?=\ +"|["')])""",
    re.VERBOSE,
)


def is_from_file(match: re.Match[str]) -> bool:
    return not (match["code"] or re.match(r"[a-z]{2,}:", match["address"]))


def pictures_in(markdown: str, folder: Path) -> list[Path]:
    """The files of the pictures that some Markdown in this folder shows."""
    matches = filter(is_from_file, PICTURE.finditer(markdown))
    return [folder / unquote(match["address"]) for match in matches]


def attach_pictures(cell: dict[str, Any], notebook: Path) -> None:
    """Turn each picture that a markdown cell takes from a file into an attachment."""

    def attached(match: re.Match[str]) -> str:
        if not is_from_file(match):
            return match[0]
        path = notebook.parent / unquote(match["address"])
        kind = mimetypes.guess_type(path.name)[0] or ""
        if not (path.is_file() and kind.startswith("image/")):
            fault = f"{path} is missing, or is no picture"
            raise UnitError(f"{notebook} shows {match['address']}, but {fault}.")
        attachments = cell.setdefault("attachments", {})
        data = path.read_bytes()
        # A corrected picture gets a new name, and so changes the fingerprint.
        name = f"picture-{digest(data)[:8]}{path.suffix}"
        attachments[name] = {kind: base64.b64encode(data).decode()}
        return f"{match['before']}attachment:{name}"

    cell["source"] = PICTURE.sub(attached, cell["source"])
