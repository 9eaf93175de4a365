"""One file that was handed in, and what it says."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256

from questions.handing_in import Receipt

from svm_course.teacher.marking import Refused
from svm_course.teacher.marking.download import File
from svm_course.teacher.marking.notebook import (
    Cell,
    cells_in,
    receipts_in,
    squeezed,
    usable_id,
)
from svm_course.teacher.marking.problem_sets import ProblemSet
from svm_course.teacher.marking.senders import Sender
from svm_course.teacher.marking.tables import plain
from svm_course.teacher.marking.written import written_answers

CANVAS_STUDENT = re.compile(r"Canvas (?:anonymous )?(\w+)")
OWN_PART = re.compile(r"set\d+_4[a-z]")
TYPED_ID = re.compile(r"""(?m)^student_id *= *(?:"(.*?)"|'(.*?)'|([0-9]+)\b)""")


def digest(text: str) -> str:
    """A short name for some text. It begins with a letter, for spreadsheets' sake."""
    return "v" + sha256(text.encode(errors="replace")).hexdigest()[:10]


@dataclass(eq=False)
class Submission:
    file: str
    problem_set: ProblemSet
    fault: str = ""  # why the file cannot be marked. Its set is then a guess.
    student_id: str = ""
    other_ids: list[str] = field(default_factory=list)  # that it also has
    receipts: dict[str, Receipt] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    shown: dict[str, str] = field(default_factory=dict)  # that, with its outputs
    prose: dict[str, str] = field(default_factory=dict)  # that, without its code
    versions: dict[str, str] = field(default_factory=dict)  # by written part, and total
    unknown_parts: set[str] = field(default_factory=set)  # that some unit has added
    sender: Sender | None = None
    time: float = 0
    checksum: str = ""  # of the file's bytes
    notes: list[str] = field(default_factory=list)  # for the teacher

    @cached_property
    def asked_set(self) -> ProblemSet:
        """The set that it was handed in for. Its download may say otherwise."""
        return self.problem_set

    @cached_property
    def student(self) -> str:
        """Whose it is, on the best evidence that there is."""
        if self.sender:
            return str(self.sender)
        return f"ID {self.student_id}" if self.student_id else f"file {self.file}"

    def was_called(self, student: str) -> bool:
        """Whether a run that knew less of its sender could have filed it so."""
        if by_site := CANVAS_STUDENT.match(student):
            return f"_{by_site[1]}_" in self.file
        names = [f"ID {self.student_id}", f"file {self.file}"]
        return plain(student) in map(plain, names)

    def version_of(self, part: str) -> str:
        """A written part has a version of its own. All else has the notebook's."""
        return self.versions.get(part) or self.versions.get("total", "")

    def is_blank(self) -> bool:
        return not (self.student_id or any(self.written.values()))


def set_of(
    cells: list[Cell], receipts: dict[str, Receipt], sets: list[ProblemSet]
) -> ProblemSet:
    """The set of whose parts, data and questions a notebook names the most."""
    names = {label for cell in cells for label in cell.labels} | receipts.keys()
    code = "\n".join(cell.source for cell in cells if cell.is_code)

    def signs(problem_set: ProblemSet) -> int:
        use_of_set = re.compile(rf"\bset{problem_set.number}\.\w+")
        set_code = "\n".join(cell.source for cell in problem_set.cells)
        uses = set(use_of_set.findall(code)) & set(use_of_set.findall(set_code))
        return len(names & problem_set.points.keys()) + len(uses)

    likeliest = max(sets, key=signs)
    if not signs(likeliest):
        raise Refused("it is none of the problem sets. Ask for the right notebook.")
    return likeliest


def settle_id(submission: Submission, cells: list[Cell]) -> None:
    """Give a submission one ID: that of most receipts, or else the one typed in it."""
    code = "\n".join(cell.source for cell in cells if cell.is_code)
    typed = [usable_id("".join(groups)) for groups in TYPED_ID.findall(code)]
    signed = [usable_id(each["student_id"]) for each in submission.receipts.values()]
    counts = Counter(filter(None, signed + typed[-1:]))
    submission.student_id, *others = [each for each, _ in counts.most_common()] or [""]
    submission.other_ids = others
    if others:
        submission.notes.append(
            f"It also has the ID {', '.join(others)}. "
            f"Every answer was judged on the data of {submission.student_id}."
        )


def read_notebook(file: File, sets: list[ProblemSet]) -> Submission:
    if file.fault:
        raise Refused(file.fault)
    cells = cells_in(file.data)
    receipts = receipts_in(cells)
    problem_set = set_of(cells, receipts, sets)
    writing = written_answers(cells, problem_set)
    submission = Submission(
        file.name,
        problem_set,
        receipts={p: receipts[p] for p in problem_set.questions if p in receipts},
        written={part: each.written for part, each in writing.items()},
        prose={part: each.prose for part, each in writing.items()},
        shown={part: each.shown for part, each in writing.items()},
    )
    labels = {label for cell in cells for label in cell.labels}
    added = {label for label in labels if OWN_PART.fullmatch(label)}
    submission.unknown_parts = added - problem_set.points.keys()
    if receipts.keys() - problem_set.questions.keys():
        submission.notes.append("Its receipts for another set were not marked.")
    settle_id(submission, cells)

    texts = {part: squeezed(text) for part, text in submission.written.items()}
    sources = [squeezed(cell.source) for cell in cells]
    answers = [receipt.get("answer") for receipt in submission.receipts.values()]
    texts["total"] = json.dumps([submission.student_id, sources, answers, texts])
    submission.versions = {part: digest(part + text) for part, text in texts.items()}
    return submission


def read_submission(file: File, sets: list[ProblemSet]) -> Submission:
    checksum = sha256(file.data).hexdigest()
    try:
        submission = read_notebook(file, sets)
    except Refused as fault:
        submission = Submission(file.name, sets[0], f"Not marked: {fault}")
        submission.versions = {"total": digest(checksum)}
    submission.time = file.time
    submission.checksum = checksum
    return submission
