"""The one reader of Markdown finds what Jupyter shows, and changes nothing else."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from svm_course.teacher.markdown import blocks_in, rewritten, spans_in, without_comments

PIECES = [
    *'[]()!`$\\<>\n #-|"a',
    "](a.png)",
    "<!--",
    "-->",
    "$$",
    "```\n",
    "\n\n",
    "    ",
]
PIECES += ['<img src="a">', "[a]: b\n", "[a]", "> ", "\n|-|\n"]


@pytest.mark.parametrize(
    ("markdown", "paths"),
    [
        ("![a](plot(2).png 'Title') ![b](<c d.png>)", ["plot(2).png", "c d.png"]),
        ("![a](my plot.png) ![b](c.png?raw=true)", ["my plot.png", "c.png"]),
        ("![a]\n\n[A]: b.png", ["b.png"]),
        ("<center>\n<IMG width=9\n src=a.png></center>", ["a.png"]),
        ("$n![i](j)$ `![a](b)` \\![a](b) <!-- ![a](b) -->", []),
        ("    ![a](b)\n\n````\n```\n![a](b)\n````", []),
        ("It costs $5.\n\n![a](b.png)\n\nOr $6, or a `.\n\n![c](d) `", ["b.png", "d"]),
    ],
)
def test_pictures_are_found_where_they_are_shown(markdown, paths):
    assert [picture.path for picture in spans_in(markdown, "picture")] == paths


@pytest.mark.parametrize(
    ("markdown", "kinds"),
    [
        ("a\n$$\nb\n- c\n=\n$$\nd", "paragraph formula paragraph"),
        (
            "<img src='a'>\n## b\n![c](d) ![e](f)\ng",
            "picture heading picture paragraph",
        ),
        ("- a $$\nb\n# c\n\n$$d$$", "list heading formula"),
        ("Title\n=====\n| a |\n|---|\n| $|b|$ |", "heading table"),
    ],
)
def test_blocks_need_no_blank_lines(markdown, kinds):
    assert [block.kind for block in blocks_in(markdown)] == kinds.split()


@pytest.mark.parametrize(
    "markdown",
    [
        "a <!-- X\n\n- X -->",
        "[a <!-- X -->](b)",
        "<div>\n<!-- X -->\n</div>",
        "a <!-- X",
    ],
)
def test_a_comment_goes_wherever_it_stands(markdown):
    assert "X" not in without_comments(markdown)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_is_read_and_stays_as_it_is(text):
    assert rewritten(text, link=lambda span: span.source) == text
    assert all(block.source in text for block in blocks_in(text))
