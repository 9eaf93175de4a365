"""The book of a teacher's unit: what it holds, where it goes, and what is redrawn."""

import os
import subprocess
import sys
from base64 import b64encode
from io import BytesIO
from urllib.parse import unquote, urldefrag

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output, new_raw_cell
from PIL import Image

from svm_course.commands import USERS_FOLDER
from svm_course.layout import NOTEBOOKS, ROOT, TEACHING
from svm_course.teacher.book import workers
from svm_course.teacher.book.destination import put_in_place, site_of
from svm_course.teacher.book.errors import BookError
from svm_course.teacher.commands.build import build
from svm_course.teacher.units import read_unit
from svm_widgets.live import WIDGET_VIEW
from tests.support.commands import write_notebook

pytestmark = [
    pytest.mark.one_python,
    pytest.mark.sweep,
    pytest.mark.xdist_group("book of a unit"),
]

TITLE = """<b>R&amp;D</b> -- "$5 *or* $6" {{x}} 機械"""
TEACHER = "Zoë <z@example.org> O'Neil"
OWN = "Ma leçon (n° 1) #2"


def png(colour):
    file = BytesIO()
    Image.new("RGB", (30, 20), colour).save(file, "png")
    return file.getvalue()


def write_unit(folder, *lessons):
    text = f"title = '''{TITLE}'''\nteacher = \"{TEACHER}\"\nlessons = {list(lessons)}"
    (folder / "unit.toml").write_text(text, encoding="utf-8")
    return read_unit(folder / "unit.toml")


def shown(source, data):
    return new_code_cell(source, outputs=[new_output("display_data", data)])


def soup(site, name):
    return BeautifulSoup((site / f"{name}.html").read_bytes(), "html.parser")


