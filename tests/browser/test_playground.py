"""The playground's answers against `fit`'s, and its mouse, touch and keyboard."""

import itertools
import re
import shutil

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from helpers import ConvergenceError, NotSeparableError, fit, load_csv
from helpers.playground.presets import PRESETS
from tests.proofs import assert_in_both_hulls
from tests.support import lab as driver

pytest.importorskip("playwright")
from svm_course.authoring.board_page import on_screen, open_board, verdict  # noqa: E402

pytestmark = [
    pytest.mark.one_python,
    pytest.mark.sweep,
    pytest.mark.xdist_group("playground"),
]

# One trainer solves them all, so that it also starts from earlier answers.
SOLVE = """problems => {
    const trainer = new Trainer();
    return problems.map(([points, options]) => {
        options.C ??= Infinity;
        const work = trainer.answers(points, options, 1e9);
        const {state, certificate, onGrid, shared} = work.next().value;
        const values = onGrid && points.map(([s, t]) => onGrid([0, s], [t])[0][1]);
        return {state, shared, D: certificate?.D, values};
    });
}"""
KERNELS = ["linear", "poly", "rbf"]
TWO = [[-2, 0, -1], [2, 0, 1]]
PHONE = {"has_touch": True, "viewport": {"width": 375, "height": 700}}


@pytest.fixture
def board(browser):
    pages, errors = [], []

    def board(*arguments, **options):
        pages.append(open_board(browser, *arguments, **options))
        pages[-1].on("pageerror", lambda error: errors.append(error))
        return pages[-1]

    yield board
    for page in pages:
        page.close()
    assert errors == []


def drag(page, start, end):
    page.mouse.move(*on_screen(page, start))
    page.mouse.down()
    page.mouse.move(*on_screen(page, end), steps=3)
    page.mouse.up()


def swipe(page, start, end):
    touch = page.context.new_cdp_session(page)

    def send(kind, *places):
        fingers = [{"x": x, "y": y} for x, y in places]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    first, *rest = np.linspace(on_screen(page, start), on_screen(page, end), 5).tolist()
    send("touchStart", first)
    for place in rest:
        send("touchMove", place)
    send("touchEnd")


def on_a_long_page(page):
    page.add_style_tag(content="body { height: 3000px }")
    return page


def assert_like_fit(page, problems):
    states = set()
    for (points, options), answer in zip(problems, page.evaluate(SOLVE, problems)):
        X, y = np.array(points)[:, :2], np.array(points)[:, 2]
        states.add(answer["state"])
        try:
            model = fit(X, y, coef0=1, **options | {"C": options["C"] or np.inf})
        except NotSeparableError:
            assert answer["state"] == "overlap", options
            assert_in_both_hulls(answer["shared"][:2], X, y)
        except ConvergenceError:
            assert answer["state"] == "unproved", options
        else:
            assert answer["state"] == "proved", options
            assert answer["D"] == pytest.approx(model.dual_objective, rel=1e-6)
            expected = model.decision_function(X)
            assert answer["values"] == pytest.approx(expected, rel=1e-4, abs=1e-4)
    assert {"proved", "overlap"} <= states


def test_the_presets_get_the_answers_of_fit(board):
    grid = itertools.product(
        PRESETS.values(), KERNELS, [1e-3, 1, 1e3, None], [0.01, 1, 100]
    )
    problems = [(p, {"kernel": k, "C": C, "gamma": g}) for p, k, C, g in grid]
    assert_like_fit(board(), problems)


