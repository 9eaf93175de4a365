"""Identifiers, categories, labels, the result, and the advice in errors."""

import copy
import pickle
import re

import numpy as np
import pytest

from helpers import csv_file, load_csv
from svm_course.layout import ROOT
from tests.memory import peak_megabytes

PASSENGERS = """PassengerId,Survived,Name,Sex,Age,Ticket,Cabin,Embarked
1,0,"Ash, Mr. Tom",male,22,A/5 211,,S
2,1,"Birch, Mrs. Ann",female,38,PC 175,C85,C
3,1,"Cedar, Miss. Eve",female,26,3101282,,S
4,1,"Elm, Mrs. Ida",female,35,113803,C123,S
5,0,"Fir, Mr. Sam",male,,373450,E46,Q
"""


def with_column(heading, values):
    rows = [f"{value},{k / 2},{'ab'[k % 2]}\n" for k, value in enumerate(values)]
    return f"{heading},x,kind\n" + "".join(rows)


@pytest.mark.parametrize(
    "heading",
    ["Id", "ID", "id", "PassengerId", "customer_id", "CUSTOMERID", "userID", "_id"]
    + ["ID number", "id_client", "Unnamed: 0", "Unnamed: 0.1", "index", "No.", "#"]
    + ["Serial No.", "RowNumber", "Sample code number", "rownames", "S.No", "uuid"],
)
@pytest.mark.parametrize("values", [[1, 2, 3], ["C7", "", "A1"], ["9.0", "4.0", "7.0"]])
def test_an_identifier_is_left_out(read, heading, values, capsys):
    data = read(with_column(heading, values))
    assert data.features == ["x"]
    assert data.X.tolist() == [[0], [0.5], [1]]
    assert f"Left out {heading!r}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        *[(name, [1, 2, 3]) for name in ["humid", "acid", "ACID", "width", "idle"]],
        ("body mass index", [22.5, 31.2, 27.9]),
        ("body mass index", [22, 31, 27]),
        ("atomic number", [1, 2, 3]),
        ("no of rooms", [1, 2, 3]),
        ("index", [1.52, 1.33, 1.41]),
        ("NO", [0.5, 3, 1.2]),
    ],
)
def test_a_measurement_is_kept(read, heading, values, capsys):
    assert read(with_column(heading, values)).X[:, 0].tolist() == values
    assert capsys.readouterr().out == ""


def test_an_identifier_is_kept_if_named_or_repeated(read, capsys):
    assert read(with_column("Id", [1, 2]), features=["id"]).features == ["Id"]
    assert capsys.readouterr().out == ""
    assert read(with_column("Id", [1, 2, 1])).features == ["Id", "x"]
    assert "Kept 'Id', since its values repeat" in capsys.readouterr().out


@pytest.mark.parametrize("names", [[907, 15, 4410], ["C7", "B2", "A1"]])
@pytest.mark.parametrize("is_numbered", [False, True])
def test_a_copy_of_a_row_does_not_hide_an_identifier(read, names, is_numbered):
    lines = with_column("customer_id", names).splitlines()
    lines += lines[1:]
    if is_numbered:
        lines = [f"{k or 'n'},{line}" for k, line in enumerate(lines)]
    data = read("\n".join(lines))
    assert (data.features, len(data.y)) == (["x"], 6)


RANDOM = np.random.default_rng(0)
COUNTERS = {
    "from 0": np.arange(60),
    "from 1001": np.arange(1001, 1061),
    "descending": np.arange(60, 0, -1),
    "shuffled": RANDOM.permutation(60),
    "with gaps": np.sort(RANDOM.choice(150, 100, replace=False)),
    "in tens": np.arange(60) * 10,
    "a range for each class": np.r_[1001:1031, 2001:2031],
    "one row twice": np.r_[1:60, 7],
    "tiny": np.arange(1, 6),
}
WHOLE_FEATURES = {
    "years": np.sort(RANDOM.integers(1990, 2025, 60)),
    "sorted ages": np.sort(RANDOM.integers(18, 80, 60)),
    "a few different ages": np.sort(RANDOM.choice(np.r_[18:80], 25, replace=False)),
    "sorted prices": np.sort(RANDOM.choice(90_000, 300, replace=False)),
    "hours": np.arange(96) % 24,
    "doses": np.arange(1, 9) * 10,
    "tiny": np.arange(1, 5),
    "five ratings": [2, 5, 1, 4, 3],
}


