"""Homework 2: right answers earn their marks by any method, and wrong ones do not."""

import clarabel
import numpy as np
import pytest
from questions import set2
from scipy import sparse
from scipy.optimize import minimize
from sklearn.feature_selection import SelectKBest
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from helpers import fit
from helpers.slsqp import q_matrix
from svm_course import judges
from tests.judges.handed_in import answers_of
from tests.support.homework import full_marks, marked, solved

IDS = ["ada", "Grace Hopper", "s1234567", "0", 20260042, "Zoë", "李雷", "a@b.ac.uk"]
IDS += ["O'Neill", "x" * 80, "2026/117", "B-07"]
QUESTIONS = {q.name.removeprefix("set2_"): q for q in set2.QUESTIONS}


def answers(student, *slips):
    """The reference answers by part. A slip is a text and its stand-in."""
    handed_in = answers_of(2, student, *slips)
    return {part: handed_in[question.name] for part, question in QUESTIONS.items()}


def earns(part, student, **answer):
    points, _ = judges.mark(QUESTIONS[part], student, answer)
    return points == QUESTIONS[part].points


def refusal(part, student, **answer):
    """The remark on an answer, which must earn nothing."""
    points, remark = judges.mark(QUESTIONS[part], student, answer)
    assert points == 0, (part, remark)
    return remark


def parts_with(student, parts, ndim):
    """Those of these parts whose right witness has this many axes."""
    return [p for p in parts if np.ndim(answers(student)[p]["witness"]) == ndim]


def claims_by_part(student):
    X, y, C, alphas = set2.claims(student)
    return X, y, C, dict(zip(["2a", "2b", "2c"], alphas))


@pytest.mark.parametrize("student", IDS)
def test_the_reference_earns_full_marks(student):
    points, remarks = marked(solved(2, student))
    assert points == full_marks(2), remarks


@pytest.mark.parametrize(("author", "copier"), list(zip(IDS[:4], IDS[1:])))
def test_another_students_answers_earn_nothing(author, copier):
    for part, answer in answers(author).items():
        refusal(part, copier, **answer)


@pytest.mark.parametrize("factor", [-1, 0.9, 2])
def test_a_scaled_answer_earns_nothing_unless_it_is_still_a_proof(factor):
    still_proofs = parts_with("ada", ["2d", "2e"], ndim=1)
    if factor == -1:
        still_proofs = ["2d", "2e"]
    for part, answer in answers("ada").items():
        scaled = {name: factor * np.array(a) for name, a in answer.items()}
        assert earns(part, "ada", **scaled) == (part in still_proofs)


@pytest.mark.parametrize("student", IDS[:4])
def test_squared_slack_by_clarabel_on_the_primal(student):
    X, y, C = set2.overlapping(student)
    n = len(y)
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    found = clarabel.DefaultSolver(
        sparse.diags([1.0, 1.0, 0.0] + [C] * n, format="csc"),
        np.zeros(n + 3),
        sparse.csc_matrix(-np.column_stack([y[:, None] * X, y, np.eye(n)])),
        -np.ones(n),
        [clarabel.NonnegativeConeT(n)],
        settings,
    ).solve()
    line = {"w": found.x[:2], "b": found.x[2]}
    assert earns("1b", student, **line)
    assert earns("1c", student, alpha=found.z, **line)


@pytest.mark.parametrize("student", IDS[:4])
def test_squared_slack_with_no_dual(student):
    X, y, C = set2.overlapping(student)

    def slack(line):
        return np.maximum(0, 1 - y * (X @ line[:2] + line[2]))

    def primal(line):
        return line[:2] @ line[:2] / 2 + C * np.sum(slack(line) ** 2) / 2

    line = minimize(primal, np.zeros(3)).x
    assert earns("1b", student, w=line[:2], b=line[2])
    assert earns("1c", student, alpha=C * slack(line), w=line[:2], b=line[2])


@pytest.mark.parametrize(
    "slip",
    [
        ("np.eye(len(y1)) / C1", "np.eye(len(y1)) / (2 * C1)"),
        ("np.eye(len(y1)) / C1", "np.eye(len(y1)) * C1"),
        ("ftol=1e-12", "ftol=1e-12, C=C1"),
    ],
)
def test_slips_in_the_dual(slip):
    wrong = answers("ada", slip)
    assert "P can still be lowered" in refusal("1b", "ada", **wrong["1b"])
    assert "Lagrangian is not level" in refusal("1c", "ada", **wrong["1c"])


