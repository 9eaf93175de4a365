"""Copy the package that notebooks import, and lose no one's work.

Standard library only.
"""

import shutil
import uuid
from itertools import count
from pathlib import Path

from svm_course.layout import IS_CHECKOUT, ROOT

BYTECODE = "__pycache__"

Modules = dict[str, bytes]  # the contents of each module of a package, by file name


def is_up_to_date(copy: Path, shipped: Modules) -> bool:
    return all(
        (copy / name).is_file() and (copy / name).read_bytes() == contents
        for name, contents in shipped.items()
    )


def build_draft(draft: Path, shipped: Modules, earlier: Path) -> None:
    """Make `draft` hold today's package, and whatever was added to the earlier copy."""
    draft.mkdir()
    for name, contents in shipped.items():
        (draft / name).write_bytes(contents)
    if not earlier.exists():
        return
    for path in earlier.iterdir():
        if path.name in shipped or path.name == BYTECODE:
            continue
        if path.is_dir() and not path.is_symlink():
            shutil.copytree(path, draft / path.name, symlinks=True)
        else:
            shutil.copy2(path, draft / path.name, follow_symlinks=False)


def unused_backup(copy: Path) -> Path:
    names = (copy.with_name(f"{copy.name}-earlier-{number}") for number in count(1))
    return next(path for path in names if not path.exists())


def replace_copy(copy: Path, shipped: Modules) -> Path | None:
    """Put today's package in place. Returns where the earlier copy now is, if any.

    Whole folders are renamed, so a notebook never meets a mixture of two versions,
    and read-only files are no obstacle.
    """
    draft = copy.with_name(f".{copy.name}-{uuid.uuid4().hex}")
    backup = unused_backup(copy) if copy.exists() else None
    try:
        build_draft(draft, shipped, copy)
        if backup:
            copy.rename(backup)
        draft.rename(copy)
    except BaseException:
        if backup and backup.exists() and not copy.exists():
            backup.rename(copy)
        shutil.rmtree(draft, ignore_errors=True)
        raise
    return backup


def update_package(modules: list[Path], folder: Path, called: str) -> str:
    """Bring the folder's copy of a package up to date, and say what that took."""
    shipped = {path.name: path.read_bytes() for path in modules}
    copy = folder / modules[0].parent.name
    if is_up_to_date(copy, shipped):
        return f"The {called} are up to date."
    backup = replace_copy(copy, shipped)
    if backup is None:
        return f"The {called} were copied."
    return (
        f"The {called} were updated: restart the kernel of any open notebook.\n"
        f"Files that you added to `{copy.name}` are still there. The earlier folder, "
        f'with any changes that you made to its files, is now "{backup}".'
    )


def how_to_open(notebook: Path) -> str:
    """The next step. Someone who uses `start.py` has no command `jupyter`."""
    if IS_CHECKOUT:
        return f'To begin: python "{ROOT / "start.py"}" start "{notebook.resolve()}"'
    return f'To begin: jupyter lab "{notebook}"'


def failure(what: str, folder: Path, error: OSError) -> str:
    """What to tell someone whose folder could not be used."""
    place = f" ({error.filename})" if error.filename else ""
    return (
        f"Could not copy the {what} into {folder}: "
        f"{error.strerror or error}{place}. Try another folder."
    )
