"""What a deck's file puts on the slides, and what it is told when it cannot."""

import pytest
from nbformat.v4 import new_code_cell, new_output

from svm_course.teacher import slides
from svm_course.teacher.book.errors import BookError
from svm_course.teacher.slides import parts
from svm_widgets.pictures import image_tag
from tests.support.commands import write_notebook
from tests.support.decks import decks_in, pages_of, shown, unit_with, words

CODE = "def f(x):\n    a = 1\n    b = 2\n    return a < b"
FORMULAS = "## Bowls\n\nSome talk.\n$$a$$\n\n<!-- name: second -->\n$$b$$\nMore talk."
PLOT = {"image/png": "AAAA\n", "text/plain": "<Fig>"}


def own_lesson(folder, deck, *lines, prose=FORMULAS):
    """A unit of one notebook, which has none of the course's conventions."""
    write_notebook(
        folder / "new.ipynb",
        "# New\n\n**Why?**\n\nAllow a minute.",
        prose,
        new_code_cell(CODE, outputs=[new_output("stream", text="<b>1</b>\n")]),
        new_code_cell("plt.show()", outputs=[new_output("display_data", PLOT)]),
    )
    if deck is not None:
        (folder / "new.md").write_text(deck, encoding="utf-8")
    return unit_with(folder, 'lessons = ["new.ipynb"]', *lines)


def slides_of(folder, deck, **options):
    return decks_in(own_lesson(folder, deck, **options))["new"].slides


@pytest.mark.parametrize("heading", ["# Why", "## Why", "### Why"])
@pytest.mark.parametrize("bullet", "-*+")
def test_a_heading_and_three_bullets_make_a_slide(tmp_path, heading, bullet):
    _, slide = slides_of(tmp_path, f"{heading}\n{bullet} a\n{bullet} b\n{bullet} c")
    assert slide.title == "Why"
    assert " ".join(shown(slide)) == "a b c"


def test_habits_of_markdown_make_no_empty_slide(tmp_path):
    deck = "# New\n\n---\n\n## One\n- a\n\n---\n\n##Two\n- b"
    assert [slide.title for slide in slides_of(tmp_path, deck)] == ["New", "One", "Two"]


@pytest.mark.parametrize(
    "markdown", ["![A cat](a cat.png)\nA caption.", '<img src="a cat.png">']
)
def test_a_picture_goes_into_its_slide(tmp_path, markdown):
    (tmp_path / "a cat.png").write_bytes(b"cat")
    _, slide = slides_of(tmp_path, f"## Look\n{markdown}")
    assert 'src="data:image/png;base64,Y2F0"' in slide.html()
    assert "is-picture" in slide.html()


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("```python\n# a comment\n@cache\n```", "# a comment @cache"),
        ("$$a\n+ b$$", r"\[a + b\]"),
        ("\\begin{align}a\\end{align}", r"\[\begin{align}a\end{align}\]"),
        ("    indented", "indented"),
        ("<div>boxed</div>", "boxed"),
        ("> quoted", "quoted"),
        ("<!--\n## Hidden\n-->\nseen", "seen"),
        ("\\@ home", "@ home"),
    ],
)
def test_no_kind_of_markdown_is_dropped(tmp_path, markdown, expected):
    _, slide = slides_of(tmp_path, f"## Look\n\n{markdown}")
    assert shown(slide) == [expected]


def test_a_slide_takes_parts_by_name_and_their_prose_as_notes(tmp_path):
    deck = "## Two\n@formula Second\n+ So *there*.\n@code f: a = ... b =\n+ @output f"
    cover, slide = slides_of(tmp_path, f"{deck}\nNotes: Slowly.")
    assert shown(slide) == [r"\[b\]", "So there.", "a = 1 b = 2", "<b>1</b>"]
    assert [waits for _, waits in slide.items] == [False, True, False, True]
    assert words(slide.notes).startswith("Slowly. Some talk.")
    assert (cover.title, shown(cover)) == ("New", ["Why?"])
    assert "Allow a minute." in words(cover.notes)


def test_one_more_formula_in_the_cell_changes_no_slide(tmp_path):
    prose = FORMULAS.replace("$$a$$", "$$a$$\n\n$$c$$")
    _, slide = slides_of(tmp_path, "## Two\n@formula second", prose=prose)
    assert shown(slide) == [r"\[b\]"]