@pytest.mark.parametrize("student", IDS[:4])
@pytest.mark.parametrize(
    "slip",
    [
        ("(y1 * (1 - dual1 / C1) - X1 @ w1)[support1]", "y1 - X1 @ w1"),
        ("np.mean((y1 * (1 - dual1 / C1) -", "np.max((y1 -"),
        ("w1 = (dual1 * y1) @ X1", "w1 = dual1 @ X1"),
    ],
)
def test_the_right_multipliers_earn_their_points_with_a_wrong_line(student, slip):
    wrong = answers(student, slip)
    assert "P can still be lowered" in refusal("1b", student, **wrong["1b"])
    assert earns("1c", student, **wrong["1c"])


@pytest.mark.parametrize("student", IDS[:4])
def test_multipliers_may_follow_from_a_line_that_is_nearly_the_best(student):
    X, y, C = set2.overlapping(student)
    w, best = answers(student)["1b"].values()
    for error, is_near in [(0.01, True), (0.1, True), (1, False)]:
        b = best + error
        alpha = C * np.maximum(0, 1 - y * (X @ w + b))
        assert not earns("1b", student, w=w, b=b)
        assert earns("1c", student, alpha=alpha, w=w, b=b) == is_near
    refusal("1c", student, alpha=np.full(len(y), C), w=[0, 0], b=0)


def test_the_hard_margins_mean_intercept_is_right_here():
    # The slacks that it leaves out cancel, since the multipliers are balanced.
    answer = answers("ada", ("y1 * (1 - dual1 / C1)", "y1"))["1b"]
    assert earns("1b", "ada", **answer)


def test_wrong_multipliers_for_the_right_line():
    X, y, C = set2.overlapping("ada")
    line = answers("ada")["1b"]
    unclipped = C * (1 - y * (X @ line["w"] + line["b"]))
    assert "is negative" in refusal("1c", "ada", alpha=unclipped, **line)
    assert "not level" in refusal("1c", "ada", alpha=fit(X, y, C=C).alpha, **line)


@pytest.mark.parametrize("student", IDS)
def test_claims_are_feasible_and_one_is_an_optimum_that_fit_does_not_give(student):
    X, y, C, alphas = claims_by_part(student)
    model = fit(X, y, C=C)
    best = model.alpha.sum() - model.w @ model.w / 2
    (optimal,) = parts_with(student, alphas, ndim=0)
    for part, alpha in alphas.items():
        assert alpha.min() >= 0 and alpha.max() <= C and abs(alpha @ y) < 1e-12
        shortfall = best - (alpha.sum() - alpha @ q_matrix(X, y) @ alpha / 2)
        assert (shortfall < 1e-6) == (part == optimal)
        assert earns(part, student, witness=model.b) == (part == optimal)
    assert np.abs(alphas[optimal] - model.alpha).max() > 0.01


def test_the_sound_claim_and_table_have_no_fixed_place():
    assert len({parts_with(s, ["2a", "2b", "2c"], ndim=0)[0] for s in IDS}) == 3
    assert len({parts_with(s, ["2d", "2e"], ndim=2)[0] for s in IDS}) == 2


def test_every_true_clash_refutes_and_no_other_pair_does():
    X, y, C, alphas = claims_by_part("ada")
    for part, alpha in alphas.items():
        r = y - X @ ((alpha * y) @ X)
        is_free = (alpha > 0) & (alpha < C)
        floors = is_free | ((alpha == 0) == (y > 0))
        ceilings = is_free | ~floors
        clashes = floors[:, None] & ceilings & (r[:, None] - r > 1e-6)
        for (i, j), is_clash in np.ndenumerate(clashes):
            assert earns(part, "ada", witness=[i, j, r[i] - r[j]]) == is_clash


