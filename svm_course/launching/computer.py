"""What differs between Linux, macOS and Windows. Standard library only."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from svm_course.layout import IS_CHECKOUT, ROOT

SYSTEM = sys.platform  # "darwin" is macOS, and "win32" is Windows
PLACE_VARIABLE = "SVM_COURSE_ENVIRONMENTS"

# One for each library of linear algebra: OpenBLAS, Apple's Accelerate, Intel's MKL.
THREAD_VARIABLES = ["OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "MKL_NUM_THREADS"]

# Lengths of paths, in characters.
LONGEST_ON_WINDOWS = 259
LONGEST_IN_ENVIRONMENT = 165  # JupyterLab 4.7 has one of 155
LONGEST_IN_COURSE = 75  # JupyterLab's checkpoint of a lesson

LONG_PATH = """\
Windows allows a path {limit} characters, and the files in this folder would need more:
    {folder}
It has {length} characters, and may have {most}. Nothing has been downloaded.
{remedy}
Or ask an administrator to turn on the setting "Enable Win32 long paths"."""
MOVE_COURSE = r"Move the course to a shorter place, such as C:\svm, and start again."
MOVE_ENVIRONMENT = (
    rf"Set the variable {PLACE_VARIABLE} to a short folder, such as C:\svm-python, "
    "and start again."
)


def place_for_environments() -> Path | None:
    """The folder in which a user's environments go, or None for the course's own.

    On macOS, iCloud hides the files of an environment in Documents or on the Desktop.
    On Windows, a course's folder is often too deep to hold one. The home folder has
    neither fault. AppData will not do: the Microsoft Store's Python redirects it.
    """
    if chosen := os.environ.get(PLACE_VARIABLE):
        return Path(chosen).expanduser().resolve()
    if SYSTEM in ("darwin", "win32"):
        return Path.home() / ".svm-course"
    return None


def allows_long_paths() -> bool:
    """Whether a path may be of any length. On Windows that is a setting."""
    if sys.platform == "win32":
        import winreg

        name = r"SYSTEM\CurrentControlSet\Control\FileSystem"
        try:
            with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, name) as key:
                return winreg.QueryValueEx(key, "LongPathsEnabled")[0] == 1
        except OSError:
            return False
    return SYSTEM != "win32"


def long_path_advice(course: Path, environment: Path) -> str | None:
    """What to do if either folder lies too deep for its files, and otherwise None."""
    if allows_long_paths():
        return None
    for folder, longest_inside, remedy in [
        (course, LONGEST_IN_COURSE, MOVE_COURSE),
        (environment, LONGEST_IN_ENVIRONMENT, MOVE_ENVIRONMENT),
    ]:
        length = len(str(folder))
        most = LONGEST_ON_WINDOWS - longest_inside - len(os.sep)
        if length > most:
            return LONG_PATH.format(
                limit=LONGEST_ON_WINDOWS,
                folder=folder,
                length=length,
                most=most,
                remedy=remedy,
            )
    return None


def course_variables(imports_from: Sequence[Path] = ()) -> dict[str, str]:
    """The user's environment variables, with those that the course needs."""
    values = dict(os.environ)
    # On matrices this small, BLAS threads spend far longer waiting than computing.
    for name in THREAD_VARIABLES:
        values.setdefault(name, "1")
    # pip's link to the course is a .pth file, which Python skips if it is hidden.
    folders = [ROOT, *imports_from] if IS_CHECKOUT else imports_from
    if folders:
        paths = [*map(str, folders), values.get("PYTHONPATH")]
        values["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    return values


def how_to_stop() -> str:
    """What Ctrl+C will do to JupyterLab, which asks first everywhere but on Windows."""
    if SYSTEM == "win32":
        return (
            "Ctrl+C in this window stops JupyterLab at once, without asking. "
            "Save your notebooks first."
        )
    return "To stop JupyterLab, press Ctrl+C in this window, and answer y."