def test_a_heading_names_the_only_figure_under_it(tmp_path):
    _, slide = slides_of(tmp_path, "## Look\n@figure Bowls")
    assert image_tag(b"\0\0\0", "<Fig>") in slide.html()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("@formula third", 'no formula called "third". Its names are: Bowls; second'),
        ("@formula Bowls", "more than one formula"),
        ("@formula 1", 'no formula called "1"'),
        ("@formla second", "@formla means nothing"),
        ("![A cat](cat.png)", "cat.png is missing"),
        ("@show C = 1", "must follow a @figure"),
        ("@minutes ten", "@minutes 10"),
        ("@usual f", "gives no slide"),
        ("@formula 77/second", "The unit has new"),
        ("::: notes\n## Timing", "never closed"),
        ("<!-- unfinished", "End it with -->"),
        ("```python\nNotes: hush", "End it with ```"),
    ],
)
def test_a_line_that_cannot_be_carried_out_is_named(tmp_path, line, message):
    with pytest.raises(BookError, match=f"new.md, line 5: .*{message}"):
        slides_of(tmp_path, f"## Look\n\nWords.\n\n{line}\n")


def test_a_notebook_with_no_deck_gets_the_usual_slides(tmp_path):
    prose = "## Bowls\n\nTalk.\n\n- a\n- b\n\n$$x$$\n\n**Predict first.** Up?"
    _, *others = slides_of(tmp_path, None, prose=prose)
    assert [(slide.title, shown(slide)) for slide in others[:4]] == [
        ("Bowls", ["a b"]),
        ("Bowls", [r"\[x\]"]),
        ("Predict first", ["Up?"]),
        ("Bowls", [""]),  # the figure
    ]


def test_the_title_and_the_teacher_are_shown_as_text(tmp_path):
    unit = own_lesson(tmp_path, None, "teacher = 'A <b> & *c*'")
    slides.write_slides(tmp_path, unit, pages_of(unit))
    for name in ["index", "new"]:
        page = (tmp_path / "slides" / f"{name}.html").read_text("utf-8")
        assert "Mine" in page
        assert "A &lt;b&gt; &amp; *c*" in page


def class_unit(folder, deck):
    (folder / "class.md").write_text(deck, encoding="utf-8")
    return unit_with(folder, 'lessons = ["01", "11"]', 'decks = ["class.md"]')


def test_a_deck_for_a_class_takes_slides_and_parts_and_keeps_the_time(tmp_path):
    unit = class_unit(
        tmp_path,
        "# Monday\n@minutes 5\n@slides 01/Exit question 1 ... Exit question 2\n"
        "@minutes 10: cut this\n## Mine\n@figure 11/C and spread\n@show C = 100",
    )
    cover, first, second, own = decks_in(unit)["class"].slides
    assert (cover.title, second.title) == ("Monday", "Exit question 2")
    assert words(first.notes).startswith("Minutes 0 to 5.")
    assert words(own.notes).startswith("Minutes 5 to 15. cut this")
    assert 100 in slides.named_stops(unit, unit.lessons[1])["C"]
    assert "C" not in slides.named_stops(unit, unit.lessons[0])


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("\n@slides 01/Gone", "They are: .*The primal problem"),
        ("\n@slides 11/Solution", "that just one slide has"),
        ("\n@formula soft-dual", "Name a lesson first"),
        ("@figure 11/C and spread\n@show gamma = 1", "no slider called gamma"),
        ("@figure 11/C and spread\n@show C is 1", "sets no slider"),
    ],
)
def test_a_fault_in_a_deck_for_a_class_is_named(tmp_path, lines, message):
    with pytest.raises(BookError, match=f"class.md, line 3: .*{message}"):
        decks_in(class_unit(tmp_path, f"# Monday\n{lines}"))


def test_slides_from_a_lesson_that_the_unit_lacks_are_left_out_aloud(tmp_path, capsys):
    unit = unit_with(tmp_path, 'lessons = ["00", "01"]', 'decks = ["90_minutes.md"]')
    slides.print_notices(list(decks_in(unit).values()), unit)
    notices = capsys.readouterr().out
    assert "left out, since the unit has no lesson 09" in notices
    assert "reread" not in notices


def test_the_first_deck_shows_the_units_map_and_no_other(tmp_path):
    unit = unit_with(tmp_path, 'lessons = ["00", "01", "11"]')
    html = "".join(slide.html() for slide in decks_in(unit)["00_start_here"].slides)
    assert "11 · The soft margin" in html
    assert "12 · Kernels" not in html
    assert "routes" not in html


