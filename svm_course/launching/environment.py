"""The course's private Python environment: make it, fill it, and mend it."""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from svm_course.launching.computer import long_path_advice, place_for_environments
from svm_course.launching.inventory import Package, packages_in

PACKAGE_LISTS = ["requirements.txt", "pyproject.toml"]
VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"
# Compiled packages suit one build of Python: for Intel's processors, say.
BUILD = sysconfig.get_config_var("EXT_SUFFIX") + sysconfig.get_platform().split("-")[-1]
IS_SOUND = f"""\
import sys
assert sys.version.startswith("{VERSION}.")
assert sys.prefix != sys.base_prefix
"""

CANNOT_WRITE = """\
Python could not set up an environment in {folder}.
Check that you may write there, and that the disk is not full.
On Debian or Ubuntu, install the package python3-venv."""
PIP_FAILED = """\
The installation failed; pip's reason is above. If it could not connect, or found no
versions of a package, check the network. If it ran out of space, free 1 GB.
Then run the same command again."""
CARRYING_ON = """\
pip failed, for the reason above, so the course starts with the packages that it has.
The next start will try again. If a lesson fails, start again with a network."""


class SetupError(Exception):
    """A step of the installation failed; the message says what to do."""


def stamp_in(folder: Path, name: str) -> str | None:
    """What a stamp says, or None if its step has never finished."""
    path = folder / f"{name}.stamp"
    return os.fsdecode(path.read_bytes()) if path.exists() else None


def folder_for(root: Path) -> Path:
    """Where the environment of the course at `root` is, or is to be made."""
    inside = root / f".venv-course-{VERSION}"
    place = place_for_environments()
    was_made_inside = stamp_in(inside, "home") == str(root)
    if place is None or was_made_inside:
        return inside
    return place / f"python-{VERSION}"


class Environment:
    """A virtual environment for the course at `root`, one for each version of Python.

    Each step leaves a stamp, a small file, once it has finished. A step whose stamp
    is missing or out of date is done again. Mending writes over what is damaged and
    removes no package, so a failed download leaves things no worse than they were.
    """

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = folder_for(root)
        program = "Scripts/python.exe" if os.name == "nt" else "bin/python"
        self.python = self.folder / program
        paths = sysconfig.get_paths("venv", vars={"base": self.folder})
        self.site_packages = Path(paths["purelib"])

    def prepare(self, extra: str | None = None) -> None:
        """Install or mend whatever the lessons need, and one extra."""
        steps = {"lessons": ["-r", "requirements.txt"]}
        if extra:
            steps[extra] = ["-e", f".[{extra}]"]
        try:
            self._make_if_needed()
            self._link_to_course()
            if self._mend() and all(self._install(*step) for step in steps.items()):
                return
        except OSError as error:
            advice = CANNOT_WRITE.format(folder=self.folder)
            raise SetupError(f"{error}\n{advice}") from error
        has_worked = all(self._stamp(name) for name in steps)
        if not has_worked:
            raise SetupError(PIP_FAILED)
        print(CARRYING_ON, file=sys.stderr, flush=True)

    def _make_if_needed(self) -> None:
        """See that there is a Python and a pip. This needs no network."""
        is_new = self._stamp("lessons") is None
        if is_new and (advice := long_path_advice(self.root, self.folder)):
            raise SetupError(advice)
        if not self._python_runs():
            if self._stamp("build") not in (None, BUILD):
                shutil.rmtree(self.folder)  # its packages could never be imported
            # venv would keep a link to a Python that has gone.
            for program in self.python.parent.glob("python*"):
                program.unlink()
            self._make()
            self._write_stamp("build", BUILD)
        elif self._has_moved() or not self._pip_is_whole():
            self._make()

    def _python_runs(self) -> bool:
        command = [str(self.python), "-I", "-c", IS_SOUND]
        try:
            return subprocess.run(command, capture_output=True).returncode == 0
        except OSError:
            return False

    def _pip_is_whole(self) -> bool:
        pips = [package for package in self._packages() if package.name == "pip"]
        return bool(pips) and all(package.is_whole() for package in pips)

    def _make(self) -> None:
        """Give the folder this Python and a new pip. Its other packages stay."""
        print(f"Setting up a private environment in {self.folder} ...", flush=True)
        for pattern in ("pip", "pip-*.dist-info"):
            for folder in self.site_packages.glob(pattern):
                shutil.rmtree(folder)
        if subprocess.call([sys.executable, "-m", "venv", str(self.folder)]) != 0:
            raise SetupError(CANNOT_WRITE.format(folder=self.folder))

    def _link_to_course(self) -> None:
        """Let an editor's kernel import the copy of the course that was last started.

        pip's own link may be lost, or lead to another copy or to where this one was.
        """
        link = self.site_packages / "svm-course-folder.pth"
        line = f"import sys; sys.path.append({ascii(str(self.root))})\n".encode()
        if not (link.exists() and link.read_bytes() == line):
            link.write_bytes(line)

    def _has_moved(self) -> bool:
        return self._stamp("home") not in (None, str(self.folder.parent))

    def _mend(self) -> bool:
        """Fetch again each package that is damaged. Returns whether all went well."""
        has_moved = self._has_moved()
        damaged = [
            package.requirement
            for package in self._packages()
            if package.is_from_index() and package.name != "pip"  # venv renews pip
            if not package.is_whole() or (has_moved and package.has_programs())
        ]
        if not damaged:
            return True
        print(f"Mending {', '.join(damaged)} ...", flush=True)
        return self._pip("--ignore-installed", "--no-deps", *damaged)

    def _install(self, name: str, arguments: list[str]) -> bool:
        """Run pip for one step, if need be. Returns whether all went well."""
        lists = [(self.root / file).read_bytes() for file in PACKAGE_LISTS]
        fingerprint = hashlib.sha256(b"".join(lists)).hexdigest()
        # The stamp holds the fingerprint, and the packages that were then present.
        then = set((self._stamp(name) or "").split())
        is_done = fingerprint in then and then <= {fingerprint, *self._names()}
        if is_done and not self._has_moved():
            return True
        notice = "Installing packages. The first time, this takes a few minutes ..."
        print(notice, flush=True)
        if not self._pip(*arguments):
            return False
        self._write_stamp(name, "\n".join([fingerprint, *self._names()]))
        self._write_stamp("home", str(self.folder.parent))
        return True

    def _pip(self, *arguments: str) -> bool:
        command = [str(self.python), "-m", "pip", "install", "--quiet", *arguments]
        return subprocess.call(command, cwd=self.root) == 0

    def _packages(self) -> list[Package]:
        return packages_in(self.site_packages)

    def _names(self) -> list[str]:
        return [package.name for package in self._packages()]

    def _stamp(self, name: str) -> str | None:
        return stamp_in(self.folder, name)

    def _write_stamp(self, name: str, text: str) -> None:
        (self.folder / f"{name}.stamp").write_bytes(os.fsencode(text))
