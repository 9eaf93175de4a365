import re
from importlib import import_module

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


def test_every_name_in_the_manuals_table_of_modules_can_be_imported():
    manual = (ROOT / "docs" / "helpers.md").read_text(encoding="utf-8")
    table = manual.partition("| Module | Name |")[2].partition("\n\n")[0]
    rows = [row.split("|")[1:3] for row in table.splitlines()[2:]]
    assert rows
    for module_name, names in rows:
        if module_name.strip():  # a blank stands for the module above
            module = import_module(module_name.strip(" `"))
        for name in re.findall(r"`(\w+)[^`]*`", names):
            assert hasattr(module, name), (module, name)
