"""The course's private Python environment: make it, fill it, and make it again."""

import hashlib
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

from svm_course.launching.computer import long_path_advice, place_for_environments
from svm_course.launching.folders import replacing, restore
from svm_course.launching.inventory import is_whole, names_in
from svm_course.launching.pip_advice import advice_on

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
# Without wheels only, pip would take a newer release that needs a C compiler.
PIP = ["-m", "pip", "install", "--quiet", "--only-binary=:all:"]
CARRYING_ON = """\
The course starts with the packages that it has, and will try again next time."""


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
    is missing or out of date is done again. A damaged environment is built again, and
    kept until the new one is complete.
    """

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = folder_for(root)
        program = "Scripts/python.exe" if os.name == "nt" else "bin/python"
        self.python = self.folder / program
        paths = sysconfig.get_paths("venv", vars={"base": self.folder})
        self.site_packages = Path(paths["purelib"])

    def prepare(self, extra: str | None = None) -> None:
        """Install whatever the lessons need, and one extra."""
        steps = {"lessons": ["-r", "requirements.txt"]}
        if extra:
            steps[extra] = ["-e", f".[{extra}]"]
        try:
            self._bring_up_to_date(steps)
        except (SetupError, OSError) as error:
            advice = str(error)
            if isinstance(error, OSError):
                advice += "\n" + CANNOT_WRITE.format(folder=self.folder)
            has_worked = all(self._stamp(name) for name in steps)
            if not (has_worked and self._python_runs()):
                raise SetupError(advice) from error
            print(advice, CARRYING_ON, sep="\n", file=sys.stderr, flush=True)

    def _bring_up_to_date(self, steps: dict[str, list[str]]) -> None:
        restore(self.folder)
        is_new = self._stamp("lessons") is None
        if is_new and (advice := long_path_advice(self.root, self.folder)):
            raise SetupError(advice)
        runs = self._python_runs()
        if not runs and self._stamp("build") in (None, BUILD):
            self._make()  # it is new, or its Python has moved; this needs no network
            runs = True
        has_moved = self._stamp("home") not in (None, str(self.folder.parent))
        if runs and not has_moved and is_whole(self.site_packages):
            self._fill(steps)
            return
        print("The environment is damaged or has moved, so it is built again.")
        with replacing(self.folder):
            self._make()
            self._fill(steps)

    def _python_runs(self) -> bool:
        command = [str(self.python), "-I", "-c", IS_SOUND]
        try:
            return subprocess.run(command, capture_output=True).returncode == 0
        except OSError:
            return False

    def _make(self) -> None:
        """Give the folder this Python, and pip. Any other packages stay."""
        print(f"Setting up a private environment in {self.folder} ...", flush=True)
        for program in self.python.parent.glob("python*"):
            program.unlink()  # venv would keep a link to a Python that has gone
        if subprocess.call([sys.executable, "-m", "venv", str(self.folder)]) != 0:
            raise SetupError(CANNOT_WRITE.format(folder=self.folder))
        self._write_stamp("build", BUILD)

    def _fill(self, steps: dict[str, list[str]]) -> None:
        self._link_to_course()
        for name, arguments in steps.items():
            self._install(name, arguments)

    def _link_to_course(self) -> None:
        """Let an editor's kernel import the copy of the course that was last started.

        pip's own link may be lost, or lead to another copy or to where this one was.
        """
        link = self.site_packages / "svm-course-folder.pth"
        line = f"import sys; sys.path.append({ascii(str(self.root))})\n".encode()
        if not (link.exists() and link.read_bytes() == line):
            link.write_bytes(line)

    def _install(self, name: str, arguments: list[str]) -> None:
        """Run pip for one step, if need be. It fetches all before it changes any."""
        lists = [(self.root / file).read_bytes() for file in PACKAGE_LISTS]
        fingerprint = hashlib.sha256(b"".join(lists)).hexdigest()
        # The stamp holds the fingerprint, and the packages that were then present.
        then = set((self._stamp(name) or "").split())
        if fingerprint in then and then <= {fingerprint, *names_in(self.site_packages)}:
            return
        notice = "Installing packages. The first time, this takes a few minutes ..."
        print(notice, flush=True)
        command = [str(self.python), *PIP, *arguments]
        done = subprocess.run(command, cwd=self.root, stderr=subprocess.PIPE)
        if done.returncode != 0:
            complaints = done.stderr.decode(errors="replace")
            raise SetupError(f"{complaints}\n{advice_on(complaints)}")
        self._write_stamp(name, "\n".join([fingerprint, *names_in(self.site_packages)]))
        self._write_stamp("home", str(self.folder.parent))

    def _stamp(self, name: str) -> str | None:
        return stamp_in(self.folder, name)

    def _write_stamp(self, name: str, text: str) -> None:
        (self.folder / f"{name}.stamp").write_bytes(os.fsencode(text))
