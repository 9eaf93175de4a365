import pickle
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from helpers import fit

X = np.array([[0, 0], [0, 1], [4, 0], [5, 1]])
y = np.array([0, 0, 1, 1])


@pytest.mark.parametrize(
    "kind", [np.uint8, np.int64, np.float16, np.float32, np.longdouble, object]
)
def test_any_numeric_type(kind):
    assert fit(X.astype(kind), y).w == pytest.approx([0.5, 0])


def test_booleans_decimals_and_one_feature():
    assert fit(X > 2, y).w == pytest.approx([2, 0])
    assert fit([[Decimal("0.5")], [Decimal("1.5")]], [0, 1]).b == pytest.approx(-2)
    assert fit([1, 2, 6, 7], y).predict([3.9, 4.1]).tolist() == [0, 1]


@pytest.mark.parametrize(
    "pair", [(0, 1), (7, -3), (False, True), ("猫", "<b>"), (b"no", b"yes"), (0.5, 2.5)]
)
@pytest.mark.parametrize("shape", [(4,), (4, 1), (1, 4)])
def test_any_two_labels_come_back_from_predict(pair, shape):
    labels = np.array(pair)[y]
    model = fit(X.tolist(), labels.reshape(shape).tolist())
    assert model.classes.tolist() == sorted(pair)
    assert model.predict(X).tolist() == labels.tolist()
    assert model.predict(X).dtype == labels.dtype
    assert model.predict([9, 0]).tolist() == [pair[1]]


def test_data_frames():
    frame = pd.DataFrame(
        {"a": X[:, 0], "b": pd.array(X[:, 1], "Int64"), "y": list("ppqq")}
    )
    model = fit(frame[["a", "b"]], frame[["y"]])
    assert (
        model.predict(frame[["a", "b"]]).tolist()
        == model.predict(X).tolist()
        == list("ppqq")
    )
    with pytest.raises(ValueError, match="columns .* in that order"):
        model.predict(frame[["b", "a"]])
    with pytest.raises(ValueError, match="text .* row 0, column 2"):
        fit(frame, y)
    frame.loc[2, ["b", "y"]] = None
    with pytest.raises(ValueError, match="row 2, column 1"):
        fit(frame[["a", "b"]], y)
    with pytest.raises(ValueError, match="y has a missing"):
        fit(X, frame["y"])


@pytest.mark.parametrize(
    ("points", "labels", "cause"),
    [
        ([[0, 0], [1, np.nan]], [0, 1], "NaN at row 1, column 1"),
        ([[0, np.inf], [1, 1]], [0, 1], "infinity at row 0, column 1"),
        ([[0, 0], [None, 1]], [0, 1], "missing value, None, at row 1, column 0"),
        ([[0, 0], [1, "1"]], [0, 1], "text .* '1', at row 1, column 1"),
        ([[0, 0], [1]], [0, 1], "rows of X differ in length"),
        ([[0, 1j], [1, 1]], [0, 1], "complex"),
        (np.ma.masked_equal(X, 4), y, "masked"),
        ([], [], "empty"),
        (np.zeros((4, 0)), y, "empty"),
        (np.zeros((4, 2, 2)), y, r"shape \(4, 2, 2\).* not a table.*reshape"),
        ({"a": 1}, y, "single dict, and not a table"),
        (np.array([[0, 1j], [1, 1]], dtype=object), [0, 1], "complex .* column 1"),
        (X, np.ma.masked_equal([0, 0, 1, 1], 1), "y has masked"),
        (X, [[0], [0], [1], [1, 1]], "rows of y differ in length"),
        (X, [0, 0, 1j, 1j], "y holds complex"),
        (X, [0, 0, np.inf, np.inf], "odd label, inf, at row 2"),
        (X, [b"a", b"a", "b", "b"], "odd label, b'a', at row 0"),
        (X, "label", "y is a single str"),
        (X, y[:3], "4 rows and y has shape"),
        (X, [1, 1, 1, 1], "only one class"),
        (X, [0, 1, 2, 2], "3 classes"),
        (X, [0, 0, np.nan, np.nan], "missing or odd label, nan, at row 2"),
        (X, ["a", "a", np.nan, np.nan], "missing or odd label, nan, at row 2"),
        (X, ["a", "a", None, "b"], "None, at row 2"),
    ],
)
def test_bad_input_is_refused_by_name(points, labels, cause):
    with pytest.raises(ValueError, match=cause):
        fit(points, labels)


def test_predict_refuses_the_wrong_features():
    with pytest.raises(ValueError, match="3 features, but the model needs 2"):
        fit(X, y).predict([[1, 2, 3]])
    with pytest.raises(ValueError, match="NaN at row 0, column 1"):
        fit(X, y).predict([[1, np.nan]])


def test_arguments_are_neither_changed_nor_kept():
    points = X.astype(float)
    model = fit(points, y)
    assert np.array_equal(points, X)
    points[:] = 0
    assert pickle.loads(pickle.dumps(model)).predict(X).tolist() == y.tolist()


def test_the_summary():
    assert repr(fit(X, ["<b>", "<b>", "$5", "$5"])).splitlines() == [
        "SVM for the classes $5 and <b>",
        "  margin           2",
        "  support vectors  2 of 4 points",
        "  duality gap      under 1e-09",
    ]


def test_one_row_of_a_data_frame_must_keep_its_order():
    model = fit(pd.DataFrame(X, columns=["a", "b"]), y)
    right = pd.Series({"a": 3.0, "b": -3.0})
    swapped = right[["b", "a"]]
    for point in (right, [right], pd.Series([3.0, -3.0])):
        assert model.predict(point).tolist() == [1]
    for point in (swapped, [swapped], [right, swapped]):
        with pytest.raises(ValueError, match="order"):
            model.predict(point)
