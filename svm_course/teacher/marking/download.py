"""The files in a folder or a zip, within limits of size. No zip is unpacked."""

import io
import os
import time
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from svm_course.teacher.marking import Refused
from svm_course.whole_files import DRAFT

MEGABYTE = 1_000_000
LARGEST_FILE = 50 * MEGABYTE  # and the most that a zip within a zip may hold
LARGEST_DOWNLOAD = 5000 * MEGABYTE
MOST_FILES = 20_000
TOO_LARGE = (
    f"it is over the limit of {LARGEST_FILE // MEGABYTE} MB. "
    "Ask for the notebook alone, with fewer or smaller pictures."
)
# What operating systems, archives and editors leave behind.
LITTER = ["__MACOSX", "__pycache__", ".ipynb_checkpoints", ".git", ".DS_Store"]
LITTER += ["._*", ".~lock.*", "~$*", "Thumbs.db", "desktop.ini", f"{DRAFT}*"]


class File(NamedTuple):
    name: str  # its path within the download
    time: float = 0  # when it was last changed
    data: bytes = b""
    fault: str = ""  # why it was not read


def is_litter(name: str) -> bool:
    steps = name.split("/")
    return any(fnmatchcase(step, pattern) for step in steps for pattern in LITTER)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def opened(source: Path | IO[bytes], most: int) -> ZipFile:
    """A zip that holds at most this many bytes. Raises `Refused`."""
    try:
        archive = ZipFile(source)
    except Exception:  # a damaged zip raises errors of many kinds
        raise Refused("it is a damaged zip. Delete it, and fetch it again.") from None
    members = files_in(archive)
    if len(members) > MOST_FILES or sum(each.file_size for each in members) > most:
        archive.close()
        limits = f"{MOST_FILES:,} files or {most // MEGABYTE:,} MB"
        raise Refused(f"it holds more than the limit of {limits}.")
    return archive


def files_in(archive: ZipFile) -> list[ZipInfo]:
    return [each for each in archive.infolist() if not each.is_dir()]


def unzipped(source: Path | IO[bytes], name: str, most: int) -> Iterator[File]:
    """The files of a zip that holds at most this many bytes."""
    try:
        archive = opened(source, most)
    except Refused as fault:
        yield File(name, fault=str(fault))
        return
    with archive:
        for member in files_in(archive):
            path = f"{name}/{member.filename[:500]}".replace("\\", "/")
            if is_litter(path):
                continue
            if member.file_size > LARGEST_FILE:
                yield File(path, fault=TOO_LARGE)
                continue
            try:
                if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise NotImplementedError  # the others unpack without a limit
                with archive.open(member) as file:
                    data = file.read(member.file_size)
            except Exception:
                yield File(path, fault="it is damaged, or locked by a password.")
                continue
            date = time.mktime((*member.date_time, 0, 0, -1))
            if is_zip(path) and most > LARGEST_FILE:
                files = unzipped(io.BytesIO(data), path, LARGEST_FILE)
                # The dates in a student's zip are from the student's clock.
                yield from (each._replace(time=date) for each in files)
            else:
                yield File(path, date, data)


def files_at(path: Path, name: str) -> Iterator[File]:
    """A file, or the files in it if it is a zip."""
    if not path.is_file():
        yield File(name, fault="it is a link or a device. Put the file itself here.")
    elif is_zip(name):
        yield from unzipped(path, name, LARGEST_DOWNLOAD)
    elif path.stat().st_size > LARGEST_FILE:
        yield File(name, fault=TOO_LARGE)
    else:
        yield File(name, path.stat().st_mtime, path.read_bytes())


def paths_in(folder: Path) -> dict[str, Path]:
    """All that is in a folder, at any depth, by name. A closed folder is an error."""

    def stop(error: OSError) -> None:
        raise error

    found = []
    for parent, subfolders, files in os.walk(folder, onerror=stop):
        links = [name for name in subfolders if Path(parent, name).is_symlink()]
        found += [Path(parent, name) for name in files + links]
    named = {path.relative_to(folder).as_posix(): path for path in sorted(found)}
    return {name: path for name, path in named.items() if not is_litter(name)}