def test_random_points_get_the_answers_of_fit_as_one_of_them_moves(board):
    problems = []
    for seed in range(90):
        rng = np.random.default_rng(seed)
        y = np.append([-1, 1], rng.choice([-1, 1], rng.choice([0, 1, 3, 10, 40, 98])))
        X = rng.uniform(-3, 3, (len(y), 2)) + rng.integers(3) * y[:, None]
        X = X.round() if seed % 4 == 0 else X  # with ties, and points in a line
        C = None if seed % 5 < 2 else 10.0 ** rng.integers(-3, 3)
        gamma = 10 ** rng.uniform(-1, 0.3)
        for _ in range(3):
            options = {"kernel": KERNELS[seed % 3], "C": C, "gamma": gamma}
            problems.append((np.column_stack([X, y]).tolist(), options))
            X[0] += rng.normal(size=2)
    assert_like_fit(board(), problems)


@pytest.mark.parametrize(
    ("alpha", "C", "is_proved"),
    [
        ([0.4, 0.1, 0.4, 0.1], None, True),
        ([0.398, 0.1, 0.398, 0.1], None, False),
        ([0.6, -0.1, 0.6, -0.1], None, False),
        ([0.4, 0.1, 0.4, 0.1], 0.3, False),
        ([0.4 - 1e-8, 0.1, 0.4, 0.1], None, False),
    ],
)
def test_its_proof_passes_no_wrong_or_infeasible_answer(board, alpha, C, is_proved):
    X, y = np.array([[0, 0], [0, 2], [2, 0], [2, 2]]), np.array([-1, -1, 1, 1])
    judge = "([K, y, C, beta]) => certify({K, y, C: C ?? Infinity}, beta).isProved"
    arguments = [(X @ X.T).tolist(), y.tolist(), C, (alpha * y).tolist()]
    assert board().evaluate(judge, arguments) == is_proved


DARK_PIXELS = """() => {
    const {data} = board.picture.pen.getImageData(0, 0, WIDTH, HEIGHT);
    return data.filter((value, k) => k % 4 < 3 && data[k - k % 4 + 1] < 40).length;
}"""


def test_a_line_is_black_only_once_its_gap_has_closed(board):
    page = board("overlap", C=1)
    assert page.evaluate(DARK_PIXELS) > 1000
    page.evaluate(
        """() => {
            const work = new Trainer().answers(board.points, board.options, 0);
            board.answer = work.next().value;
            board.show();
        }"""
    )
    assert verdict(page).startswith("Solving.")
    assert page.evaluate(DARK_PIXELS) == 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"points": []}, "no points"),
        ({"points": TWO[:1]}, "needs two classes"),
        ({"preset": "overlap"}, "the cross lies in both hulls"),
        ({"points": [[1, 1, -1], [1, 1, 1]], "kernel": "rbf"}, "has both labels"),
        ({"preset": "overlap", "kernel": "rbf", "gamma": 1e-4}, "none could be proved"),
        ({"points": [[-1, 0, -1], [1, 0, -1], [0, 0, 1]], "C": 1}, "the best w is 0"),
    ],
)
def test_where_there_is_no_line_it_says_why(board, options, words):
    assert words in verdict(board(**options))


def test_the_mouse_adds_drags_removes_undoes_and_clears(board):
    page = board(points=TWO)
    assert "margin is 2." in verdict(page)
    drag(page, [2, 0], [1, 0])
    assert "margin is 1.5." in verdict(page)
    page.get_by_label("add +1").check()
    page.mouse.click(*on_screen(page, [0, 0]))
    assert "margin is 1. Of 3" in verdict(page)
    page.mouse.click(*on_screen(page, [0, 0]), button="right")
    assert "margin is 1.5. Of 2" in verdict(page)
    page.get_by_role("button", name="Clear").click()
    assert "no points" in verdict(page)
    for margin in (1.5, 1, 1.5, 2):
        page.get_by_role("button", name="Undo").click()
        assert f"margin is {margin}. " in verdict(page)
    assert page.get_by_role("button", name="Undo").is_disabled()


