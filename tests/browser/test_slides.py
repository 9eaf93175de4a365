"""The decks, opened from a folder with no network, and driven as a clicker would."""

import json
import re
from itertools import cycle

import pytest

from svm_course.layout import notebooks
from tests.support.demonstrations import demonstration, is_quoted_from
from tests.support.lab import page_faults
from tests.support.lessons import LESSONS
from tests.support.slides import ALL_PLACES, PLACE, VIEW, slide_faults, wait_for_deck

pytestmark = [pytest.mark.one_python, pytest.mark.xdist_group("book")]

DECKS = [*(path.stem for path in notebooks()), "90_minutes"]
FORWARD = ["PageDown", "Space", "ArrowRight", "ArrowDown"]
BACK = ["PageUp", "ArrowLeft", "ArrowUp", "Shift+Space"]
CAPTION = "section.present .svm-caption p"


@pytest.fixture
def open_deck(open_page):
    def open_deck(name):
        page = open_page(f"slides/{name}")
        wait_for_deck(page)
        return page

    return open_deck


def go_to(page, selector):
    """Jump to the start of the first slide that holds such an element."""
    script = """selector => Reveal.slide(
        Reveal.getSlides().findIndex(slide => slide.querySelector(selector)), 0, -1)"""
    page.evaluate(script, selector)
    return page.locator(f"section.present {selector}").first


@pytest.mark.parametrize("name", DECKS)
def test_keys_alone_reach_every_step_and_each_is_new_and_legible(open_deck, name):
    page = open_deck(name)
    if name[:2] in LESSONS:
        assert_demonstrations_open_on_their_first_steps(page, name[:2])
    places = page.evaluate(ALL_PLACES)
    faults = {}
    view = None
    for key, place in zip(cycle(FORWARD), places):
        before = view
        at, view = page.evaluate(f"[({PLACE})(), ({VIEW})()]")
        assert at == place
        assert view != before, place
        slide, step = place
        if step == 0 and (found := slide_faults(page)):  # later steps hold their room
            faults[slide + 1] = found
        page.keyboard.press(key)
    assert faults == {}
    assert page.locator("section.present h1").inner_text() == "The end"
    bodies = page.locator(".slides").evaluate_handle(
        "all => (all.querySelectorAll('aside').forEach(notes => notes.remove()), all)"
    )
    assert page_faults(bodies) == []


def test_the_keys_walk_back_through_every_step(open_deck):
    page = open_deck(LESSONS["00"].stem)
    *places, _ = page.evaluate(ALL_PLACES)
    page.keyboard.press("End")
    for key, place in zip(cycle(BACK), reversed(places)):
        page.keyboard.press(key)
        assert page.evaluate(PLACE) == place


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ("<pre style='font-size: 17px'>x = 1</pre>", "text of 17 px"),
        ("<div style='flex: none; height: 700px'></div>", "too tall"),
        (f"<pre>{'x' * 120}</pre>", "too wide"),
        (f"<p><span>{'x' * 120}</span></p>", "too wide"),
        (f"<div class='is-paragraph'>{'word ' * 61}</div>", "61 words"),
        ("", "nothing but a heading"),
    ],
)
def test_the_search_for_faults_finds_them(open_deck, html, fault):
    page = open_deck(LESSONS["00"].stem)
    go_to(page, "h2 + .body").evaluate("(body, html) => body.innerHTML = html", html)
    assert fault in slide_faults(page)


@pytest.mark.parametrize(
    "control",
    [
        ".svm-film input",
        ".svm-film button",
        ".svm-playground canvas",
        ".svm-playground input[name=C]",
        ".svm-playground input[name=hulls]",
        ".svm-playground input[type=radio]",
        ".svm-playground button[name=clear]",
    ],
)
def test_no_control_keeps_the_keys_once_it_has_been_used(open_deck, control):
    page = open_deck(LESSONS["00"].stem)
    places = page.evaluate(ALL_PLACES)
    for key in FORWARD + BACK:
        touched = go_to(page, control)
        start = places.index(page.evaluate(PLACE))
        touched.click()
        touched.focus()
        page.keyboard.press(key)
        assert page.evaluate(PLACE) == places[start + (1 if key in FORWARD else -1)]


