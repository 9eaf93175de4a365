import re

import pytest

from svm_course.layout import ROOT


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {
        re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        for heading in headings
    }


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *ROOT.glob("docs/*.md")], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)(`+).+?\1", "", page.read_text(encoding="utf-8"))
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', prose):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_example_with_scikit_learn_runs(capsys):
    manual = (ROOT / "docs" / "scikit-learn.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], {})
    assert capsys.readouterr().out.startswith("True\nNearly optimal")


def test_the_example_in_the_manual_runs(capsys):
    manual = (ROOT / "docs" / "helpers.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", manual, re.S)[1], {})
    assert re.search(r"0\.8571\d* \['Gentoo'\]", capsys.readouterr().out)
