"""Which packages an environment holds, and whether any has lost files.

pip believes a package to be whole as long as its folder `NAME-VERSION.dist-info` is
there. That folder's RECORD lists its files. Standard library only.
"""

import csv
import os
from collections import defaultdict
from pathlib import Path


def holds(folder: Path, names: set[str]) -> bool:
    """Whether a folder holds all these files."""
    # One listing is much quicker than asking after each file. But macOS and Windows
    # may list a file under other capitals.
    unlisted = names.difference(os.listdir(folder))
    return all((folder / name).exists() for name in unlisted)


def records_in(site_packages: Path) -> list[Path]:
    """Each package's RECORD. A package that pip was removing begins with ~."""
    return [info / "RECORD" for info in site_packages.glob("[!~]*-*.dist-info")]


def names_in(site_packages: Path) -> list[str]:
    folders = [record.parent.name for record in records_in(site_packages)]
    return sorted(folder.partition("-")[0].lower() for folder in folders)


def is_whole(site_packages: Path) -> bool:
    """Whether there is a pip, and every file of every package is still there."""
    by_folder = defaultdict(set)
    try:
        for record in records_in(site_packages):
            rows = csv.reader(record.read_text(encoding="utf-8").splitlines())
            for row in filter(None, rows):
                folder, _, name = row[0].rpartition("/")
                if not name.endswith(".pyc"):
                    by_folder[folder].add(name)
        return "pip" in names_in(site_packages) and all(
            holds(site_packages / folder, names) for folder, names in by_folder.items()
        )
    except (OSError, ValueError):  # a folder has gone, or a RECORD is spoiled
        return False
