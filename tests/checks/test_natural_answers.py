"""Answers that learners might give, other than the folded solutions."""

import pytest

from tests.support.answers import said_to

W = "((alpha * y) @ X)"
ON_EDGE = f"(y - X @ {W})"
ROOM = "limit - p[0] - 2 * p[1]"
NORM = "np.linalg.norm(w)"
DUAL = f"(alpha.sum() - {W} @ {W} / 2)"
CURVATURE = "(K[i, i] + K[j, j] - 2 * K[i, j])"
DESIGN = "(y[:, None] * np.c_[X, np.ones(len(y))])"
PROGRAM = f"linprog(np.zeros(X.shape[1] + 1), -{DESIGN}, -np.ones(len(y)), bounds="
FENCE = "{'type': 'ineq', 'fun': lambda p: radius - np.linalg.norm(p)}"
DISC = "{'type': 'ineq', 'fun': lambda p: radius**2 - p @ p}"
DISTANCES = f"(y * (X @ w + b) / {NORM})"
HELD_OUT = "fit(np.delete(X, i, 0), np.delete(y, i)).predict(X[[i]]) != y[i]"


def ineq(body, more=""):
    return f"{{'type': 'ineq', 'fun': lambda p: {body}, {more}}}"


# test_cases.py tries every rounding of each typed number.
RIGHT = {
    "01.intercept": [
        f"{ON_EDGE}[alpha > 1e-8].mean()",
        f"{ON_EDGE}[np.flatnonzero(alpha)[0]]",
        f"-((X @ {W})[y > 0].min() + (X @ {W})[y < 0].max()) / 2",
    ],
    "01.distances": [f"[t * (w @ x + b) / {NORM} for x, t in zip(X, y)]"],
    "02.at_most": [
        ineq(f"[{ROOM}]"),
        ineq(f"np.array([{ROOM}])"),
        ineq(f"({ROOM}) / 2"),
        ineq(ROOM, "'jac': lambda p: [-1, -2]"),
        f"[{ineq(ROOM)}]",
        f"dict(type='INEQ', fun=lambda p: {ROOM})",
        "dict(type='ineq', fun=lambda p, top: top - p @ [1, 2], args=(limit,))",
    ],
    "02.best_height": [
        f"height(minimize(f, [1, 1], constraints={FENCE}).x)",
        *(
            f"-minimize(f, {start}, constraints={DISC}).fun"
            for start in ["[0, 0]", "[1, 1]", "[4, 1.5]", "[radius, 0]", "[-1, 2]"]
        ),
    ],
    "03.ten_times_the_points": ["3e3", "50 * 60"],
    "03.predict": ["np.sign(X_new @ w + b)", "2 * (X_new @ w >= -b) - 1"],
    "03.make_all_g": [
        "map(__import__('operator').itemgetter, range(n))",
        "(lambda alpha, i=i: alpha[i] for i in range(n))",
        "tuple((lambda k: lambda alpha: alpha[k])(i) for i in range(n))",
    ],
    "04.gradient": [f"(y[:, None] * X) @ {W} - np.ones(len(y))"],
    "04.q_matrix": ["np.diag(y) @ X @ X.T @ np.diag(y)"],
    "05.support_indices": [
        "np.where(alpha > fraction * max(alpha))",
        "(i for i, a in enumerate(alpha) if a / max(alpha) > fraction)",
        "np.flatnonzero(alpha > fraction * alpha.max())[::-1]",
    ],
    "05.average_intercept": [
        f"np.average({ON_EDGE}, weights=alpha)",
        f"{ON_EDGE}[alpha.argmax()]",
    ],
    "06.nearest_on_line": [f"tuple(x - (w @ x + b) / {NORM} * w / {NORM})"],
    "06.bill_margin": ["0.381", "0.3808", "0.380791234567"],
    "07.margin_range": [f"[1 / {NORM}, (2 * {DUAL}) ** -0.5]"],
    "07.objective": ["sum(v**2 for v in z[:-1]) / 2", "(z @ z - z[-1] ** 2) / 2"],
    "08.ray": ["np.array([3, 1, 4]) / 4"],
    "08.separable": [
        f"{PROGRAM}(None, None)).status == 0",
        f"np.bool_({PROGRAM}(-np.inf, np.inf)).success)",
    ],
    "09.scale_limit": ["283", "282.8", "200 * 2**0.5", "1.414 * 1000 / 5"],
    "09.undo": ["[list(w_new / s), b_new - np.dot(w_new, c) / s]"],
    "09.gap": ["__import__('helpers').certificate.duality_gap(X, y, alpha)"],
    "10.blocked_step": ["(0.825, 0, 0.825)"],
    "10.square": ["np.array([1, 4, 1, 4]) / 10"],
    "10.leave_one_out": [f"sum({HELD_OUT} for i in range(len(y)))"],
    "11.intercept": [
        f"{ON_EDGE}[(alpha != 0) & (alpha != C)][0]",
        f"np.median({ON_EDGE}[(alpha > 1e-8) & (alpha < C - 1e-8)])",
    ],
    "12.distance": ["4.9", "4.899", "2 * 6**0.5"],
    "12.features": [
        "[[1, s * s, t * t, s * t, s * t, s, s, t, t] for s, t in X]",
        "[np.outer([*x, 1], [*x, 1]).ravel() for x in X]",
    ],
    "12.decide": ["b + (alpha * y) @ rbf(X, points)"],
    "13.count_fits": ["270.0"],
    "13.recall": ["sum((truth == label) & (truth == predicted)) / sum(truth == label)"],
    "13.prepare": ["standardiser(X_train)(X_test)"],
    "14.gain": [f"0.5 * (r[j] - r[i]) ** 2 / {CURVATURE}"],
    "14.updated": ["r + t * (K[:, j] - K[:, i])"],
    "15.steps_needed": ["np.log10(1000 / 1e-6)", "np.ceil(np.log10(120 / 1e-6))"],
    "15.first_zero": [
        "min([1] + [a / (a - b) for a, b in zip(now, then) if b < a])",
        "np.where(then < 0, now / (now - then), 1).min()",
    ],
    "15.system": ["np.diag(np.r_[np.ones(len(A.T) - 1), 0]) + A.T @ np.diag(m) @ A"],
}