@pytest.mark.parametrize("name", COUNTERS)
def test_a_counter_is_left_out_under_any_heading_or_none(read, name, capsys):
    text = with_column("顧客番号", COUNTERS[name])
    assert read(text).features == ["x"]
    assert "Left out '顧客番号'" in capsys.readouterr().out
    assert read(text.partition("\n")[2], -1, header=False).features == ["column 1"]
    assert read(text, classes=["a"]).features == ["x"]
    assert read(text, features=["顧客番号"]).X[:, 0].tolist() == list(COUNTERS[name])


@pytest.mark.parametrize("name", WHOLE_FEATURES)
def test_a_feature_of_whole_numbers_is_kept(read, name, capsys):
    assert read(with_column("n", WHOLE_FEATURES[name])).features == ["n", "x"]
    assert capsys.readouterr().out == ""


PARTS = "1,3,4,0\n2,4.5,2,1\n3,4.5,8,0\n"


@pytest.mark.parametrize(
    ("rows", "copies"),
    [
        (PARTS + "Total,12,14,1\n", 1),
        (PARTS + "合計,12,14,\n", 1),
        (PARTS + ",12,14,Summe\n", 1),
        ("All,12,14,1\n" + PARTS, 1),
        (PARTS * 2 + "7,24.01,28,2\n", 2),
        ((PARTS + ",12,14,1\n") * 2 + ",24,28,2\n", 2),
    ],
)
@pytest.mark.parametrize("header", ["n,a,b,kind\n", ""])
def test_totals_are_left_out_by_their_arithmetic(read, rows, copies, header, capsys):
    label, features = ("kind", ["a", "b"]) if header else (3, [1, 2])
    data = read(header + rows, label, features=features, header=bool(header))
    assert data.X.tolist() == [[3, 4], [4.5, 2], [4.5, 8]] * copies
    assert "of totals" in capsys.readouterr().out


def test_a_counter_is_found_above_a_row_of_totals(read):
    data = read(with_column("Nr", range(1, 9)) + "Gesamt,14,\n")
    assert (data.features, len(data.y)) == (["x"], 8)


FIBONACCI = [1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144]
CHANCE_SUMS = {
    "a square": [[0, 0], [0, 1], [1, 0], [1, 1]],
    "a line": [[1, 1], [2, 2], [3, 3]],
    "three points": [[1, 2], [3, 4], [4, 6]],
    "four points": [[1, 2], [2, 1], [3, 3], [6, 6]],
    "both signs": [[1, -3], [2, 1], [1, 3], [-2, 2], [2, 3]],
    "Fibonacci": [FIBONACCI[k : k + 3] for k in range(10)],
    "doubling": [[2**k, 3 * 2**k] for k in range(14)],
    "halving": [[2**-k, 3 * 2**-k] for k in range(14)],
    "skewed": [[1], [1], [2], [3], [6], [12], [25], [63]],
}


@pytest.mark.parametrize("name", CHANCE_SUMS)
def test_a_sum_by_chance_is_a_point(read, name):
    text = "".join(f"{str(point)[1:-1]},a\n" for point in CHANCE_SUMS[name])
    assert read(text, -1, header=False).X.tolist() == CHANCE_SUMS[name]


def test_small_tables_of_signed_whole_numbers_keep_every_row(read):
    random = np.random.default_rng(0)
    for _ in range(1200):
        X = random.integers(-3, 4, size=(random.integers(4, 12), 2))
        text = "".join(f"{a},{b},a\n" for a, b in X)
        assert len(read(text, -1, features=[0, 1], header=False).y) == len(X), text


