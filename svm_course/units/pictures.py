"""Put the pictures that a notebook shows inside it, so that they travel with it."""

import base64
import mimetypes
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from svm_course.units.unit import UnitError

CODE = r"(?P<code>(?P<ticks>`+).+?(?P=ticks))"
PICTURE = re.compile(
    rf"""(?s){CODE}
    | (?P<before>!\[[^\]]*\]\(|<img\b[^>]*?\bsrc=["'])
      <?(?P<address>[^"'<>)\n]+?)>?(?=\ +"|["')])""",
    re.VERBOSE,
)


def attach_pictures(cell: dict[str, Any], notebook: Path) -> None:
    """Turn each picture that a markdown cell takes from a file into an attachment."""

    def attached(match: re.Match[str]) -> str:
        if match["code"] or re.match(r"[a-z]{2,}:", match["address"]):
            return match[0]
        path = notebook.parent / unquote(match["address"])
        kind = mimetypes.guess_type(path.name)[0] or ""
        if not (path.is_file() and kind.startswith("image/")):
            fault = f"{path} is missing, or is no picture"
            raise UnitError(f"{notebook} shows {match['address']}, but {fault}.")
        attachments = cell.setdefault("attachments", {})
        name = f"picture-{len(attachments) + 1}{path.suffix}"
        attachments[name] = {kind: base64.b64encode(path.read_bytes()).decode()}
        return f"{match['before']}attachment:{name}"

    cell["source"] = PICTURE.sub(attached, cell["source"])