# The exercise, a wrong answer, and what it should hear.
WRONG = [
    ("01.two_points", "1.12", "margin"),
    ("01.intercept", f"1 - {W} @ X[np.argmax(alpha)]", "may be -1"),
    ("01.intercept", f"{W} @ X[alpha.argmax()] - y[alpha.argmax()]", "flipped"),
    ("01.intercept", f"{ON_EDGE}[alpha > 0]", "should be one number"),
    ("01.distances", "y * (X @ w + b) / np.hypot(w[0], w[1])", "IndexError"),
    ("02.at_most", f"dict(type='inequality', fun=lambda p: {ROOM})", "not know"),
    ("02.at_most", f"dict(type='eq', fun=lambda p: {ROOM})", "exactly 0"),
    ("02.at_most", f"lambda p: {ROOM}", "one dictionary"),
    ("02.at_most", "dict(type='ineq', fun=limit)", "function of p"),
    ("02.at_most", "dict(type='ineq')", 'the key "fun"'),
    ("02.at_most", ineq(f"{ROOM} >= 0"), "True and False"),
    ("02.at_most", ineq(f"{ROOM} - 0.01"), "p is allowed = False"),
    ("02.at_most", ineq(ROOM, "'jac': lambda p: [1, 2]"), "not the gradient"),
    ("02.at_most", ineq(ROOM, "'args': (limit)"), "should be a tuple"),
    ("02.at_most", ineq("limit - p[0]"), "comes out wrong"),
    ("02.at_most", ineq("limit - p[0] - 1.1 * p[1]"), "comes out wrong"),
    ("02.at_most", ineq("limit - p[0] - p[1]"), "The 2 is missing"),
    ("03.predict", "np.sign(X_new @ w + b / 100)", "comes out wrong"),
    ("03.predict", "np.sign(X_new @ w + b - 0.9)", "comes out wrong"),
    ("05.support_indices", "np.where(alpha > fraction * np.median(alpha))", "case"),
    ("02.best_height", f"minimize(f, [1, 1], constraints={FENCE})", "whole result"),
    ("03.predict", "X_new @ w + b > 0", "-1 and +1"),
    ("03.make_all_g", "list(range(n))", "list of functions"),
    ("03.make_all_g", "[lambda i=i: i for i in range(n)]", "shape (3, 3)"),
    ("04.gradient", f"1 - y * (X @ {W})", "flipped"),
    ("05.support_indices", "alpha > fraction * alpha.max()", "not True and False"),
    ("05.support_indices", "alpha[alpha > fraction * alpha.max()]", "integers"),
    ("05.support_indices", "np.argwhere(alpha > fraction * max(alpha))", "column"),
    ("05.support_indices", "{1, 3, 5}", "as a list"),
    ("05.support_indices", "[0, 1]", "comes out wrong"),
    ("05.average_intercept", f"1 - {W} @ X[np.argmax(alpha)]", "may be -1"),
    ("05.average_intercept", f"{ON_EDGE}[alpha > 1e-6].mean()", "fixed threshold"),
    ("06.bill_margin", "0.38", "close, give more figures"),
    ("06.bill_margin", "0.3809", "a digit is wrong"),
    ("06.bill_margin", "0.76", "whole street"),
    ("07.estimate", "7.67", "a digit is wrong"),
    ("07.margin_range", f"2 / {NORM}, (2 / {DUAL}) ** 0.5", "full width"),
    ("08.best_dual", "0.22", "close, give more figures"),
    ("08.best_dual", "0.223", "a digit is wrong"),
    ("08.separable", f"{PROGRAM}(-1000, 1000)).success", "finite bound"),
    ("08.separable", f"{PROGRAM}(None, None)).status", "Your result: 0"),
    ("09.scale_limit", "282", "a digit is wrong"),
    ("09.undo", "np.append(w_new / s, b_new)", "two things"),
    ("09.undo", "w_new[:1], b_new", "w should be a flat array of 2 numbers"),
    ("10.blocked_step", "[0.83, 0, 0.83]", "close, give more figures"),
    ("10.leave_one_out", "sum(fit(X, y).predict(X) != y)", "always 0"),
    ("11.objective", "12", "not the answer"),
    ("11.intercept", f"{ON_EDGE}[(alpha > 0) & (alpha < 1)].mean()", "C = 0.5"),
    ("12.features", "phi(X)", "need features too"),
    ("12.decide", "rbf(points, X) @ (alpha * y) - b", "not subtracted"),
    ("13.recall", "np.mean(truth == label)", "label = 'cat'"),
    ("14.gain", f"(r[i] - r[j]) ** 2 / (4 * {CURVATURE})", "0.5 times"),
    ("15.steps_needed", "np.log10(5000 * 0.1 / 1e-6)", "n times tau"),
    ("15.steps_needed", "8.7", "n times tau"),
    ("15.first_zero", "min((now / (now - then))[then < 0])", "then = [0.5, 0.7]"),
    ("15.system", "np.diag([1, 1, 0]) + (A.T * m) @ A", "raised ValueError"),
    # Rounded results.
    ("01.distances", f"{DISTANCES}.round(3)", "without rounding"),
    ("01.distances", f"[float(f'{{r:.2g}}') for r in {DISTANCES}]", "without rounding"),
    ("01.distances", f"{DISTANCES}.round(3) + 0.001", "comes out wrong"),
    ("09.undo", "(w_new / s).round(2), round(b_new - w_new @ c / s, 2)", "rounding"),
    ("13.recall", "round(np.mean(predicted[truth == label] == label), 2)", "rounding"),
    # Right for two features only.
    ("01.distances", "y * (X @ w + b) / np.hypot(w[0], w[1])", "in the plane"),
    ("01.distances", "y * (X @ w + b) / np.linalg.norm(w[:2])", "in the plane"),
    ("07.objective", "(z[0] ** 2 + z[1] ** 2) / 2", "in the plane"),
    ("15.system", "np.diag([1, 1, 0]) + (A.T * m) @ A", "in the plane"),
    # Slips that belong to one exercise.
    ("01.two_points", "0.2", "minus half of the squared length"),
    ("01.distances", "y * (X @ w + b) / len(w)", "counts the entries"),
    ("02.bounded_value", "2.25", "5, is missing"),
    ("02.bounded_value", "-2.25", "5, is missing"),
    ("02.bounded_value", "-3.875", "Remove the circle"),
    ("02.best_height", f"abs(minimize(f, [1, 1], constraints={DISC}).fun)", "negative"),
    ("07.margin_range", f"1 / {NORM}, 1 / np.sqrt(-2 * {DUAL})", "sign of your D"),
    ("08.separable", f"{PROGRAM}(None, None))", "whole result"),
    ("10.square", "[-0.1, -0.4, 0.1, 0.4]", "Do not multiply by the labels"),
    ("12.distance", "5", "Not yet: that is what you get if the cross term"),
    ("12.features", "np.vstack([np.ones(len(X)), *X.T, *phi(X).T])", "a row for each"),
    ("12.features", "np.column_stack([phi(X), 2**0.5 * X, 1])", "bare 1"),
    ("12.features", "np.column_stack([1, phi(X), 2**0.5 * X])", "bare 1"),
    ("13.count_fits", "271", "final fit"),
    ("14.step", "1", "Not yet: that equals the curvature"),
    ("14.step", "0.5", "two mistakes"),
    ("15.steps_needed", "np.ceil(np.log10(3000 * 0.02 / 1e-6))", "two products"),
    ("15.steps_needed", "8.08", "a whole number"),
]


@pytest.mark.parametrize("name", RIGHT)
def test_other_right_answers_pass(name):
    for answer in RIGHT[name]:
        assert said_to(name, answer) == "Correct.", answer


@pytest.mark.parametrize(("name", "answer", "expected"), WRONG)
def test_a_wrong_answer_hears_what_is_wrong(name, answer, expected):
    said = said_to(name, answer)
    assert said.startswith("Not yet: ") and expected in said
