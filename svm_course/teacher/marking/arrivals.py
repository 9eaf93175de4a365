"""Which download each file came in, in what order, and from whom."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from svm_course.teacher.marking.download import is_zip
from svm_course.teacher.marking.memory import Memory
from svm_course.teacher.marking.problem_sets import ProblemSet
from svm_course.teacher.marking.senders import Roll, sender_of
from svm_course.teacher.marking.submission import Submission, digest

Found = dict[str, list[Submission]]  # what each file on the disk is, or holds


@dataclass(eq=False)
class Download:
    """A zip, or the loose files that one run found to be new in one folder."""

    name: str
    run: int  # the first that saw it
    saved: float  # the time of its file on the disk
    files: list[Submission]

    @property
    def is_zip(self) -> bool:
        return is_zip(self.name)

    @property
    def is_from_site(self) -> bool:
        return any(each.sender for each in self.files)

    def arrival(self) -> tuple[int, float, float, str]:
        """Within one run, the dates inside a zip come first: copying keeps those."""
        newest = max((each.time for each in self.files), default=0)
        return self.run, newest, self.saved, self.name

    def usual_set(self) -> ProblemSet | None:
        return commonest_set(self.files)


def commonest_set(files: list[Submission]) -> ProblemSet | None:
    """In a tie the later set wins, since the wrong file to hand in is an old one."""
    counts = Counter(each.problem_set for each in files if not each.fault)
    return max(counts, key=lambda each: (counts[each], each.number), default=None)


def within(name: str, file: Submission) -> str:
    """A file's path within the zip of this name. It is "" for the zip itself."""
    return file.file.removeprefix(name).removeprefix("/")


def key_of(name: str, files: list[Submission]) -> str:
    """What tells one arrival from another. A zip may be renamed."""
    if is_zip(name):
        return digest(repr([(within(name, f), f.time, f.checksum) for f in files]))
    return digest(repr([(name, each.checksum) for each in files]))


def is_students_zip(name: str, files: list[Submission], roll: Roll) -> bool:
    """Whether a site gave a zip its name. `hw_2027_10_15.zip` only looks so."""
    sender = sender_of(name, roll)
    if sender is None:
        return False
    if sender.site == "Moodle" or sender.is_anonymous or sender.number in roll:
        return True
    inner = {sender_of(within(name, each), roll) for each in files}
    numbers = {each.number for each in inner if each}
    return not numbers if roll else len(numbers) < 2


def folder_of(name: str, files: list[Submission]) -> str:
    """The folder that a loose file was downloaded into, above its sender's."""
    sender = files[0].sender if files else None
    if sender:
        return name.partition(sender.label)[0].rstrip("/") or "."
    return str(PurePosixPath(name).parent)


def join_senders(downloads: list[Download]) -> None:
    """One attachment in Canvas has one sender, whose latest name is used."""
    signed = [(f, f.sender) for each in downloads for f in each.files if f.sender]
    attached = [(file, sender) for file, sender in signed if sender.attachment]
    by_preference = sorted(attached, key=lambda pair: not pair[1].is_anonymous)
    latest = {(s.attachment, file.checksum): str(s) for file, s in by_preference}
    renamed = {}
    for file, sender in attached:
        if (student := latest[sender.attachment, file.checksum]) != str(sender):
            renamed[str(sender)] = student
    for file, sender in signed:
        file.student = renamed.get(str(sender), str(sender))


def give_sets(downloads: list[Download], usual: ProblemSet) -> None:
    """Say which set each file was handed in for, which may not be the set it is."""
    for download in downloads:
        usual = download.usual_set() or usual
        is_from_site = download.is_from_site
        for each in download.files:
            if each.fault:
                each.problem_set = usual
            each.asked_set = usual if is_from_site else each.problem_set


def downloads_of(found: Found, folder: Path, given: str, roll: Roll) -> list[Download]:
    """The downloads, earliest first. `given` is the zip that the teacher named."""
    runs = Memory(folder, "arrivals")
    keys = {name: key_of(name, files) for name, files in found.items()}
    this_run = max(runs.facts.values(), default=0) + 1
    runs.add({key: this_run for key in keys.values() if key not in runs.facts})
    given_zips = Memory(folder, "given")
    if given in keys:
        given_zips.add({keys[given]: given})

    downloads = []
    loose: dict[tuple[str, int], list[Submission]] = defaultdict(list)
    for name, files in found.items():
        run = runs.facts[keys[name]]
        is_given = keys[name] in given_zips.facts
        is_download = is_zip(name) and (
            is_given or not is_students_zip(name, files, roll)
        )
        for each in files:
            path = within(name, each) if is_download else each.file
            each.sender = sender_of(path, roll)
        if is_download:
            saved = (folder / name).lstat().st_mtime
            downloads.append(Download(name, run, saved, files))
        else:
            loose[folder_of(name, files), run] += files
    downloads += [Download(f"{name}/", run, 0, fs) for (name, run), fs in loose.items()]
    downloads.sort(key=Download.arrival)
    join_senders(downloads)
    return downloads
