"""Find the folder in which a zip is marked, and keep a copy of the zip there."""

import filecmp
import os
import re
import shutil
from itertools import chain, count
from pathlib import Path

from svm_course.teacher.marking import Refused
from svm_course.teacher.marking.download import (
    LARGEST_DOWNLOAD,
    is_zip,
    opened,
    paths_in,
)
from svm_course.teacher.marking.memory import OWN_FOLDER
from svm_course.whole_files import writing_whole

ENDING = "-marked"
COPY_NUMBER = re.compile(r" ?\([0-9]+\)$")  # a browser adds it to a name that is taken


def folder_for(download: Path) -> Path:
    """The folder to mark. A zip has one beside it, unless it lies in one."""
    if download.is_dir():
        return download
    if (download.parent / OWN_FOLDER).is_dir():
        return download.parent
    own = download.with_name(download.stem + ENDING)
    first = download.with_name(COPY_NUMBER.sub("", download.stem) + ENDING)
    return first if first.is_dir() and not own.is_dir() else own


def on_new_folder(folder: Path) -> str:
    """What to tell a teacher, who may have meant to go on in an earlier folder."""
    said = f"This download begins a new folder, {folder}."
    earlier = sorted(set(folder.parent.glob(f"*{ENDING}")) - {folder})
    if not earlier:
        return said
    names = ", ".join(each.name for each in earlier)
    return (
        f"{said} It has none of the marks in {names}. To add the download to "
        "one of those, move the zip into that folder and mark it there."
    )


def require_readable(download: Path) -> None:
    try:
        opened(download, LARGEST_DOWNLOAD).close()
    except Refused as fault:
        raise Refused(f"{download} was not marked: {fault}") from None


def kept_copy(download: Path, folder: Path) -> Path:
    """The folder's copy of a zip. A new copy takes a name that is free."""
    if download.parent == folder:
        return download
    for name, path in paths_in(folder).items():
        if is_zip(name) and path.is_file() and filecmp.cmp(download, path, False):
            return path
    numbered = (f"{download.stem} ({number}).zip" for number in count(2))
    paths = (folder / name for name in chain([download.name], numbered))
    copy = next(path for path in paths if not os.path.lexists(path))
    with download.open("rb") as source, writing_whole(copy) as target:
        shutil.copyfileobj(source, target)
    return copy
