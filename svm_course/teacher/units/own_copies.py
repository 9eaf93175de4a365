"""Choose between one of the course's notebooks and a teacher's copy of it."""

from pathlib import Path

from svm_course.copying.fingerprints import fingerprint, version_of
from svm_course.copying.updating import Folder
from svm_course.layout import GLOSSARY, HOMEWORK, problem_set
from svm_course.teacher.units.unit import UnitError, read_notebook, students_notebook

HAS_CHANGED = """\
The course's {name} has changed since your copy was made, and your copy is used. \
{advice}"""
NO_FINGERPRINT = """\
Your {name} is used in place of the course's. It has no fingerprint, so it may only \
be an old version. If you never edited it, delete it. {advice}"""
ADVICE = """\
To get the new version, run `{command} "{folder}"`. Make your edits again in the \
revised copy that it writes, and give that copy the name {name}."""
FIXED_CELLS = ("student_id", "before_handing_in")


def our_fingerprint(ours: Path) -> str:
    return fingerprint(students_notebook(ours, ours.parent == HOMEWORK))


def chosen(copy: Path, ours: Path) -> Path:
    """The copy, if it is there and has been edited. Otherwise ours."""
    if not copy.is_file():
        return ours
    version = version_of(copy.read_bytes())
    if version.is_untouched or version.present == our_fingerprint(ours):
        return ours
    return copy


def chosen_glossary(folder: Path) -> Path:
    copy = folder / GLOSSARY.name
    is_edited = copy.is_file() and not Folder(folder).version_at(copy).is_untouched
    return copy if is_edited else GLOSSARY


def warnings_about(copy: Path, ours: Path) -> list[str]:
    """What to say if the chosen notebook may hide a correction."""
    if copy == ours:
        return []
    original = version_of(copy.read_bytes()).original
    if original == our_fingerprint(ours):
        return []
    command = "homework" if ours.parent == HOMEWORK else "copy"
    advice = ADVICE.format(command=command, folder=copy.parent, name=ours.name)
    warning = HAS_CHANGED if original else NO_FINGERPRINT
    return [warning.format(name=ours.name, advice=advice)]


def chosen_set(number: int, folder: Path) -> Path:
    """The notebook of a problem set. A copy must have the cells that marking needs."""
    ours = problem_set(number)
    path = chosen(folder / ours.name, ours)
    present = {cell.get("id") for cell in read_notebook(path)["cells"]}
    missing = [
        cell["id"]
        for cell in read_notebook(ours)["cells"]
        if "nbgrader" in cell["metadata"] or cell["id"] in FIXED_CELLS
        if cell["id"] not in present
    ]
    advice = "Rename that file, and edit a new copy from the command `homework`."
    if missing:
        names = ", ".join(missing)
        raise UnitError(f"{path} lacks cells that marking needs: {names}. {advice}")
    if "own_questions" in present:
        raise UnitError(f"{path} already has a unit's questions in it. {advice}")
    return path