def texts(page, selector):
    return [node.get_text().strip() for node in page.select(selector)]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Two of our lessons, one with a picture added, and two of a teacher's."""
    folder = tmp_path_factory.mktemp("my unit")
    (folder / "my photo.png").write_bytes(png("red"))
    attached = {"a b.png": {"image/png": b64encode(png("blue")).decode()}}
    error = new_output("error", ename="E", evalue="", traceback=["\x1b[31mOh no"])
    view = {"model_id": "1", "version_major": 2, "version_minor": 0}
    write_notebook(
        folder / f"{OWN}.ipynb",
        "---\nBefore any heading\n\n---",
        "### Deep first\n\n# One top\n\n#### Skipped\n\n# Another top",
        '![beside](my%20photo.png) <img src="my photo.png" width="9">',
        new_markdown_cell("![pasted](attachment:a%20b.png)", attachments=attached),
        "Thus\n\\begin{align}\na &= b \\\\\nc &= d\n\\end{align}\nand $$e$$ too.",
        "$$\\begin{align}\nf &= g \\\\\nh &= i\n\\end{align}$$",
        '<a id="mark"></a> [here](#mark), [top](#Another-top), [bare](bare.ipynb)',
        '[gone](11_soft_margin.ipynb), <a href="12_kernels.ipynb">gone too</a>',
        new_raw_cell("raw <text>"),
        new_code_cell("%matplotlib inline\n!ls\ncheck(mine)"),
        new_code_cell("1 / 0", outputs=[error]),
        shown("plt.show()", {"image/png": b64encode(png("green")).decode()}),
        shown("frame", {"text/html": "<table><tr><td>7</td></tr></table>"}),
        shown("interact(f)", {WIDGET_VIEW: view, "text/plain": "interactive(a=1)"}),
    )
    (folder / "reference.md").write_text("# Mine\n\n![mine](my%20photo.png)")
    write_notebook(
        folder / "bare.ipynb", "```\n# a comment\n```", new_code_cell("x = 1")
    )
    ours = nbformat.read(NOTEBOOKS / "04_vectorized_objective.ipynb", 4)
    ours.cells.insert(1, new_markdown_cell("![added](<my photo.png>)"))
    nbformat.write(ours, folder / "04_vectorized_objective.ipynb")
    lessons = ["13", f"{OWN}.ipynb", "04_vectorized_objective.ipynb", "bare.ipynb"]
    write_unit(folder, *lessons)
    book = [sys.executable, "-m", "svm_course.teacher.commands.book"]
    run = subprocess.run(
        [*book, "--unit", "unit.toml"],
        cwd=ROOT,
        env=os.environ | {USERS_FOLDER: str(folder)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    assert "WARNING" not in run.stderr
    return folder / "unit-build" / "book"


def test_the_book_has_just_the_units_lessons_in_order_and_by_part(site):
    names = ["13_real_data", OWN, "04_vectorized_objective", "bare"]
    names += ["svm_glossary", "reference"]
    pages = {path.stem for path in site.glob("*.html")}
    assert pages == {*names, "index", "search", "genindex"}
    front = soup(site, "index")
    links = [unquote(link["href"]) for link in front.select(".sidebar-tree a")]
    assert links == [f"{name}.html" for name in names]
    groups = [caption[:6] for caption in texts(front, ".sidebar-tree .caption")]
    assert groups == ["The SV", "From t", "To loo"]
    assert [unquote(link["href"]) for link in front.select("td a")] == links[:-2]
    assert texts(front, "td a")[-1] == "bare"
    assert soup(site, OWN).select_one("a.next-page")["href"] == links[2]


def test_the_title_and_the_teacher_are_text(site):
    front = soup(site, "index")
    assert texts(front, "h1") == [f"{TITLE}¶"]
    assert texts(front, "head title, .sidebar-brand-text") == [TITLE, TITLE]
    assert texts(front, "article")[0].startswith(TITLE)
    assert TEACHER in texts(front, "article em")


def test_every_link_and_picture_leads_somewhere(site):
    for path in site.glob("*.html"):
        for node in soup(site, path.stem).select("article a[href], article img"):
            address, anchor = urldefrag(node.get("href") or node["src"])
            if ":" not in address:
                target = site / unquote(address) if address else path
                assert target.is_file(), (path.name, address)
                assert not anchor or soup(site, target.stem).find(id=unquote(anchor))


def test_a_teachers_notebook_loses_nothing(site):
    page = soup(site, OWN).article
    words = ["Before any", "gone, gone too", "raw <text>", "check(mine)", "Oh no"]
    for phrase in [*words, "%matplotlib", "a live widget"]:
        assert phrase in page.get_text()
    assert len(page.select("h1")) == 1
    assert len(page.select("img")) == 4
    assert texts(page, "td") == ["7"]
    assert len(page.select("div.math")) == 3
    assert "split" not in page.get_text()
    assert soup(site, "04_vectorized_objective").select("img[alt=added]")


def test_every_lessons_fault_is_named_before_anything_is_drawn(tmp_path, monkeypatch):
    monkeypatch.delattr(workers, "draw_all")
    write_notebook(tmp_path / "a.ipynb", "![](lost.png)")
    write_notebook(tmp_path / "b.ipynb", "![](attachment:gone.png)")
    unit = write_unit(tmp_path, "00", "a.ipynb", "b.ipynb")
    with pytest.raises(BookError, match=r"(?s)a.ipynb.*lost.png.*b.ipynb.*gone.png"):
        build(tmp_path / "book", unit, cache=tmp_path / "cache")


def test_a_rebuild_shows_each_edit_and_no_lesson_that_has_left(tmp_path):
    def rebuild(*lessons):
        build(tmp_path / "book", write_unit(tmp_path, *lessons), cache=tmp_path / "c")
        return texts(soup(tmp_path / "book", "a"), ".sidebar-tree a")[:-2]

    write_notebook(tmp_path / "a.ipynb", "# First")
    write_notebook(tmp_path / "b.ipynb", "# Second")
    write_notebook(tmp_path / "c.ipynb", "# Third")
    assert rebuild("a.ipynb", "b.ipynb", "c.ipynb") == ["First", "Second", "Third"]
    write_notebook(tmp_path / "b.ipynb", "# Renamed")
    assert rebuild("a.ipynb", "b.ipynb") == ["First", "Renamed"]
    assert list((tmp_path / "book").rglob("c.html")) == []


def test_each_unit_has_a_folder_of_its_own(tmp_path):
    units = [read_unit(path) for path in TEACHING.glob("units/*.toml")]
    shipped = [site_of(unit, slides) for unit in units for slides in (False, True)]
    assert not any(one in other.parents for one in shipped for other in shipped)
    assert len(set(shipped)) == len(shipped)
    assert all(site.is_relative_to(ROOT / "build") for site in shipped)
    assert site_of(read_unit()) == ROOT / "build" / "book"
    assert site_of(read_unit(), with_slides=True) == ROOT / "build" / "teacher"
    unit = write_unit(tmp_path, "00")
    site_of(unit).mkdir()
    with pytest.raises(BookError, match="was not made by this command"):
        site_of(unit)


def test_a_teachers_files_in_the_book_are_never_lost(tmp_path):
    def rebuild(page):
        built = tmp_path / f"with {page}"
        (built / "slides").mkdir(parents=True)
        (built / page).write_text("ours")
        put_in_place(built, site)

    site = tmp_path / "book"
    rebuild("old.html")
    for name in ["slides/printed.pdf", "mine.html"]:
        (site / name).write_text("mine")
    rebuild("new.html")
    assert not (site / "old.html").exists()
    with pytest.raises(BookError, match="mine.html"):
        rebuild("mine.html")
    assert (site / "new.html").exists()
    assert (site / "slides/printed.pdf").read_text() == "mine"
    assert (site / "mine.html").read_text() == "mine"
