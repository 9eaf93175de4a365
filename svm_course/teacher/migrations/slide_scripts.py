"""Move the slides that notebooks keep in their cells' metadata into Markdown decks.

The notebook gains the names that its deck needs. Whatever is replaced is kept, with
".original" after its name.
"""

import re
import shutil
from itertools import chain, count, groupby
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from svm_course.layout import NOTEBOOKS, TEACHING
from svm_course.teacher.book.errors import BookError
from svm_course.teacher.book.pages import DROPPED_TAGS, code_for_book, prose_for_book
from svm_course.teacher.slides.parts import (
    Cell,
    Part,
    cells_of,
    markdown_parts,
    named,
    plain,
)
from svm_course.teacher.slides.syntax import DeckError, text_of
from svm_course.teacher.slides.usual import usual_entries

REFERENCE = re.compile(r"(\+ )?@(\w+) ?(?:(\d+)$|(.*))")
ROLES = {"What you should see": "answer", "": "remark"}  # of a cell, by its fold


class Converter:
    """Writes a notebook's deck, and gives the notebook the names that the deck uses."""

    def __init__(self, notebook: NotebookNode) -> None:
        self.sources = [cell for cell in notebook.cells if is_in_book(cell)]
        self.cells = self.as_in_book()
        self.title = ""  # of the latest slide
        self.lines: list[str] = []

    def as_in_book(self) -> list[Cell]:
        shown = [NotebookNode(cell, source=text_in_book(cell)) for cell in self.sources]
        for cell in shown:
            if "exercise" in cell.metadata.get("tags", []):
                cell.outputs = []
        return cells_of(NotebookNode(cells=shown))

    def new_name(self, words: str, kind: str) -> str:
        """These words, or these and a few more, as a name that nothing has yet."""
        parts = [part for cell in self.cells for part in cell.parts]
        taken = {plain(name) for part in parts for name in (*part.names, part.heading)}
        numbered = (f"{words}, {kind} {number}" for number in count(2))
        names = chain([words, f"{words}, {kind}"], numbered)
        return next(name for name in names if plain(name) not in taken)

    def name_for(self, place: int, kind: str, position: int = 1) -> str:
        """A name that means only this part, or this cell. It is given if need be."""
        cell = self.cells[place]
        alike = [part for part in cell.parts if kind in (part.kind, "cell")]
        if not 1 <= position <= len(alike):
            first_line = self.sources[place].source.partition("\n")[0]
            raise DeckError(f"The cell {first_line!r} has no {kind} {position}.")
        candidates = alike if kind == "cell" else [alike[position - 1]]
        for name in (name for part in candidates for name in part.names):
            if len(name) > 2 and len(named(self.cells, kind, name)) == 1:
                return plain(name) if re.search(r": |/|\.\.\.", name) else name
        after_hint = [part for part in candidates if part.fold != "Hint"]
        self.give_name(place, (after_hint or candidates)[0], kind)
        return self.name_for(place, kind, position)

    def give_name(self, place: int, part: Part, kind: str) -> None:
        cell = self.cells[place]
        source = self.sources[place]
        words = re.sub(r"[\\$`*'’]", "", self.subject(place))
        if not cell.is_prose:
            if kind != "cell" and [each.kind for each in cell.parts].count(kind) > 1:
                raise DeckError("Give each figure that a slide picks its own cell.")
            source.source = f"# {self.new_name(words, 'in code')}\n{source.source}"
        else:
            if kind == "cell" or part.fold == "Solution":
                words = f"{ROLES.get(part.fold, part.fold)} {words}"
            name = plain(self.new_name(words, kind.replace("cell", "more")))
            start = start_of(source.source, cell.parts[cell.parts.index(part) :])
            above, below = source.source[:start], source.source[start:]
            source.source = f"{above}<!-- name: {name} -->\n{below}"
        self.cells = self.as_in_book()

    def subject(self, place: int) -> str:
        """What a cell is about: its exercise, or else its slide or its section."""
        heading = self.cells[place].parts[-1].heading
        if heading == "Exercises":
            folds = {part.fold for part in self.cells[place].parts}
            near = self.sources[place - 1 :] if any(folds) else self.sources[place:]
            for cell in near[:2]:
                if check := re.search(r"check\(\s*\w+\.(\w+)", cell.source):
                    return check[1].replace("_", " ")
            earlier = "\n".join(cell.source for cell in self.sources[: place + 1])
            return ["exercise", *re.findall(r"\*\*\d+\. (.+?)\*\*", earlier)][-1]
        subject = heading if self.title in ("", "Predict first") else self.title
        return subject or "opening"

    def add_script(self, place: int, script: list[str]) -> None:
        """Write a cell's lines. A slide that shows none of it takes its notes."""
        slides: list[list[str]] = [[]]
        for line in script:
            if line.startswith("# "):
                slides.append([])
            slides[-1].append(line)
        for lines in filter(None, slides):
            self.lines += [self.translated(place, line) for line in lines]
            if not any(map(REFERENCE.match, lines)):
                self.lines.append(f"@notes {self.name_for(place, 'cell')}")

    def translated(self, place: int, line: str) -> str:
        if line.startswith("# "):
            self.title = line.removeprefix("# ")
            return f"#{line}"
        reference = REFERENCE.match(line)
        if not reference:
            return line
        waits, kind, position, stretch = reference.groups("")
        name = self.name_for(place, kind, int(position or 1))
        return f"{waits}@{kind} {name}{': ' * bool(stretch)}{stretch}"

    def treatment(self, place: int) -> str:
        cell = self.cells[place]
        if "map" in cell.tags:
            return "map"
        if "slide" in self.sources[place].metadata:
            return "script"
        entries = usual_entries(cell)
        shown = [entry[0] for entry in entries if not isinstance(entry, str)]
        # A plain list or paragraph had no slide unless a script asked for one.
        had_slides = any(
            part.kind not in ("list", "paragraph")
            or part.fold
            or part not in cell.parts
            for part in shown
        ) or any(part.heading == "Take-aways" for part in shown)
        return "usual" if had_slides else "none"

    def deck(self) -> str:
        for treatment, run in groupby(range(len(self.cells)), self.treatment):
            places = list(run)
            if treatment == "map":
                self.lines.append("@map")
            elif treatment == "usual":
                self.title = ""
                ends = dict.fromkeys([places[0], places[-1]])
                names = [self.name_for(place, "cell") for place in ends]
                self.lines.append(f"@usual {' ... '.join(names)}")
            for place in places:
                script = self.sources[place].metadata.get("slide", [])
                if not isinstance(script, list):
                    raise DeckError('The metadata "slide" must be a list of lines.')
                if treatment == "map":  # whose tables a unit replaces
                    script = [line for line in script if line[:1] not in "#@"]
                self.add_script(place, script)
        return "\n\n".join(self.lines) + "\n"