@pytest.mark.parametrize(
    "rows",
    [["1.5,-3", "2,1.2", "-1,4", "2.5,2.2"], ["90,-31", "-20,12", "7,4", "77,-15"]],
)
def test_a_total_of_gains_and_losses_is_left_out(read, rows):
    assert len(read("".join(f"{row},a\n" for row in rows), -1, header=False).y) == 3


def test_the_message_on_totals_says_how_to_keep_them(read, capsys):
    text = "n,a,b,kind\n" + PARTS + "4,12,14,1\n"
    assert len(read(text).y) == 3
    assert "keep_totals=True" in capsys.readouterr().out
    assert len(read(text, keep_totals=True).y) == 4


@pytest.mark.parametrize("step", [1, 6])
def test_repeated_rows_do_not_hide_a_counter(read, step):
    text = with_column("Zeile", range(1, 41))
    copies = text.splitlines(keepends=True)[1::step]
    assert read(text + "".join(copies)).features == ["x"]


@pytest.mark.parametrize(("header", "line"), [("x,z,kind", None), ("1,2,kind", 1)])
def test_a_repeated_header_is_left_out_and_no_data_with_it(read, header, line, capsys):
    data = read(f"{header}\n1,5,a\n3,2,b\n{header}\n4,4,a\n", first_line=line)
    assert data.X.tolist() == [[1, 5], [3, 2], [4, 4]]
    assert "1 row that only repeated the header" in capsys.readouterr().out


def test_advice_keeps_measurements_and_drops_dates(read):
    rows = "01.03.2024;31,2%;29,50 €;a\n01.03.2024;8,5%;1.031,00 €;b\n"
    advice = r"\['day', 'share', 'cost'\].*remove units.*To leave out dates"
    with pytest.raises(ValueError, match=advice):
        read("day;share;cost;kind\n" + rows)


def test_categories_become_columns_in_place(read):
    data = read(PASSENGERS, "Survived", features=["sex", "Age"], categories=["SEX"])
    assert data.features == ["Sex=female", "Sex=male", "Age"]
    assert data.X.tolist() == [[0, 1, 22], [1, 0, 38], [1, 0, 26], [1, 0, 35]]
    assert data.X.dtype == float


def test_a_category_not_in_features_comes_last_with_the_values_of_kept_rows(read):
    data = read(PASSENGERS, "Survived", features=["Age"], categories=["Embarked"])
    assert data.features == ["Age", "Embarked=C", "Embarked=S"]


def test_a_gap_in_a_category_drops_the_row(read, capsys):
    data = read(with_column("c", ["Yes", "NA", "None", "yes"]), categories=["c"])
    assert data.features == ["c=None", "c=Yes", "c=yes", "x"]
    assert "'c' is 'NA' in 1" in capsys.readouterr().out


def test_too_many_categories_are_refused(read, monkeypatch):
    monkeypatch.setattr(csv_file, "MAX_VALUES", 20)
    with pytest.raises(ValueError, match="'Name' has too many different values"):
        read(PASSENGERS, "Survived", features=[], categories=["Name"])


def test_one_message_names_every_column_of_text_and_the_options(read):
    columns = r"\['Name', 'Sex', 'Ticket', 'Cabin', 'Embarked'\]"
    with pytest.raises(ValueError, match=f"{columns}.*categories.*features"):
        read(PASSENGERS, "Survived")


def test_na_among_codes_is_a_label(read, capsys):
    assert read("x,kind\n1,EU\n2,NA\n3,AS\n4,\n").y.tolist() == ["EU", "NA", "AS"]
    assert "Took 'NA' in 'kind' for a code" in capsys.readouterr().out


@pytest.mark.parametrize("spelling", ["NA", "null", "?"])
def test_a_label_that_looks_missing_is_named_and_can_be_kept(read, spelling, capsys):
    text = f"x,kind\n1,Europe\n2,{spelling}\n"
    assert read(text).y.tolist() == ["Europe"]
    said = capsys.readouterr().out
    assert f"'kind' is {spelling!r} in 1 row." in said
    assert read(text, classes=["Europe", spelling]).y.tolist() == ["Europe", spelling]


