"""Hand in notebooks as students do, and mark them as a teacher does."""

import base64
import contextlib
import csv
import io
import json
import zipfile
from copy import deepcopy
from functools import cache

from PIL import Image

from svm_course.teacher.commands.mark import main
from svm_course.teacher.marking.problem_sets import problem_sets
from svm_course.teacher.marking.report import part_headings
from tests.support.homework import cell_of, run_all, solved

HEADING = part_headings(problem_sets())
WRONG_2A = {"set1_2a_answer": "infeasible_report = 0\nintruder = 99"}


@cache
def run_once(number, student_id, changes):
    notebook = solved(number, student_id)
    notebook.cells = [c for c in notebook.cells if not c.source.startswith("# Figure")]
    for cell_id, source in changes:
        cell_of(notebook, cell_id).source = source
    return run_all(notebook)


def work(student_id, number=1, code=None, **written):
    """The reference solution after Run All, with other code, and writing, if given."""
    notebook = deepcopy(run_once(number, student_id, tuple((code or {}).items())))
    for cell_id, text in written.items():
        cell_of(notebook, cell_id).source = text
    return notebook


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content).encode()


def zipped(files, day=None):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name, (2020, 1, day, 9, 0, 0)) if day else name
            archive.writestr(member, as_bytes(content))
    return data.getvalue()


def read_rows(path, separator=","):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=separator))


class Class:
    """A folder of submissions."""

    def __init__(self, folder):
        self.folder = folder
        self.entries = folder / "entries.csv"
        self.separator = ","
        self.said = ""

    def put(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(content))
        return path

    def mark(self, *options, download=None):
        """Each row of the report, by its file."""
        with contextlib.redirect_stdout(io.StringIO()) as said:
            assert main([str(download or self.folder), *map(str, options)]) == 0
        self.said = said.getvalue()
        rows = read_rows(self.folder / "marks.csv", self.separator)
        assert len({row["file"] for row in rows}) == len(rows)
        return {row["file"]: row for row in rows}

    def rows(self):
        return read_rows(self.entries, self.separator)

    def save(self, rows):
        headings = list(dict.fromkeys(heading for row in rows for heading in row))
        with open(self.entries, "w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, headings, delimiter=self.separator)
            writer.writeheader()
            writer.writerows(rows)

    def enter(self, file, part, mark="", comment=""):
        """Type in a part's latest row, or else in a copy of the total's row."""
        rows = self.rows()
        theirs = [row for row in rows if row["file"] == file]
        matches = [row for row in theirs if row["part"] == part]
        if not matches:
            total = [row for row in theirs if row["part"].endswith("total")][-1]
            matches = [total | {"part": part}]
            rows += matches
        matches[-1] |= {"mark": str(mark), "comment": comment}
        self.save(rows)

    def fill(self, mark):
        """Give every written answer that has no mark this one."""
        rows = self.rows()
        for row in rows:
            if not row["part"].endswith("total"):
                row["mark"] = row["mark"] or mark
        self.save(rows)

    def feedback(self, whose="-"):
        paths = sorted(self.folder.glob(f"feedback/*{whose}*.html"))
        return [path.read_text(encoding="utf-8") for path in paths]

    def answers(self, part):
        return (self.folder / "answers" / f"{part}.html").read_text(encoding="utf-8")


def photograph(size=(60, 40), kind="PNG", **options):
    Image.new("RGB", size, "teal").save(data := io.BytesIO(), kind, **options)
    return base64.b64encode(data.getvalue()).decode()
