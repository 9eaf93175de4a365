"""The course's private Python environment: make it, fill it, mend it if half made."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

PACKAGE_LISTS = ["requirements.txt", "pyproject.toml"]


class SetupError(Exception):
    """A step of the installation failed; the message says what to do."""


class Environment:
    """A virtual environment inside `root`, one for each version of Python.

    Each step leaves a stamp, a small file, once it has finished. A step whose stamp
    is missing or out of date is done again.
    """

    def __init__(self, root: Path) -> None:
        version = f"{sys.version_info.major}.{sys.version_info.minor}"
        program = "Scripts/python.exe" if os.name == "nt" else "bin/python"
        self.root = root
        self.folder = root / f".venv-course-{version}"
        self.python = self.folder / program

    def prepare(self, extra: str | None = None) -> None:
        """Install whatever is missing for the lessons, and for one extra."""
        # An environment has its own path written all through it, so it cannot move.
        is_at_home = self._stamped("home", str(self.root))
        if not (self.python.exists() and is_at_home):
            self._make()
        self._install("lessons", ["-r", "requirements.txt"])
        self._stamp("home", str(self.root))
        if extra:
            self._install(extra, ["-e", f".[{extra}]"])

    def _make(self) -> None:
        """Make an empty environment, in place of any that is there."""
        print(f"Making a private environment in {self.folder.name} ...", flush=True)
        self._step(
            [sys.executable, "-m", "venv", "--clear", str(self.folder)],
            advice="Python could not make an environment. Check that you may write to "
            "this folder; on Debian or Ubuntu, install the package python3-venv.",
        )

    def _install(self, name: str, arguments: list[str]) -> None:
        """Run pip, unless it has done this step since the package lists changed."""
        lists = [(self.root / file).read_bytes() for file in PACKAGE_LISTS]
        fingerprint = hashlib.sha256(b"".join(lists)).hexdigest()
        if self._stamped(name, fingerprint):
            return
        notice = "Installing packages. The first time, this takes a few minutes ..."
        print(notice, flush=True)
        self._step(
            [str(self.python), "-m", "pip", "install", "--quiet", *arguments],
            advice="The installation failed; pip's reason is above. Check the network "
            "connection and the free disk space, then run the same command again.",
        )
        self._stamp(name, fingerprint)

    def _step(self, command: list[str], advice: str) -> None:
        if subprocess.call(command, cwd=self.root) != 0:
            raise SetupError(advice)

    def _stamp(self, name: str, text: str) -> None:
        (self.folder / f"{name}.stamp").write_bytes(os.fsencode(text))

    def _stamped(self, name: str, text: str) -> bool:
        stamp = self.folder / f"{name}.stamp"
        return stamp.exists() and stamp.read_bytes() == os.fsencode(text)
