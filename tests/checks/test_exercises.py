"""Each exercise's stub and folded solution, and slips in that solution."""

import pytest

from tests.support.answers import TASKS, said_to_code
from tests.support.lessons import by_lesson

# One slip in each folded solution: the text, its replacement, and the advice expected.
SLIPS = {
    "01.two_points": ("2 / 5", "2 / 25", "label -1"),
    "01.intercept": ("(alpha * y)", "alpha", "labels are missing"),
    "01.distances": ("y * (", "(", "label is missing"),
    "02.bounded_value": ("-2.75", "2.75", "flipped"),
    "02.at_most": (
        "limit - p[0] - 2 * p[1]",
        "p[0] + 2 * p[1] - limit",
        "sign is flipped",
    ),
    "02.best_height": ("-minimize", "minimize", "minus the height"),
    "03.ten_times_the_points": ("**3", "**2", "more calls"),
    "03.predict": (" + b", "", "intercept is missing"),
    "03.make_all_g": (", i=i", "", "last entry"),
    "04.objective_value": ("0.5", "25 / 2 - 2", "labels are missing"),
    "04.gradient": ("y * (X @ w)", "X @ w", "y_i is missing"),
    "04.q_matrix": ("np.outer(y, y)", "y", "not y_i"),
    "05.centimetres": ("**2", "", "s squared"),
    "05.support_indices": (" * alpha.max()", "", "absolute"),
    "05.average_intercept": (" / alpha.sum()", "", "sum of the weights"),
    "06.street_width": ("2 / 5", "1 / 5", "half of the width"),
    "06.nearest_on_line": ("(w @ w)", "np.linalg.norm(w)", "twice"),
    "06.bill_margin": ("1 / np", "2 / np", "whole street"),
    "07.estimate": ("8 -", "8 +", "lowers the minimum"),
    "07.margin_range": ("sqrt(2 * ", "sqrt(", "half of the squared length"),
    "07.objective": ("[:-1]", "[1:]", "last entry"),
    "08.best_dual": ("3**2", "10", "whole segment"),
    "08.ray": ("3 / 4, 1 / 4", "1 / 4, 3 / 4", "nearer point"),
    "08.separable": (
        "(None, None)",
        "[(None, None)] * X.shape[1] + [(0, None)]",
        "negative b",
    ),
    "09.scale_limit": (" / 5", "", "Divide by 5"),
    "09.undo": ("b_new - w", "b_new + w", "minus sign"),
    "09.gap": ("least**2", "least", "square of the least"),
    "10.blocked_step": ("0.25", "1", "below zero"),
    "10.square": ("0.4", "0.9", "add up to 1/2"),
    "10.leave_one_out": (
        "np.delete(X, i, axis=0), np.delete(y, i)",
        "X, y",
        "train again",
    ),
    "11.objective": ("(0 +", "(-2 +", "not -2"),
    "11.capped_dual": ("0.2", "0.4", "above C"),
    "11.intercept": ("(alpha > 0) & ", "", "alpha = 0"),
    "12.distance": ("np.sqrt(24)", "24", "squared distance"),
    "12.features": ("np.sqrt(2)", "2", "both sides"),
    "12.decide": ("(alpha * y) + b", "(alpha * y)", "intercept is missing"),
    "13.count_fits": ("* 6", "* 4", "not for each class"),
    "13.recall": ("predicted[truth", "truth[predicted", "precision"),
    "13.prepare": ("X_train.std", "X_test.std", "deviations must come"),
    "14.step": (", 1.2", "", "below zero"),
    "14.gain": ("(2 * (", "((", "half of it"),
    "14.updated": ("- t * K[i] + t", "+ t * K[i] - t", "both signs"),
    "15.steps_needed": ("2 * 3000 * ", "", "2 n times"),
    "15.first_zero": ("then < 0", "then != now", "grows"),
    "15.system": ("E[-1, -1]", "E[0, 0]", "last unknown"),
    "16.most_updates": ("5 / 2", "5 / 4", "whole width"),
    "16.decision_values": ("(K + R_squared)", "K", "intercept is missing"),
    "16.learn": ("<=", "<", "never starts"),
    "17.same_balance": ("400 * 0.75 / 2000", "2000 * 0.75 / 400", "five times the old"),
    "17.subgradient": ("< 1", "< 0", "only the misclassified"),
    "17.dual": ("B * (alpha @ y)", "alpha @ y", "constant feature of 1"),
    "18.precision": ("(90 + 995)", "995", "all the flagged"),
    "18.auc_by_pairs": (" / 2", "", "tied pair as a win"),
    "18.intercept": ("y > 0", "y < 0", "weight to the class -1"),
    "19.decision_value": (" - 0.4", "", "Add the intercept"),
    "19.cosine": (", axis=1", "", "whole table"),
    "19.has_twin": ("same.all", "same.any", "one shared feature"),
    "20.two_points": ("6 * 1.5 - 2 * 1.5**2", "7 * 1.75 - 2 * 1.75**2", "no width"),
    "20.squared_distances": ("np.diag(K)", "1", "not for every kernel"),
    "20.tube_dual": (" / 2", "", "needs the factor 1/2"),
    "21.dual_value": ("(2 + 0.5", "(-2 - 0.5", "signs left in"),
    "21.multipliers": ("np.abs(dual_coef)", "dual_coef", "labels attached"),
    "21.total_slack": ("2 * labels - 1", "1 - 2 * labels", "swapped"),
    "22.features_needed": ("2 * ", "", "number of frequencies"),
    "22.paired_error": (", ddof=1", "", "without ddof=1"),
    "22.waves": ("np.sqrt(len(Z))", "len(Z)", "both sides"),
}


@pytest.mark.parametrize("name", by_lesson(TASKS))
def test_the_solution_passes_and_the_stub_does_not(name):
    task = TASKS[name]
    assert task.verdict(task.solution) == "Correct."
    expected = "Not answered" if "..." in task.stub else "Not yet:"
    assert task.verdict(task.stub).startswith(expected)


@pytest.mark.parametrize("name", TASKS | SLIPS)
def test_a_known_slip_is_named(name):
    task = TASKS[name]
    old, new, advice = SLIPS[name]
    assert old in task.solution
    said = said_to_code(name, task.solution.replace(old, new))
    assert said.startswith("Not yet:") and advice in said


# Wrong answers that agree with the right one on cases that are too tidy.
NEAR_MISSES = [
    (
        "01.intercept",
        "(alpha * y) @ X",
        "(alpha * y) @ X / np.linalg.norm((alpha * y) @ X)",
    ),
    ("02.at_most", "limit - p[0] - 2 * p[1]", "1 if p[0] + 2 * p[1] <= limit else -1"),
    ("03.predict", " + b", " + b + 0.9"),
    ("05.support_indices", "max()", "sum()"),
    ("07.estimate", "8 - 3 * 0.1", "7.65"),
    ("07.margin_range", "(alpha * y)", "alpha"),
    ("09.gap", "np.min", "np.mean"),
    ("09.gap", "y * (X @ w + b)", "X @ w + b"),
    ("11.intercept", "mean(r[on_edge])", "median(r)"),
    ("13.count_fits", "* 6", "* 6 + 1"),
]


@pytest.mark.parametrize(("name", "old", "new"), NEAR_MISSES)
def test_a_near_miss_is_not_called_correct(name, old, new):
    task = TASKS[name]
    assert old in task.solution
    said = said_to_code(name, task.solution.replace(old, new))
    assert said.startswith("Not yet") and "raised" not in said
