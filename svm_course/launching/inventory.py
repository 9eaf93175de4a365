"""Which packages an environment holds, and which have lost files.

pip believes a package to be whole as long as its folder `NAME-VERSION.dist-info` is
there. That folder's RECORD lists its files. Standard library only.
"""

import csv
import os
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path


def holds(folder: Path, names: set[str]) -> bool:
    """Whether a folder holds all these files."""
    # One listing is much quicker than asking after each file. But macOS and Windows
    # may list a file under other capitals.
    unlisted = names.difference(os.listdir(folder))
    return all((folder / name).exists() for name in unlisted)


@dataclass(frozen=True)
class Package:
    """An installed package, known by its folder `NAME-VERSION.dist-info`."""

    info: Path

    @property
    def name(self) -> str:
        return self.info.stem.partition("-")[0].lower()

    @property
    def requirement(self) -> str:
        """How to ask pip for this very version."""
        return self.info.stem.replace("-", "==", 1)

    def is_from_index(self) -> bool:
        """Whether pip can fetch it by name. The course itself came from a folder."""
        return not (self.info / "direct_url.json").exists()

    def files(self) -> list[str]:
        """The paths that pip wrote, from site-packages and with forward slashes."""
        with open(self.info / "RECORD", encoding="utf-8", newline="") as record:
            paths = [row[0] for row in csv.reader(record) if row]
        return [path for path in paths if not path.endswith(".pyc")]

    def is_whole(self) -> bool:
        """Whether every file is still there."""
        by_folder = defaultdict(set)
        try:
            for path in self.files():
                folder, _, name = path.rpartition("/")
                by_folder[folder].add(name)
            return bool(by_folder) and all(
                holds(self.info.parent / folder, names)
                for folder, names in by_folder.items()
            )
        except (OSError, ValueError):  # a folder has gone, or the RECORD is spoiled
            return False

    def has_programs(self) -> bool:
        """Whether it has any, such as `jupyter`. Each holds the path of its Python."""
        return any("../bin/" in path or "../Scripts/" in path for path in self.files())


def packages_in(site_packages: Path) -> list[Package]:
    """The packages in a folder. One that pip was removing begins with ~."""
    return [Package(info) for info in sorted(site_packages.glob("[!~]*-*.dist-info"))]