def test_a_finger_adds_drags_and_removes_on_a_phone(board):
    page = on_a_long_page(board(points=TWO, context=PHONE))
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    swipe(page, [2, 0], [4, 3])
    assert page.evaluate("board.points[1]") == pytest.approx([4, 3, 1], abs=0.05)
    assert page.evaluate("scrollY") == 0
    page.touchscreen.tap(*on_screen(page, [0, 2]))
    assert "Of 3 points" in verdict(page)
    page.get_by_label("remove").check()
    page.touchscreen.tap(*on_screen(page, [0, 2]))
    assert "Of 2 points" in verdict(page)


@pytest.mark.parametrize(("tool", "start"), [("add +1", [0, -2]), ("remove", [2, 0])])
def test_a_swipe_scrolls_and_changes_no_point(board, tool, start):
    page = on_a_long_page(board(points=TWO, context=PHONE))
    page.get_by_label(tool).check()
    swipe(page, start, [start[0], 3])
    page.wait_for_function("scrollY > 0", timeout=5000)
    assert page.evaluate("board.points") == TWO


@pytest.mark.parametrize("name", ["clear", "undo", "save", "hulls", "tool", "C"])
def test_ctrl_z_works_after_any_control(board, name):
    page = board(points=TWO)
    for place in ([-3, 1], [-3, 2]):
        page.mouse.click(*on_screen(page, place))
    verdict(page)
    page.locator(f"[name={name}]").first.click()
    page.keyboard.press("Control+z")
    left = {"clear": 4, "undo": 2}.get(name, 3)
    assert page.evaluate("board.points.length") == left


@pytest.mark.parametrize(("C", "is_dotted"), [(0.01, True), (None, False)])
def test_only_a_bound_point_has_a_black_dot(board, C, is_dotted):
    colour_at = """point => {
        const [across, down] = board.picture.toPixels(point);
        return [...board.picture.pen.getImageData(across, down, 1, 1).data];
    }"""
    page = board(points=TWO, C=C)
    for point in TWO:
        assert (page.evaluate(colour_at, point) == [0, 0, 0, 255]) == is_dotted


def test_the_keyboard_alone_does_it_all(board):
    page = board(points=TWO)
    page.locator("canvas").focus()

    def after(*keys):
        for key in keys:
            page.keyboard.press(key)
        return verdict(page)

    assert "margin is 1. Of 3" in after("c", "Enter")
    assert "margin is 2. Of 2" in after("Delete")
    assert "margin is 2.5." in after("n", "Enter", *["ArrowLeft"] * 6, "Enter")
    assert "margin is 2.5." in after("ArrowLeft")  # it has been put down
    assert "margin is 2. " in after("Control+z")


def test_the_controls_choose_the_points_the_kernel_and_C(board):
    page = board()
    page.get_by_label("Preset").select_option("XOR")
    assert "overlap" in verdict(page)
    page.get_by_label("Kernel").select_option("rbf")
    page.locator("[name=C]").fill("-1")
    page.locator("[name=gamma]").fill("0")
    rows = np.array(PRESETS["XOR"])
    model = fit(rows[:, :2], rows[:, 2], C=0.1, kernel="rbf", gamma=1)
    assert f"margin is {model.margin:.4g}." in verdict(page)
    assert f"D = {model.dual_objective:.4g}," in page.locator("#root").inner_text()


def test_it_holds_no_more_than_its_limit(board):
    page = board(points=[[-3, k / 100, -1] for k in range(200)])
    page.mouse.click(*on_screen(page, [3, 0]))
    assert "at most 200 points" in verdict(page)
    page.keyboard.press("Enter")
    assert "at most 200 points" in verdict(page)


def test_the_saved_file_is_one_that_load_csv_reads(board, tmp_path):
    page = board("moons")
    drag(page, PRESETS["moons"][0][:2], [0.123, 3])
    with page.expect_download() as download:
        page.get_by_role("button", name="Save CSV").click()
    download.value.save_as(tmp_path / "playground.csv")
    X, y = load_csv(tmp_path / "playground.csv", "label")
    assert (
        np.column_stack([X, y]).tolist()
        == page.evaluate("board.points")
        != PRESETS["moons"]
    )


