"""Replace what the last run made. Whatever someone has changed is moved, not lost."""

from fnmatch import fnmatchcase
from hashlib import sha256
from itertools import count
from pathlib import Path

OWN_FOLDER = ".marking"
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


def write_output(folder: Path, files: dict[str, bytes]) -> list[Path]:
    """Make these the folder's only reports and pages. Returns the files set aside."""
    record = folder / RECORD
    earlier = record.read_text(encoding="ascii").split() if record.exists() else []
    digests = [sha256(data).hexdigest() for data in files.values()]
    ours = {*earlier, *digests}
    kept = []
    for path in [path for pattern in MADE for path in folder.glob(pattern)]:
        if sha256(path.read_bytes()).hexdigest() in ours:
            path.unlink()
        else:
            kept.append(keep(path, folder))
    record.write_text("\n".join(digests), encoding="ascii")
    draft = folder / OWN_FOLDER / "draft"
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        draft.write_bytes(data)
        draft.replace(folder / name)
    return kept
