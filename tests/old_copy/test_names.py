"""The names that learners' copies of the lessons import. Add to them; remove none."""

from importlib import import_module

import pytest

NAMES = {
    "helpers": [
        "two_clouds",
        "two_moons",
        "DATASETS",
        "load_csv",
        "solve_dual",
        "fit",
        "Model",
        "Array",
        "NotSeparableError",
        "ConvergenceError",
        "separable_clouds",
    ],
    "helpers.certificate": [
        "best_intercept",
        "duality_gap",
        "midway_intercept",
        "shared_point",
    ],
    "helpers.slsqp": ["minimize_dual", "q_matrix"],
    "helpers.kernels": ["Kernel"],
    "helpers.widgets": ["Explorer", "log_slider"],
    "helpers.separable": ["why_no_street"],
    "helpers.playground": ["Playground"],
    "helpers.own_points": [
        "Units",
        "Unusable",
        "checked",
        "few_enough",
        "frame",
        "print_far_values",
        "units_of",
    ],
    "helpers.study_plots": ["print_confusion", "shortened", "show_study", "with_bar"],
    "helpers.plots": [
        "BLUE",
        "ORANGE",
        "RED",
        "draw_classes",
        "draw_hulls",
        "draw_line",
        "draw_no_line",
        "draw_regions",
        "draw_street",
        "draw_support",
        "draw_width",
        "literal",
        "new_figure",
        "plane",
        "shade_street",
        "show",
    ],
    "checks": ["check"],
    "checks.lesson01": ["two_points", "intercept", "distances"],
    "checks.lesson02": ["bounded_value", "at_most", "best_height"],
    "checks.lesson03": ["ten_times_the_points", "predict", "make_all_g"],
    "checks.lesson04": ["objective_value", "gradient", "q_matrix"],
    "checks.lesson05": ["centimetres", "support_indices", "average_intercept"],
    "checks.lesson06": ["street_width", "nearest_on_line", "bill_margin"],
    "checks.lesson07": ["estimate", "margin_range", "objective"],
    "checks.lesson08": ["best_dual", "ray", "separable"],
    "checks.lesson09": ["scale_limit", "undo", "gap"],
    "checks.lesson10": ["blocked_step", "square", "leave_one_out"],
    "checks.lesson11": ["objective", "capped_dual", "intercept"],
    "checks.lesson12": ["distance", "features", "decide"],
    "checks.lesson13": ["count_fits", "recall", "prepare"],
    "checks.lesson14": ["step", "gain", "updated"],
    "checks.lesson15": ["steps_needed", "first_zero", "system"],
    "checks.lesson16": ["most_updates", "learn", "decision_values"],
    "checks.lesson17": ["same_balance", "subgradient", "dual"],
    "checks.lesson18": ["precision", "auc_by_pairs", "intercept"],
    "checks.lesson19": ["decision_value", "cosine", "has_twin"],
    "checks.lesson20": ["two_points", "tube_dual", "squared_distances"],
}


@pytest.mark.parametrize("module", NAMES)
def test_a_module_keeps_its_names(module):
    imported = import_module(module)
    assert [name for name in NAMES[module] if not hasattr(imported, name)] == []