def test_rows_of_other_classes_need_no_message(read, capsys):
    assert read("x,kind\n1,a\n,b\n3,c\n", classes=["a", "c"]).X.tolist() == [[1], [3]]
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_the_result_is_a_pair_with_names(read, duplicate):
    data = duplicate(read("a,b,kind\n1,2,x\n"))
    X, y = data
    assert isinstance(data, tuple)
    assert X is data.X and y is data.y
    assert (X.tolist(), y.tolist(), data.features) == ([[1, 2]], ["x"], ["a", "b"])


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("x,y,kind\n1,2,a\n3,1e999,b", {}, "Line 3, column 'y': '1e999' is not"),
        ("x;kind\n-1,5e999;a", {}, "Line 2, column 'x': .* is not"),
        ("x,kind\n" + "9" * 400 + ",a", {}, "Line 2, column 'x'"),
        ("x,kind\n1,a\n1_000,b", {}, "Line 3, column 'x'"),
        ("x,kind\n1,a\n2 000,b", {}, "Line 3, column 'x'"),
        ("x,y,kind\ncm,g,-\n1,2,a\n3,4,b", {}, "Line 2.*units"),
        ("x,kind\n39 mm,a\n41 mm,b", {}, "remove units"),
        ("x,kind\n", {}, "no row of data"),
        ("x,kind\n1,a", {"label": ["kind"]}, "No column is named"),
        ("x,kind\n1,a", {"categories": "x"}, r"categories=\['x'\]"),
        ("x,kind\n1,a", {"categories": ["kind"]}, "keep the label out"),
        ("x,kind\n1,a", {"classes": []}, "classes is empty"),
        ("x,kind\n1,a", {"header": 0}, "True or False"),
        ("x,kind\n1,a", {"first_line": 0}, "from 1"),
        ("x,kind\n1,a", {"separator": "::"}, "a character"),
        ("x,kind\n1,a", {"encoding": "ansi-9"}, "No encoding is called 'ansi-9'"),
        ("x|kind\n1|a", {}, "separator="),
        ("Id,kind\n1,a\n2,b", {}, "at least one column"),
    ],
)
def test_a_fault_is_named(read, text, options, cause):
    with pytest.raises(ValueError, match=cause):
        read(text, **options)


def test_large_numbers_whose_sum_overflows_are_read(read):
    assert read("x,y,kind\n1e308,1e308,a").X.tolist() == [[1e308, 1e308]]


def test_a_wrong_path_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~data.csv").write_text("x,kind\n1,a\n")
    assert load_csv("~data.csv", "kind").X.tolist() == [[1]]
    for path in ["titanic.csv", "~other.txt", "tables/titanic.csv", "."]:
        with pytest.raises(OSError, match="No file"):
            load_csv(path, "kind")


@pytest.mark.parametrize(
    ("rows", "width", "identified"),
    [
        (20_000, 1, False),
        (20_000, 1, True),
        (200, 784, False),
        (50, 2000, False),
        (4, 2000, False),
    ],
)
def test_memory_stays_within_five_times_the_result(tmp_path, rows, width, identified):
    X = np.random.default_rng(0).integers(256, size=(rows, width + 1))
    X[:, -1] %= 2
    headings = [f"pixel{k}" for k in range(width)] + ["kind"]
    if identified:
        X = np.column_stack([np.arange(rows), X])
        headings = ["Id", *headings]
    path = tmp_path / "data.csv"
    np.savetxt(path, X, "%d", ",", header=",".join(headings), comments="")
    data, peak = peak_megabytes(lambda: load_csv(path, "kind"))
    assert np.array_equal(data.X, X[:, -width - 1 : -1])
    names = sum(name.__sizeof__() + 8 for name in data.features)
    assert peak * 1e6 < 5 * (data.X.nbytes + data.y.nbytes + names)


def test_the_example_in_the_manual_runs(capsys):
    manual = (ROOT / "docs" / "load-csv.md").read_text(encoding="utf-8")
    code, output = re.findall(r"```(?:python|text)\n(.*?)```", manual, re.S)[:2]
    exec(code, {})
    assert capsys.readouterr().out == output
