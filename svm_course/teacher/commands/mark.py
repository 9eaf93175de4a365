"""Mark a download: read it, judge it, add the teacher's entries, and report."""

import argparse
import errno
import locale
import sys
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from svm_course.commands import users_path
from svm_course.teacher.marking import Refused
from svm_course.teacher.marking.arrivals import (
    Download,
    Found,
    commonest_set,
    downloads_of,
    give_sets,
)
from svm_course.teacher.marking.download import files_at, is_zip, paths_in
from svm_course.teacher.marking.entries import (
    ENTRIES,
    add_entries,
    entries_table,
    read_entries,
    refuse_workbooks,
)
from svm_course.teacher.marking.intake import (
    folder_for,
    kept_copy,
    on_new_folder,
    require_readable,
)
from svm_course.teacher.marking.matching import missing_entries, owners_of
from svm_course.teacher.marking.memory import OWN_FOLDER, Memory
from svm_course.teacher.marking.output import (
    RECORD,
    is_own,
    remove_drafts,
    write_output,
)
from svm_course.teacher.marking.pages import pages
from svm_course.teacher.marking.problem_sets import (
    ProblemSet,
    add_earlier_wording,
    problem_sets,
)
from svm_course.teacher.marking.report import REPORT, report
from svm_course.teacher.marking.results import AWAITS, Result, results_of
from svm_course.teacher.marking.students import by_student
from svm_course.teacher.marking.submission import Submission, read_submission
from svm_course.teacher.marking.tables import printable
from svm_course.teacher.marking.upload import uploads
from svm_course.teacher.marking.worksheet import read_worksheet
from svm_course.teacher.migrations.marks import migrated
from svm_course.teacher.units import UnitError, read_unit

NOTHING_LOST = "None of your entries has been changed."


def read_options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="mark",
        description="Mark homework by its receipts. No student's code is run.",
    )
    parser.add_argument(
        "download",
        metavar="DOWNLOAD",
        type=users_path,
        help="a folder, where the results go too; or NAME.zip, for NAME-marked",
    )
    parser.add_argument(
        "--worksheet",
        metavar="CSV",
        type=users_path,
        help="Moodle's grading worksheet, Canvas's gradebook, or any list of the class",
    )
    parser.add_argument("--assignment", metavar="NAME", help="its column, in Canvas")
    parser.add_argument(
        "--unit",
        metavar="FILE",
        type=users_path,
        help="if it adds questions, or has an edited set",
    )
    options = parser.parse_args(arguments)
    download = options.download
    if not (download.is_dir() or (download.is_file() and is_zip(download.name))):
        parser.error(f"{download} is neither a folder nor a zip.")
    return options


def read_files(folder: Path, worksheet: Path | None, sets: list[ProblemSet]) -> Found:
    return {
        name: [read_submission(file, sets) for file in files_at(path, name)]
        for name, path in paths_in(folder).items()
        if not (is_own(name) or name == ENTRIES or path == worksheet)
    }


def on_order(downloads: list[Download]) -> list[str]:
    names = [each.name for each in downloads if each.is_zip and each.is_from_site]
    if len(names) < 2:
        return []
    return [f"Downloads, from the earliest to the latest: {', '.join(names)}."]


def summary(results: list[Result], strays: list[Submission], folder: Path) -> list[str]:
    lines = [f"{each.file}: {each.fault}" for each in strays]
    waiting = 0
    for result in results:
        said = result.faults + result.notes
        news = [each for each in said if not each.startswith(AWAITS)]
        waiting += news != said
        if news:
            submission = result.submission
            whose = submission.file or submission.student
            lines.append(f"{whose}: {' '.join(news)}")
    final = sum(result.total is not None for result in results)
    lines.append(f"Rows in {folder / REPORT}: {len(results)}.")
    lines.append(f"With a total, and a page in `feedback`: {final}.")
    if held := len(results) - final - waiting:
        lines.append(f"Held back, for the reasons above: {held}.")
    if waiting:
        lines.append(
            f"Awaiting your marks: {waiting}. Read the pages in `answers`, "
            f"type the marks in {folder / ENTRIES}, and run this again."
        )
    return lines


def mark(folder: Path, given: str, options: argparse.Namespace) -> list[str]:
    """Bring the folder up to date. Returns what to tell the teacher.

    `given` is the name, within the folder, of the zip that the teacher named, or "".
    """
    entries = folder / ENTRIES
    refuse_workbooks(folder)
    separator = entries_table(entries).separator
    worksheet = options.worksheet
    sheet = read_worksheet(worksheet, options.assignment) if worksheet else None
    sets = problem_sets(read_unit(options.unit) if options.unit else None)
    add_earlier_wording(sets, Memory(folder, "questions"))
    found = read_files(folder, worksheet, sets)
    downloads = downloads_of(found, folder, given, sheet.roll if sheet else {})
    files = [file for each in downloads for file in each.files]
    usual = commonest_set(files) or sets[0]
    sets.sort(key=lambda each: each is not usual)
    give_sets(downloads, usual)
    unknown = [each for each in files if each.unknown_parts]
    if unknown and not options.unit:
        raise Refused(f"{unknown[0].file} has a question of yours. Give --unit FILE.")
    for each in unknown:
        each.notes.append(
            "It has a question that the unit lacks, which was not marked."
        )
    submissions, strays = by_student(downloads)
    if not entries.exists() and (folder / REPORT).exists():
        (folder / RECORD).unlink(missing_ok=True)  # keep the only copy of those marks
        add_entries(entries, migrated(folder / REPORT, files, sets))
    if not submissions and not entries.exists():
        raise Refused(f"There is no notebook in {folder}.")

    owners = owners_of(read_entries(entries), submissions, files, sets)
    add_entries(entries, missing_entries(submissions, owners))
    owners = owners_of(read_entries(entries), submissions, files, sets)
    results = results_of(submissions, owners)

    made, on_class = uploads(sheet, results, downloads, given, folder)
    made |= pages(results) | {REPORT: report(results, separator)}
    kept = write_output(folder, made)
    lines = on_order(downloads) + summary(results, strays, folder) + on_class
    if kept:
        lines.append(
            f"Files that were not as the marker left them are now in {kept[0].parent}. "
            f"Of what you type, only what is in {ENTRIES} counts."
        )
    return lines


def main(arguments: list[str]) -> int:
    options = read_options(arguments)
    download = options.download
    folder = folder_for(download)
    lines = [] if folder.exists() else [on_new_folder(folder)]
    try:
        if download.is_file():
            require_readable(download)
        (folder / OWN_FOLDER).mkdir(parents=True, exist_ok=True)
        with FileLock(folder / OWN_FOLDER / "lock", timeout=0):
            remove_drafts(folder)
            given = ""
            if download.is_file():
                given = kept_copy(download, folder).relative_to(folder).as_posix()
            lines += mark(folder, given, options)
    except Timeout:
        sys.exit(f"{folder} is being marked already. Let that run finish.")
    except (Refused, UnitError) as fault:
        sys.exit(f"{fault}\n{NOTHING_LOST}")
    except OSError as error:
        advice = "If a spreadsheet has that file open, close it."
        if error.errno == errno.ENOSPC:
            advice = "Make room on the disk, and run this again."
        sys.exit(f"Marking had to stop: {error}\n{advice} {NOTHING_LOST}")
    print("\n".join(map(printable, lines)))
    return 0


if __name__ == "__main__":
    with suppress(locale.Error):
        locale.setlocale(locale.LC_NUMERIC, "")  # it decides a new CSV file's separator
    sys.exit(main(sys.argv[1:]))
