"""Bring a folder's notebooks and data up to date, and overwrite no one's work.

Standard library only.
"""

import json
import os
import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from svm_course.copying.fingerprints import Version, digest, version_of
from svm_course.whole_files import write_whole

# A data file has no metadata, so its fingerprint is kept in this file of the folder.
RECORD = ".svm-course-fingerprints.json"
REPLACED = ".replaced"  # the folder for earlier versions

UPDATED = f"""\
The earlier versions of the next files are now in the hidden folder `{REPLACED}`.
Updated, since you had not changed them. If one is open, close it without saving:"""
REVISED = """\
These may hold your work, so they were not changed. The new version is beside each:"""


@dataclass(frozen=True)
class Source:
    """A file to be copied out."""

    name: str  # its path within the folder
    data: bytes
    version: Version


def revised_copies(path: Path) -> list[Path]:
    """The revised versions that are beside a file."""
    stem, suffix = re.escape(path.stem), re.escape(path.suffix)
    pattern = re.compile(rf"{stem}-revised(-\d+)?{suffix}")
    return sorted(x for x in path.parent.iterdir() if pattern.fullmatch(x.name))


def unused_revised_name(path: Path) -> Path:
    endings = ("" if number == 1 else f"-{number}" for number in count(1))
    names = (path.with_stem(f"{path.stem}-revised{ending}") for ending in endings)
    return next(name for name in names if not os.path.lexists(name))


class Folder:
    """Someone's own copy of the course."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.record: dict[str, str] = dict(json.loads((path / RECORD).read_bytes()))
        except (FileNotFoundError, ValueError, TypeError):
            self.record = {}  # then every data file counts as worked in

    def name_of(self, file: Path) -> str:
        return file.relative_to(self.path).as_posix()

    def version_at(self, file: Path) -> Version:
        try:
            data = file.read_bytes()
        except OSError:
            return Version("unreadable", None)
        if file.suffix == ".ipynb":
            return version_of(data)
        return Version(digest(data), self.record.get(self.name_of(file)))

    def note_origin(self, file: Path, source: Source) -> None:
        name = self.name_of(file)
        original = source.version.original
        if file.suffix != ".ipynb" and original and self.record.get(name) != original:
            self.record[name] = original
            write_whole(self.path / RECORD, json.dumps(self.record, indent=1).encode())

    def keep_earlier(self, file: Path) -> None:
        """A lesson that was answered before it was copied out looks untouched."""
        data = file.read_bytes()
        kept = self.path / REPLACED / f"{file.stem}-{digest(data)[:8]}{file.suffix}"
        kept.parent.mkdir(exist_ok=True)
        write_whole(kept, data)

    def place_for(self, source: Source) -> Path | None:
        """Where a file is to be written, or None if the folder has it already."""
        target = self.path / source.name
        if not os.path.lexists(target):
            return target
        for files in ([target], revised_copies(target)):
            versions = {file: self.version_at(file) for file in files}
            for file, version in versions.items():
                if version.present == source.version.present:
                    self.note_origin(file, source)  # a killed run may not have
                if version.has_all_of(source.version):
                    return None
            for file, version in versions.items():
                if version.is_untouched and source.version.is_untouched:
                    return file
        return unused_revised_name(target)


def update_files(sources: list[Source], path: Path) -> str:
    """Copy what the folder lacks, and say what was done."""
    folder = Folder(path)
    copied, updated, revised = [], [], []
    for source in sources:
        place = folder.place_for(source)
        if place is None:
            continue
        if place != path / source.name:
            revised.append(f"    {source.name}: see {place.name}")
        elif place.exists():
            updated.append(f"    {source.name}")
        else:
            copied.append(source.name)
        place.parent.mkdir(parents=True, exist_ok=True)
        if place.exists():
            folder.keep_earlier(place)
        write_whole(place, source.data)
        folder.note_origin(place, source)
    others = len(sources) - len(copied) - len(updated) - len(revised)
    lines = [f"Files copied: {len(copied)}. Already there, with no update: {others}."]
    if updated:
        lines += [UPDATED, *updated]
    if revised:
        lines += [REVISED, *revised]
    return "\n".join(lines)