def test_b_blanks_the_screen_even_from_a_slider(open_deck):
    page = open_deck(LESSONS["00"].stem)
    slider = go_to(page, ".svm-film input")
    place = page.evaluate(PLACE)
    curtain = page.locator(".pause-overlay")
    for key, back in [("b", "b"), ("B", "PageDown"), (".", ".")]:
        slider.press(key)
        assert curtain.is_visible()
        assert curtain.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
        page.keyboard.press(back)
        assert not curtain.is_visible()
        assert page.evaluate(PLACE) == place


@pytest.mark.parametrize("number", ["05", "11", "14"])
def test_the_keys_give_the_demonstration_and_take_it_back(open_deck, number):
    page = open_deck(LESSONS[number].stem)
    film = go_to(page, ".svm-film")
    frames = json.loads(film.get_attribute("data-film"))["frames"]
    first = page.inner_text(CAPTION)

    def caption_after(key):
        before = page.inner_text(CAPTION)
        page.keyboard.press(key)
        changed = "([place, old]) => document.querySelector(place).innerText !== old"
        page.wait_for_function(changed, arg=[CAPTION, before])
        return page.inner_text(CAPTION)

    dots = film.locator(".tour i").count()
    captions = [first, *(caption_after("PageDown") for _ in range(dots))]
    assert set(captions) <= {frame["caption"] for frame in frames}
    for step in demonstration(number):
        for quotation in step.quotations:
            assert any(is_quoted_from(quotation, caption) for caption in captions)
    assert [caption_after("PageUp") for _ in range(dots)] == captions[-2::-1]


def test_the_playground_follows_the_mouse_on_a_larger_screen(open_deck):
    page = open_deck(LESSONS["00"].stem)
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.wait_for_function("Reveal.getScale() === 1.5")
    board = go_to(page, ".svm-playground")
    box = board.locator("canvas").bounding_box()
    corner = (box["x"] + 0.1 * box["width"], box["y"] + 0.9 * box["height"])
    page.mouse.click(*corner)
    board.get_by_text("Of 25 points").wait_for()
    page.mouse.click(*corner, button="right")
    board.get_by_text("Of 24 points").wait_for()


def test_an_exit_question_is_shown_before_its_answer(open_deck):
    page = open_deck(LESSONS["00"].stem)
    answer = go_to(page, ".is-answer")
    question = "Which points can be deleted without moving the line?"
    assert page.locator("section.present").get_by_text(question).is_visible()
    assert not answer.is_visible()
    page.keyboard.press("PageDown")
    assert answer.inner_text() == "The points that do not touch the street."


def test_the_speaker_sees_the_prose_with_its_formulas(open_deck):
    page = open_deck(LESSONS["11"].stem)
    go_to(page, ".body .is-formula")
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    notes = opened.value.locator(".speaker-controls-notes .value")
    notes.get_by_text("the best slack is the smallest").wait_for()
    assert notes.locator("math").count() > 0
    assert page_faults(notes) == []
    opened.value.close()


def test_the_speakers_keys_end_a_blank_screen_on_the_same_step(open_deck):
    page = open_deck(LESSONS["11"].stem)
    go_to(page, ".body .is-formula")
    place = page.evaluate(PLACE)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    speaker.get_by_text("the best slack is the smallest").first.wait_for()
    preview = speaker.wait_for_selector("#current-slide iframe").content_frame()
    preview.wait_for_function("window.Reveal?.isReady()")
    for key in ["PageDown", "ArrowLeft", "Space", "b"]:
        speaker.keyboard.press("b")
        page.wait_for_function("Reveal.isPaused()")
        speaker.keyboard.press(key)
        page.wait_for_function("!Reveal.isPaused()")
        assert page.evaluate(PLACE) == place
    speaker.keyboard.press("PageDown")
    page.wait_for_function(f"String(({PLACE})()) === '{place[0]},{place[1] + 1}'")
    speaker.close()


