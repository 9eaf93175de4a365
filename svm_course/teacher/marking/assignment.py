"""Which problem set a worksheet is for, in a folder that may hold a whole term."""

from statistics import mode

from svm_course.teacher.marking import Refused
from svm_course.teacher.marking.arrivals import Download
from svm_course.teacher.marking.claims import why_not_listed
from svm_course.teacher.marking.memory import Memory
from svm_course.teacher.marking.worksheet import Worksheet

SEVERAL_SETS = (
    "This folder holds downloads of sets {sets}, and the worksheet does not say "
    "which it is for. Run `mark` on the zip of that set, which may lie in this folder. "
    "If you have no zip, give each set a folder of its own."
)
ANOTHER_WORKSHEET = "The worksheet is for set {its}, and this download is of set {now}."
ANOTHER_SET = (
    'The column "{column}" got the grades of set {earlier}, and this download is of '
    "set {now}. Check the download and --assignment. If it was the earlier run that "
    "was wrong, delete {path}."
)


def asked_sets(downloads: list[Download]) -> set[int]:
    """The sets that these downloads collected. A site's say more than mail does."""
    from_site = [each for each in downloads if each.is_from_site]
    usual = (each.usual_set() for each in from_site or downloads)
    return {each.number for each in usual if each}


def set_number_for(
    sheet: Worksheet, downloads: list[Download], given: str, columns: Memory
) -> int:
    """The number of the set. Raises `Refused` if it is not known."""
    files = [file for each in downloads for file in each.files]
    named = asked_sets([each for each in downloads if each.name == given])
    listed = [each for each in files if not why_not_listed(each.sender, sheet)]
    if sheet.site == "Moodle" and listed:  # it numbers students anew in each assignment
        number = mode(each.asked_set.number for each in listed)
        if named - {number}:
            raise Refused(ANOTHER_WORKSHEET.format(its=number, now=max(named)))
        return number

    numbers = named or asked_sets(downloads)
    numbers = numbers or {each.problem_set.number for each in files}
    if not numbers:
        raise Refused("This folder holds no download.")
    if not sheet.site:
        return max(numbers)

    column = sheet.headings[sheet.grade]
    earlier = columns.facts.get(column)
    if earlier in numbers:
        return earlier
    if earlier:
        facts = {"column": column, "earlier": earlier, "now": max(numbers)}
        raise Refused(ANOTHER_SET.format(**facts, path=columns.path))
    unused = numbers - set(columns.facts.values()) or numbers
    if len(unused) > 1:
        sets = " and ".join(map(str, sorted(numbers)))
        raise Refused(SEVERAL_SETS.format(sets=sets))
    return unused.pop()