def text_in_book(cell: NotebookNode) -> str:
    is_code = cell.cell_type == "code"
    return code_for_book(cell) if is_code else prose_for_book(cell.source)


def is_in_book(cell: NotebookNode) -> bool:
    is_dropped = DROPPED_TAGS & set(cell.metadata.get("tags", []))
    return not is_dropped and bool(text_in_book(cell).strip())


def start_of(markdown: str, onwards: list[Part]) -> int:
    """Where a cell's last few blocks begin. The book may have dropped some between."""
    wanted = [part.source for part in onwards]
    gaps = [gap.end() for gap in re.finditer(r"\A|\n", markdown)]
    for gap in reversed(gaps):
        parts = markdown_parts(prose_for_book(markdown[gap:]))
        if [part.source for part in parts] == wanted:
            return gap
    raise DeckError(f"Put a blank line before {wanted[0]!r}.")


def with_teaching_from(ours: str, deck: str) -> str:
    """Add the aim, demonstrations and exit questions, which no script held."""
    for figure, steps in re.findall(r"(?m)^(@figure .*\n)((?:\n?@s[ht]o.*\n)+)", ours):
        deck = deck.replace(figure, figure + steps, 1)
    aim = "".join(re.findall(r"(?s)\nNotes:\n.*?\n(?=## |@usual)", f"\n{ours}")[:1])
    questions = "".join(re.findall(r"(?s)\n## Exit question.*?(?=\n<!--|\Z)", ours))
    start = re.search(r"(?m)^(?:## |@usual|\Z)", deck)
    assert start
    return (deck[: start.start()] + aim + deck[start.start() :] + questions).lstrip()


def keep_original(path: Path) -> None:
    copies = (Path(f"{path}.original-{n}".removesuffix("-1")) for n in count(1))
    copy = next(copy for copy in copies if not copy.exists())
    shutil.copy2(path, copy)
    print(f"Kept {copy}")


def convert(path: Path) -> None:
    """Write a notebook's deck: beside it, or for a lesson, among the course's."""
    notebook = nbformat.read(path, as_version=4)
    if not any("slide" in cell.metadata for cell in notebook.cells):
        print(f"{path} has no slides in its metadata, and is left as it is.")
        return
    text = Converter(notebook).deck()
    ours = TEACHING / "slides" / f"{path.stem}.md"
    if ours.exists():
        text = with_teaching_from(text_of(ours), text)
    deck = ours if path.parent == NOTEBOOKS else path.with_suffix(".md")
    for cell in notebook.cells:
        cell.metadata.pop("slide", None)
    for replaced in filter(Path.exists, [path, deck]):
        keep_original(replaced)
    deck.write_text(text, encoding="utf-8", newline="\n")
    nbformat.write(notebook, path)
    print(f"Wrote {deck}")


def require_converted(path: Path, page: NotebookNode) -> None:
    if any("slide" in cell.metadata for cell in page.cells):
        raise BookError(
            f"{path} keeps slides in its cells' metadata. To move them "
            f'into a deck, run: python start.py convert-slides "{path}"'
        )
