"""Recognise the files that a class must not get as they are."""

import re
import zipfile
from pathlib import Path, PurePosixPath

# Patterns for the end of a path, in lower case.
NAMES = {
    "a notebook": ["*.ipynb"],
    "marks or feedback": [
        "entries.csv",
        "marks.csv",
        "upload/grades.csv",
        "feedback.zip",
        "*.feedback.txt",
        "answers/set*.html",
        "feedback/set*.html",
    ],
    "a rubric": ["set[0-9]_[0-9][a-z].md"],
}
# What such a file holds, whatever it has been renamed to.
CONTENTS = {
    "a notebook": rb'"nbformat_minor"\s*:\s*\d',
    "a unit": rb"(?im)^(?:\[\[question\]\]|(?:lessons|homework|decks) *= *\[)",
    "marks or feedback": rb"\A.*(?:automatic points|out_of.mark|SIS User ID)",
    "a file with a solution block": (
        rb"(?i)[#=] *BEGIN[ _-]*(?:SOLUTION|HIDDEN[ _-]*TEST|MARK(?:ING)?[ _-]*SCHEME)"
    ),
}
# A folder that holds one of these was written by a teacher's command.
SIGNS = {
    ".marking": "in a folder of marks",
    "built-files.txt": "in a built book, which can hold the speaker's notes",
}
TITLE = re.compile(rb"(?im)^\W*title *=")


def kind_by_name(name: str) -> str | None:
    path = PurePosixPath(name.lower())
    kinds = (kind for kind, patterns in NAMES.items() if any(map(path.match, patterns)))
    return next(kinds, None)


def kind_by_contents(path: Path) -> str | None:
    if zipfile.is_zipfile(path):
        return kind_of_archive(path)
    data = path.read_bytes()
    if path.suffix.lower() == ".toml" and TITLE.search(data):
        return "a unit"
    return next((kind for kind, x in CONTENTS.items() if re.search(x, data)), None)


def kind_of_archive(path: Path) -> str | None:
    try:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
    except zipfile.BadZipFile:
        return "a damaged zip"
    for name in names:
        if kind_by_name(name) or name.lower().endswith(".toml"):
            return f"a zip that holds {name}"
    return None


def why_private(path: Path, folder: Path) -> str | None:
    """What a file is, such as "a notebook", if it may not be sent from this folder."""
    real = path.resolve()  # a symbolic link sends what it points to
    folder = folder.resolve()
    if not real.is_relative_to(folder):
        return f"outside {folder}"
    for parent in real.relative_to(folder).parents[:-1]:
        for sign, kind in SIGNS.items():
            if (folder / parent / sign).exists():
                return kind
    return kind_by_name(real.as_posix()) or kind_by_contents(real)
