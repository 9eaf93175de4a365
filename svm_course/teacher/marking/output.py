"""Replace what the last run made. Whatever someone has changed is moved, not lost."""

from fnmatch import fnmatchcase
from hashlib import sha256
from itertools import count
from pathlib import Path

from svm_course.teacher.marking.memory import OWN_FOLDER
from svm_course.whole_files import DRAFT, write_whole

RECORD = f"{OWN_FOLDER}/made.txt"  # a digest of each file that the last run made
KEPT = "kept"
MADE = ["marks.csv", "answers/set*.html", "upload/grades.csv", "upload/feedback.zip"]
MADE += ["feedback/set*.html", "feedback/*.feedback.txt"]


def is_own(name: str) -> bool:
    """Whether a path within the folder is the marker's, and no submission."""
    patterns = [*MADE, f"{OWN_FOLDER}/*", f"{KEPT}/*"]
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def keep(path: Path, folder: Path) -> Path:
    (folder / KEPT).mkdir(exist_ok=True)
    names = (folder / KEPT / f"{number}-{path.name}" for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))


def remove_drafts(folder: Path) -> None:
    """Delete what a run left unfinished when it was killed."""
    for draft in [*folder.glob(f"{DRAFT}*"), *folder.glob(f"*/{DRAFT}*")]:
        draft.unlink()


def write_output(folder: Path, files: dict[str, bytes]) -> list[Path]:
    """Make these the folder's only reports and pages. Returns the files set aside."""
    record = folder / RECORD
    earlier = record.read_text(encoding="ascii").split() if record.exists() else []
    digests = {name: sha256(data).hexdigest() for name, data in files.items()}
    ours = {*earlier, *digests.values()}
    # If this run is stopped, the folder will hold files of both runs.
    write_whole(record, "\n".join(sorted(ours)).encode())
    kept = []
    unwritten = dict(files)
    for path in [path for pattern in MADE for path in folder.glob(pattern)]:
        name = path.relative_to(folder).as_posix()
        present = sha256(path.read_bytes()).hexdigest()
        if present == digests.get(name):
            del unwritten[name]
        elif present not in ours:
            kept.append(keep(path, folder))
        elif name not in files:
            path.unlink()
    for name, data in unwritten.items():
        (folder / name).parent.mkdir(exist_ok=True)
        write_whole(folder / name, data)
    write_whole(record, "\n".join(digests.values()).encode())
    return kept
