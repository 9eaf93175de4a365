"""Replace a folder so that a failure leaves the earlier one. Standard library only."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def remove(folder: Path) -> None:
    """Delete a folder, if it is there, even where OneDrive has made it read-only."""
    if not folder.exists():
        return
    folder.chmod(stat.S_IRWXU)
    for parent, subfolders, files in os.walk(folder):
        for path in (Path(parent, name) for name in subfolders + files):
            if not path.is_symlink() and not path.stat().st_mode & stat.S_IWUSR:
                path.chmod(stat.S_IRWXU)
    shutil.rmtree(folder)


def discard(folder: Path) -> None:
    """Take a folder away in one step, so that half of it is never taken for whole."""
    rubbish = folder.with_name(f"{folder.name}-rubbish")
    remove(rubbish)
    if folder.exists():
        folder.rename(rubbish)
    with suppress(OSError):  # a file is in use, and goes next time
        remove(rubbish)


def restore(folder: Path) -> None:
    """Undo a replacement that never finished, if there was one."""
    earlier = folder.with_name(f"{folder.name}-earlier")
    if earlier.exists():
        discard(folder)
        earlier.rename(folder)


@contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Set a folder aside while a new one is made. Yields where it is meanwhile."""
    restore(folder)
    earlier = folder.with_name(f"{folder.name}-earlier")
    if folder.exists():
        folder.rename(earlier)
    try:
        yield earlier
    except BaseException:
        restore(folder)
        raise
    discard(earlier)
