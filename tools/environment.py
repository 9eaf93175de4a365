"""The course's private Python environment: make it, fill it, and mend it if it is half made."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path


class SetupError(Exception):
    """A step of the installation failed; the message says what to do."""


class Environment:
    """A virtual environment inside `root`, one for each version of Python."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root / f".venv-course-{sys.version_info.major}.{sys.version_info.minor}"
        self.python = self.folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

    def prepare(self, extra: str | None = None) -> None:
        """Install whatever is missing. A stamp is written only once its step has finished."""
        # An environment has its own path written all through it, so a moved one is made anew.
        if not (self.python.exists() and self._stamped("home", str(self.root))):
            print(f"Making a private environment in {self.folder.name} ...", flush=True)
            self._step(
                [sys.executable, "-m", "venv", "--clear", str(self.folder)],
                "Python could not make an environment. Check that you may write to this folder; "
                "on Debian or Ubuntu, install the package python3-venv.",
            )
        self._install("lessons", ["-r", "requirements.txt"])
        self._stamp("home", str(self.root))
        if extra:
            self._install(extra, ["-e", f".[{extra}]"])

    def variables(self) -> dict[str, str]:
        """The environment variables for a program that runs in this environment."""
        path = os.pathsep.join([str(self.python.parent), os.environ.get("PATH", os.defpath)])
        # On matrices this small, BLAS threads spend far longer waiting than computing.
        return {"OPENBLAS_NUM_THREADS": "1", **os.environ, "PATH": path}

    def _install(self, name: str, arguments: list[str]) -> None:
        lists = [(self.root / file).read_bytes() for file in ("requirements.txt", "pyproject.toml")]
        fingerprint = hashlib.sha256(b"".join(lists)).hexdigest()
        if not self._stamped(name, fingerprint):
            print("Installing packages. The first time, this takes a few minutes ...", flush=True)
            self._step(
                [str(self.python), "-m", "pip", "install", "--quiet", *arguments],
                "The installation failed; pip's reason is above. Check the network connection "
                "and the free disk space, then run the same command again.",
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