def test_a_click_on_a_preview_leaves_the_keys_to_the_projector(open_deck):
    page = open_deck(LESSONS["00"].stem)
    with page.expect_popup() as opened:
        page.keyboard.press("s")
    speaker = opened.value
    for steps, preview in enumerate(["#upcoming-slide", "#current-slide"], start=1):
        frame = speaker.wait_for_selector(f"{preview} iframe")
        frame.content_frame().wait_for_function("window.Reveal?.isReady()")
        frame.click(position={"x": 20, "y": 60})
        speaker.keyboard.press("PageDown")
        slide, step = page.evaluate(ALL_PLACES)[steps]
        page.wait_for_function(f"String(({PLACE})()) === '{slide},{step}'")

    with speaker.expect_event("close"):  # or it would go on showing this deck
        page.goto(page.url.replace(LESSONS["00"].stem, "index"))


def assert_demonstrations_open_on_their_first_steps(page, number):
    steps = [step for step in demonstration(number) if step.settings]
    films = page.locator(".slides .svm-film").all()
    assert bool(films) == bool(steps)
    for film in films:
        names = film.locator(".svm-slider code").all_text_contents()
        values = map(float, film.locator(".svm-value").all_text_contents())
        first = next(step for step in steps if set(step.settings) == set(names))
        assert dict(zip(names, values)) == pytest.approx(first.settings, abs=0)


@pytest.mark.parametrize("address", ["", "?print-pdf"])
@pytest.mark.parametrize("name", ["12_kernels", "90_minutes"])
def test_a_printed_deck_has_a_page_for_each_slide_or_setting(open_deck, name, address):
    page = open_deck(name)
    slides = page.evaluate("Reveal.getTotalSlides()") - 1  # without "The end"
    later_settings = page.locator(".tour i").count()
    figures = page.locator(".slides .body img").count()
    if address:
        page.goto(page.url.partition("#")[0] + address)
        page.wait_for_selector(".on-paper")
    pdf = page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", pdf)) == slides + later_settings

    page.emulate_media(media="print")
    sources = page.locator(".handout img:visible").evaluate_all(
        "all => all.filter(image => image.height > 200).map(image => image.src)"
    )
    assert len(sources) == figures + later_settings
    assert pdf.count(b"/Subtype /Image") >= len(set(sources))
    captions = " ".join(page.locator(".handout .svm-caption p").all_inner_texts())
    for step in demonstration("12" if name == "12_kernels" else "09"):
        assert all(is_quoted_from(words, captions) for words in step.quotations)


def test_a_slide_that_is_too_full_shrinks_and_loses_nothing(open_deck):
    page = open_deck(LESSONS["00"].stem)
    body = go_to(page, "h2 + .body")
    body.evaluate("body => body.innerHTML = '<p>A line</p>'.repeat(20)")
    page.evaluate("fit(Reveal.getCurrentSlide())")
    last = body.locator("p").last.bounding_box()
    assert last["y"] + last["height"] <= 720
    assert "shrunk to fit" in slide_faults(page)


def test_the_index_leads_to_every_deck_and_no_stale_one_is_left(site):
    index = (site / "slides" / "index.html").read_text("utf-8")
    pages = {f"{name}.html" for name in DECKS}
    assert set(re.findall(r'<li><a href="(.+?)"', index)) == pages
    assert {path.name for path in site.glob("slides/*.html")} == pages | {"index.html"}
    assert not (site / "77_deleted.html").exists()
    assert 'href="slides/index.html"' in (site / "index.html").read_text("utf-8")