def test_lines_that_the_code_lacks_give_the_whole_cell_and_a_notice(tmp_path, capsys):
    unit = own_lesson(tmp_path, "## Look\n@code f: b = ... a =")
    decks = decks_in(unit)
    assert shown(decks["new"].slides[1]) == [" ".join(CODE.split())]
    slides.print_notices(list(decks.values()), unit)
    assert "line 2: No line of that code begins with 'a ='" in capsys.readouterr().out


@pytest.mark.parametrize(("line", "borrows"), [("", True), ("@notes f", False)])
def test_a_deck_that_places_its_notes_borrows_no_others(tmp_path, line, borrows):
    every_slide = slides_of(tmp_path, f"## Look\n@code f\n{line}")
    notes = words(note for slide in every_slide for note in slide.notes)
    assert "Allow a minute." in notes
    assert ("Some talk." in notes) == borrows


def test_a_short_result_is_larger_than_a_long_one():
    sizes = [parts.output_size(text) for text in ["b = 1", "x" * 60, "x\n" * 20]]
    assert sizes == [40, 30, 21]


@pytest.mark.parametrize(
    "notes",
    [
        "???\nHush",
        "Note:\nHush",
        "NOTES: Hush",
        "Speaker notes: Hush",
        "???\nHush\n## Timing\nHush",
        "::: {.notes}\nHush\n::: tip\n## Timing\n:::\n\n---\nHush\n:::",
        '<aside class="notes">Hush\n### Timing\n</aside>',
        '<div class="notes">Hush\n<div>a</div>\nHush</div>',
    ],
)
def test_notes_in_another_programs_style_are_not_shown(tmp_path, notes):
    _, slide = slides_of(
        tmp_path, f"---\nclass: middle\n\n## A {{.small}}\n\nb\n{notes}"
    )
    assert (slide.title, shown(slide)) == ("A", ["b"])
    assert words(slide.notes).startswith("Hush")


def test_a_remark_that_may_be_a_note_is_hidden_and_named(tmp_path):
    deck = decks_in(own_lesson(tmp_path, "## A\nNote: b"))["new"]
    assert shown(deck.slides[1]) == []
    assert "goes to the speaker" in deck.notices[0]


def test_front_matter_gives_only_the_title(tmp_path):
    deck = (
        '---\ntitle: "Monday: slack"\nformat:\n  revealjs: {}\n---\n\n## A\nb\n. . .\nc'
    )
    cover, slide = decks_in(class_unit(tmp_path, deck))["class"].slides
    assert (cover.title, shown(cover)) == ("Monday: slack", [])
    assert [waits for _, waits in slide.items] == [False, True]


def test_a_picture_in_html_swallows_nothing_after_it(tmp_path):
    (tmp_path / "a(1).png").write_bytes(b"cat")
    prose = 'Talk.\n<img src="a(1).png">\n## Next\n- b'
    _, picture, bullets, *_ = slides_of(tmp_path, None, prose=prose)
    assert [part.kind for part, _ in picture.items] == ["picture"]
    assert (bullets.title, shown(bullets)) == ("Next", ["b"])


@pytest.mark.parametrize(
    "private",
    [
        '## Hush {visibility="hidden"}\nHush',
        '---\n<!-- .slide: data-visibility="hidden" -->\n## Hush\nHush',
        "---\nexclude: true\n\n# Hush\nHush",
        "### BEGIN SOLUTION\nHush\n### END SOLUTION",
    ],
)
def test_a_hidden_slide_or_a_solution_is_not_written(tmp_path, private):
    unit = own_lesson(tmp_path, f"## A\nb\n\n{private}\n\n## C\nShown")
    slides.write_slides(tmp_path, unit, pages_of(unit))
    page = (tmp_path / "slides" / "new.html").read_text("utf-8")
    assert "Shown" in page and "Hush" not in page


def test_a_formula_or_picture_within_a_paragraph_gets_a_slide(tmp_path):
    prose = "Talk.\n\n> If $$a$$ then\n\nSee ![b](https://a.example/b.png)"
    _, formula, picture, *_ = slides_of(tmp_path, None, prose=prose)
    assert (shown(formula), shown(picture)) == ([r"If \[a\] then"], ["See"])