@pytest.fixture
def lab_page(browser, tmp_path):
    """JupyterLab, on notebooks beside which nobody has drawn."""
    with driver.jupyter_lab(tmp_path) as lab:
        shutil.rmtree(tmp_path / "notebooks" / "drawings", ignore_errors=True)
        (tmp_path / "notebooks" / "playground.csv").unlink(missing_ok=True)
        page = driver.open_window(browser, lab)
        driver.close_lesson(page)
        yield page
        page.close()


def test_a_drawing_reaches_the_lessons_and_outlives_its_kernel(
    lab_page, tmp_path, monkeypatch
):
    page, folder = lab_page, tmp_path / "notebooks"
    code = new_code_cell("from helpers.playground import Playground\nPlayground()")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=[code], metadata=kernel), folder / "one.ipynb")
    board = page.locator(".svm-playground[data-state]")

    def run_the_playground():
        driver.open_lesson(page, "one.ipynb")
        driver.run_all(page)
        board.wait_for()

    run_the_playground()
    assert not (folder / "drawings").exists()
    for down in (300, 350):
        board.locator("canvas").click(position={"x": 40, "y": down})
    board.get_by_role("button", name="Save CSV").click()
    board.get_by_text("Saved beside this notebook").wait_for()

    # The line that the playground's notebook gives, run where a lesson runs.
    cells = nbformat.read(folder / "playground.ipynb", as_version=4).cells
    prose = "\n".join(cell.source for cell in cells)
    (line,) = re.findall(r"^X, y = load_csv.*", prose, re.MULTILINE)
    names = {"load_csv": load_csv}
    monkeypatch.chdir(folder)
    exec(line, names)
    assert len(names["y"]) == 26

    # One more point is never saved by hand, and is then cleared away.
    board.locator("canvas").click(position={"x": 40, "y": 400})
    board.get_by_text("Your drawing is kept").wait_for()
    (kept,) = (folder / "drawings").iterdir()
    board.get_by_role("button", name="Clear").click()
    page.keyboard.press("Control+z")
    board.get_by_text("Of 27 points").wait_for()
    board.get_by_role("button", name="Clear").click()
    board.locator("canvas").click()
    board.get_by_text("Your drawing is kept").wait_for()
    driver.close_lesson(page)

    run_the_playground()
    board.get_by_label("Preset").select_option(f"drawings/{kept.name}")
    board.get_by_text("Of 27 points").wait_for()
    board.get_by_label("Preset").select_option("playground.csv")
    board.get_by_text("Of 26 points").wait_for()
    assert len(list((folder / "drawings").iterdir())) == 2


@pytest.mark.parametrize("keys", [["Control+z"], ["Escape"], ["n", "Delete"]])
def test_an_edit_in_the_middle_of_a_drag_never_moves_another_point(board, keys):
    points = [[-4, 0, -1], *TWO]
    page = board(points=points)
    page.mouse.move(*on_screen(page, TWO[0]))
    page.mouse.down()
    for key in keys:
        page.keyboard.press(key)
    page.mouse.move(*on_screen(page, [0, 3]))
    page.mouse.up()
    assert all(point in points for point in page.evaluate("board.points"))


def test_the_keyboard_gets_past_points_that_lie_on_one_another(board):
    page = board(points=[TWO[0], *TWO])
    page.locator("canvas").focus()
    for key in ["n", "n", "n", "Delete"]:
        page.keyboard.press(key)
    assert "needs two classes" in verdict(page)


def test_undo_brings_back_the_view_with_the_points(board):
    page = board(points=[[-0.002, 0, -1], [0.002, 0, 1]])
    view = page.evaluate("board.picture.view")
    page.get_by_label("Preset").select_option("XOR")
    page.get_by_role("button", name="Undo").click()
    assert page.evaluate("board.picture.view") == view
