"""entries.csv, the teacher's own file. The marker reads it, and only adds rows."""

import codecs
from dataclasses import asdict, dataclass, field
from pathlib import Path

from svm_course.teacher.marking import Refused
from svm_course.teacher.marking.submission import Submission
from svm_course.teacher.marking.tables import (
    Table,
    as_csv,
    as_text,
    local_separator,
    plain,
    read_table,
)
from svm_course.whole_files import write_whole

ENTRIES = "entries.csv"
HEADINGS = ["student", "file", "version", "part", "out_of", "mark", "comment"]
NEEDED = [heading for heading in HEADINGS if heading != "out_of"]
WORKBOOKS = [".xlsx", ".xls", ".ods", ".numbers"]

NOT_UNDERSTOOD = """\
{path} needs one row with the headings {headings}, and quotation marks that pair up.
If your spreadsheet showed each row in one cell, what you typed is still there. Move it
to column H or beyond, split column A at its commas with Text to Columns, move your
marks under `mark`, and save."""


@dataclass(eq=False)
class Entry:
    """One row: a mark and a comment, for one version of one student's answer."""

    student: str
    file: str
    version: str
    part: str
    out_of: str = ""
    mark: str = ""
    comment: str = ""
    note: str = ""  # the teacher's, from an earlier marks.csv
    row: int = field(default=0, kw_only=True)

    def is_filled(self) -> bool:
        return bool(self.mark or self.comment)


def new_entry(submission: Submission, part: str) -> Entry:
    problem_set = submission.problem_set
    most = problem_set.points.get(part, problem_set.most)
    return Entry(
        student=as_text(submission.student),
        file=as_text(submission.file),
        version=submission.version_of(part),
        part=problem_set.named(part) if part in ("total", "ID") else part,
        out_of="" if part == "ID" else str(most),
    )


def refuse_workbooks(folder: Path) -> None:
    """Marks that were saved in a spreadsheet's own format must not be overlooked."""
    for path in folder.iterdir():
        is_ours = path.stem.lower() in ("entries", "marks")
        if is_ours and path.suffix.lower() in WORKBOOKS:
            raise Refused(
                f"{path} cannot be read: only CSV is. If it holds your latest marks, "
                f'save it as "CSV UTF-8", under the name {path.stem.lower()}.csv. '
                "Then move it out of this folder."
            )


def entries_table(path: Path) -> Table:
    if not path.exists():
        return Table(HEADINGS, {}, local_separator())
    table = read_table(path, lambda row: set(row) >= set(NEEDED))
    if table is None:
        raise Refused(NOT_UNDERSTOOD.format(path=path, headings=", ".join(NEEDED)))
    headings_found = [plain(each) for each in table.headings]
    for heading in NEEDED:
        if headings_found.count(heading) > 1:
            raise Refused(f"{path} has two columns `{heading}`. Rename one.")
    for number, row in table.rows.items():
        if len(row) > len(table.headings):
            raise Refused(
                f"Row {number} of {path} has more cells than there are headings. "
                f"Put quotation marks around a cell that holds `{table.separator}`."
            )
    return Table(headings_found, table.rows, table.separator)


def read_entries(path: Path) -> list[Entry]:
    table = entries_table(path)
    entries = []
    for number, row in table.rows.items():
        cells = {at: cell.strip() for at, cell in zip(table.headings, row)}
        entries.append(Entry(**{name: cells[name] for name in NEEDED}, row=number))
    return entries


def add_entries(path: Path, entries: list[Entry]) -> None:
    """Add rows at the end, in the file's own columns and style, or begin the file."""
    if not entries:
        return
    headings, _, separator = entries_table(path)
    if not path.exists() and any(entry.note for entry in entries):
        headings = [*headings, "note"]
    cells = [asdict(entry) | {"row": ""} for entry in entries]
    rows = [[each.get(heading, "") for heading in headings] for each in cells]
    if path.exists():
        earlier = path.read_bytes()
        ending = b"" if earlier.endswith((b"\n", b"\r")) else b"\r\n"
        data = earlier + ending + as_csv(rows, separator).removeprefix(codecs.BOM_UTF8)
    else:
        data = as_csv([headings, *rows], separator)
    write_whole(path.resolve(), data)  # it may be a link to a shared file