def test_slips_in_the_claims():
    X, y, C, alphas = claims_by_part("ada")
    for part, alpha in alphas.items():
        r = y - X @ ((alpha * y) @ X)
        assert "leaves (P - D) / P" in refusal(part, "ada", witness=r[alpha > 0].mean())
        extremes = [r.argmax(), r.argmin(), np.ptp(r)]
        assert "puts no floor" in refusal(part, "ada", witness=extremes)
    for part in parts_with("ada", alphas, ndim=1):
        i, j, clash = answers("ada")[part]["witness"]
        assert "is out by" in refusal(part, "ada", witness=[i, j, -clash])
        assert f"{int(i)} sets the floor" in refusal(part, "ada", witness=[j, i, clash])
        free = np.flatnonzero((alphas[part] > 0) & (alphas[part] < C))[0]
        assert "is not above" in refusal(part, "ada", witness=[free, free, 0])


@pytest.mark.parametrize("student", IDS[:4])
def test_other_witnesses_and_slips_for_the_tables(student):
    for part, K in zip(["2d", "2e"], set2.similarities(student)):
        eigenvalues, V = np.linalg.eigh(K)
        if eigenvalues[0] > 0:
            factor = np.linalg.cholesky(K)
            assert earns(part, student, witness=factor)
            assert earns(part, student, witness=np.hstack([factor, factor]) / 2**0.5)
            assert "double sum" in refusal(part, student, witness=V[:, 0])
            assert earns(part, student, witness=factor.T)
        else:
            assert earns(part, student, witness=(10 * V[:, :1]).round(1))
            assert earns(part, student, witness=1e-200 * V[:, 0])
            assert "double sum" in refusal(part, student, witness=V[:, -1])
            unsigned = V * np.sqrt(np.abs(eigenvalues))
            assert "misses K" in refusal(part, student, witness=unsigned)
        assert "misses K" in refusal(part, student, witness=V * eigenvalues)


@pytest.mark.parametrize("part", ["2a", "2d"])
@pytest.mark.parametrize(
    "witness",
    ["valid", True, None, [], [1, 2], [0, 20, 1], [0.5, 1, 1], [[1], [1, 2]], len],
)
def test_a_witness_of_the_wrong_form_is_told_so(part, witness):
    assert refusal(part, "ada", witness=witness).startswith("`witness` should")


@pytest.mark.parametrize("student", IDS[:4])
def test_the_study_by_scikit_learn(student):
    X, junk, y, fold = set2.tumours(student)

    def held_out(table, *first_steps):
        steps = make_pipeline(*first_steps, StandardScaler(), SVC(gamma="auto"))
        folds = PredefinedSplit(fold)
        return cross_val_predict(steps, table, y, cv=folds, method="decision_function")

    # The F statistic puts the columns in the same order as the contrast does.
    chosen = SelectKBest(k=20).fit_transform(junk, y)
    assert earns("3a", student, values=held_out(X))
    assert earns("3b", student, values=held_out(chosen))
    assert earns("3c", student, values=held_out(junk, SelectKBest(k=20)))


@pytest.mark.parametrize(
    ("slip", "parts"),
    [
        (("kept[training].", "kept."), ["3a", "3b", "3c"]),
        (("model.decision_function", "model.predict"), ["3a", "3b", "3c"]),
        (("gamma=1 / Z.shape[1]", "gamma=1"), ["3a", "3b", "3c"]),
        (("np.abs(difference)", "difference"), ["3b", "3c"]),
        (("choose(X[training], y3[training])", "choose(X, y3)"), ["3c"]),
    ],
)
def test_slips_in_the_study(slip, parts):
    for part in parts:
        assert "missed by" in refusal(part, "ada", **answers("ada", slip)[part])


@pytest.mark.parametrize("part", ["3a", "3b", "3c"])
def test_a_common_slip_in_the_study_is_named_only_if_it_was_made(part):
    slips = {
        "by all the rows": ("kept[training].", "kept."),
        "are labels": ("model.decision_function", "model.predict"),
        None: ("gamma=1 / Z.shape[1]", "gamma=0.3"),
    }
    for made, slip in slips.items():
        remark = refusal(part, "ada", **answers("ada", slip)[part])
        for words in filter(None, slips):
            assert (words in remark) == (words == made)


@pytest.mark.parametrize("student", IDS)
def test_the_leak_flatters_the_junk(student):
    _, _, y, _ = set2.tumours(student)
    leaky = np.mean(y * answers(student)["3b"]["values"] > 0)
    honest = np.mean(y * answers(student)["3c"]["values"] > 0)
    assert honest < 0.75 < leaky
