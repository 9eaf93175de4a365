"""The playground's answers against `fit`'s, and its mouse, touch and keyboard."""

import itertools

import numpy as np
import pytest

from helpers import ConvergenceError, NotSeparableError, fit, load_csv
from helpers.playground.presets import PRESETS, as_rows
from tests.proofs import assert_in_both_hulls

pytest.importorskip("playwright")
from svm_course.authoring.board_page import on_screen, open_board, verdict  # noqa: E402

pytestmark = [pytest.mark.one_python, pytest.mark.xdist_group("playground")]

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
            problems.append((as_rows(X, y), options))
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
    phone = {"has_touch": True, "viewport": {"width": 375, "height": 700}}
    page = board(points=TWO, context=phone)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    touch = page.context.new_cdp_session(page)
    path = [("touchStart", [2, 0]), ("touchMove", [3, 0]), ("touchMove", [4, 0])]
    for kind, point in path:
        place = dict(zip("xy", on_screen(page, point)))
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [place]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert page.evaluate("board.points[1][0]") == pytest.approx(4, abs=0.05)
    page.touchscreen.tap(*on_screen(page, [0, 2]))
    assert "Of 3 points" in verdict(page)
    page.get_by_label("remove").check()
    page.touchscreen.tap(*on_screen(page, [0, 2]))
    assert "Of 2 points" in verdict(page)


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
    assert as_rows(X, y) == page.evaluate("board.points") != PRESETS["moons"]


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
