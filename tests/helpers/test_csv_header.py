"""Where a table starts. No row of data may be lost in silence."""

import numpy as np
import pytest

SIGNS = "5.1,3.5,1\n4.9,3.0,1\n6.1,2.2,-1\n5.5,2.4,-1\n5.7,2.5,1\n"
POINTS = [[5.1, 3.5], [4.9, 3.0], [6.1, 2.2], [5.5, 2.4], [5.7, 2.5]]
NAMES = SIGNS.replace(",1\n", ",setosa\n").replace("-1", "virginica")
ABALONE = "M,0.455,0.365,15\nF,0.53,0.42,9\nI,0.33,0.255,7\nF,0.44,0.365,9\n"
ALL_TEXT = "sunny,hot,no\nrain,mild,yes\nsunny,mild,no\nrain,hot,yes\n"


@pytest.mark.parametrize(
    "text",
    [
        SIGNS,
        SIGNS.replace(",", ", "),
        SIGNS.replace(",", "\t"),
        SIGNS.replace(",", ";"),
        SIGNS.replace(",", ";").replace(".", ","),
        SIGNS.replace(",", " "),
        "  " + SIGNS.replace(",", "   ").replace("\n", " \n "),
        "\ufeff" + SIGNS.replace("\n", "\n\n"),
    ],
)
@pytest.mark.parametrize("label", [-1, 2, "2", np.int64(2), "column 2"])
def test_a_file_with_no_header(load, text, label, capsys):
    assert load(text, label, header=False) == (POINTS, [1, 1, -1, -1, 1])
    assert capsys.readouterr().out == ""


def test_an_empty_last_column_is_not_counted(load):
    assert load(SIGNS.replace("\n", ",\n"), -1, header=False)[0] == POINTS


def test_numbers_choose_features_and_categories(load):
    X, y = load(ABALONE, -1, header=False, features=[-2, 0], categories=[0])
    assert X[:2] == [[0.365, 0, 0, 1], [0.42, 1, 0, 0]]
    assert y == [15, 9, 7, 9]
    X, y = load(ALL_TEXT, 2, header=False, categories=range(2))
    assert X == [[0, 1, 1, 0], [1, 0, 0, 1], [0, 1, 0, 1], [1, 0, 1, 0]]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        *[(SIGNS, label) for label in [-1, "-1", 1, 0, 2, 3, "5.1", "class"]],
        *[(NAMES, label) for label in [-1, "setosa", "virginica", "species"]],
        *[(ABALONE, label) for label in ["M", "I", 15, 7, -1, "rings"]],
        *[(ALL_TEXT, label) for label in ["no", "yes", "play", -1]],
        (SIGNS.replace(",", "  "), -1),
        ("Iris data\n" + NAMES, "setosa"),
        ("5.1,3.5,a\n4.9,3.0,b\n6.1,2.2,b\n", "a"),
        ("5.1,unknown,a\n4.9,3.0,a\n6.1,2.2,b\n", "a"),
        ("5.1,?,1\n4.9,3.0,1\n6.1,2.2,0\n", 1),
        ("Ann,1,2\nBob,3,1\nCy,4,2\n", 2),
        ("0,1,2\n1,0,1\n2,2,0\n", 2),
        ("1,2,a\n3,4,a\n5,6,b\n", "b"),
        ("1,2,a\n3,4,b\n5,6,b\n", "b"),
        ("1999,2001,1\n2005,2010,1\n1990,1995,0\n", 1),
        ("1999,a\n2005,a\n1990,b\n", "b"),
        (SIGNS + "x,y,kind\n1,2,1\n", "kind"),
    ],
)
def test_a_missing_header_is_noticed(load, text, label):
    with pytest.raises(ValueError, match="seems to have no header.*header=False"):
        load(text, label)


@pytest.mark.parametrize(
    ("header", "label"),
    [
        ("0,1,2", "2"),
        ("0,1,2", 2),
        ("0,1,kind", "kind"),
        ("2019,2020,kind", "kind"),
        ("2020,2010,2000", 2000),
        ("age,2020,kind", "kind"),
        ("450,550,kind", "kind"),
        ("x,y,a", "a"),
        ("700.5,650.5,kind", "kind"),
        ("Sorted by,kind\nYear,2007\nx,y,kind", "kind"),
        ("Table 2\n0,1,2", 2),
    ],
)
def test_a_header_that_resembles_data(load, header, label):
    text = header + "\n5.1,3.5,a\n4.9,2,b\n3,1,a\n4,5,b\n"
    assert load(text, label) == ([[5.1, 3.5], [4.9, 2], [3, 1], [4, 5]], list("abab"))


def test_a_heading_may_equal_a_label_beside_an_index(load):
    text = ",length,spam\n0,12,ham\n1,80,spam\n2,75,spam\n"
    assert load(text, "spam") == ([[12], [80], [75]], ["ham", "spam", "spam"])


def test_a_doubtful_header_is_announced(load, capsys):
    assert load("0,1,2\n5.1,3.5,2\n4.9,2,0\n", 2) == ([[5.1, 3.5], [4.9, 2]], [2, 0])
    assert "Took line 1 for the header" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("low,2,a\n3,4,b\n5,6,b\n", "a"),
        ("1990,2001\n1985,2003\n1999,2005\n", 2001),
        ("0.5,0.1,kind\n" + "1,2,a\n3,4,b\n" * 10, "kind"),
    ],
)
def test_a_header_that_might_be_data_is_announced(load, text, label, capsys):
    load(text, label)
    assert "If it is data, give header=False" in capsys.readouterr().out


def test_a_mistyped_label_is_compared_with_the_header_and_not_a_title(load):
    with pytest.raises(ValueError, match=r"'knd'.*\['x', 'y', 'kind'\]"):
        load("Title\nSource,me\nx,y,kind\n1,2,a\n3,4,b", "knd")


def test_first_line_settles_a_doubt(load):
    assert load("0,1,2\n1,0,1\n2,2,0\n", 2, first_line=1) == ([[1, 0], [2, 2]], [1, 0])
    text = "Year,2007\nkind,x\na,1\nb,2\n"
    with pytest.raises(ValueError, match="first_line=2"):
        load(text, "kind")
    assert load(text, "kind", first_line=2) == ([[1], [2]], ["a", "b"])


def test_a_header_is_not_taken_for_data(load):
    text = "x,y,kind\n" + SIGNS
    with pytest.raises(ValueError, match="looks like a header.*first_line=2"):
        load(text, -1, header=False)
    assert load(text, -1, header=False, first_line=2)[0] == POINTS
    with pytest.raises(ValueError, match="No column is named -1"):
        load(text, -1)


def test_a_title_above_a_file_with_no_header_is_counted(load, capsys):
    assert load("Iris\n" + SIGNS, -1, header=False)[0] == POINTS
    assert "Dropped 1 row" in capsys.readouterr().out


def test_spaces_under_a_header(load):
    text = 'My data by kind\n  x   "y z"  kind\n 1.5  2  "a b"\n-3 4 c\n'
    assert load(text, "kind") == ([[1.5, 2], [-3, 4]], ["a b", "c"])
    assert load("Data by kind\n2001 kind\n1 a\n2 b", "kind")[0] == [[1], [2]]
    assert load("x y kind\n1,5 2 a\n3 4,5 b\n", "kind")[0] == [[1.5, 2], [3, 4.5]]


@pytest.mark.parametrize(
    "text",
    [
        "1\t2\t3\t0\n4\t\t5\t6\t1\n7\t8\t9\t0\n",
        "1  2  3\t0\n4  5  6\t1\n7  8  9\t0\n",
    ],
)
def test_tabs_mixed_with_other_blanks(load, text):
    with pytest.raises(ValueError, match="separator=' '"):
        load(text, -1, header=False)
    X, _ = load(text, -1, header=False, separator=" ")
    assert X == [[1, 2, 3], [4, 5, 6], [7, 8, 9]]


@pytest.mark.parametrize(
    "text",
    [
        "y\ta\n0\t2\t7\n1\t4\t8\n",
        "y\ta\n1\t2\t7\n2\t4\t8\n",
        "y;a\n1;2;7\n2;4;8\n1;5;9\n",
        "y a\n3 2 7\n1 4 8\n2 5 9\n",
        '"y","a"\n"1","2","7"\n"1","4","8"\n',
        "id\ty\n1\t2\t7\n2\t4\t8\n3\t5\t9\n",
    ],
)
def test_a_lost_heading_is_not_taken_for_row_numbers(load, text):
    with pytest.raises(ValueError, match="Line 2 has too many cells.*heading"):
        load(text, "y")


def test_row_numbers_without_quotes_are_announced(load, capsys):
    text = "x\ty\n1\t2\t0\n2\t4\t1\n3\t5\t0\n"
    assert load(text, "y") == ([[2], [4], [5]], [0, 1, 0])
    assert "row numbers" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("1 2 a\n3 b\n4 5 a\n", {}, "Line 2 has too few cells"),
        ("1,2,a\n3,4,5,b\n4,5,a\n", {}, "Line 2 has too many cells"),
        ("The data of 1936\n1 2 a\n4 5 a\n", {}, "first_line=2"),
        (SIGNS, {"features": [3]}, "No column is named 3.*'column 2'"),
        (SIGNS, {"features": ["x"]}, "No column is named 'x'"),
        (SIGNS, {"features": [2]}, "no column twice"),
        (SIGNS, {"first_line": 9}, "ends before line 9"),
    ],
)
def test_a_fault_without_a_header_is_named(load, text, options, cause):
    with pytest.raises(ValueError, match=cause):
        load(text, -1, header=False, **options)


def test_random_files_with_no_header_never_lose_a_row_in_silence(load, capsys):
    rng = np.random.default_rng(0)
    for _ in range(200):
        shape = rng.integers([3, 1], [12, 5])
        X = rng.normal(2, 2, size=shape).round(rng.integers(3))
        names = [["0", "1"], ["-1", "1"], ["1", "2", "3"], ["a", "b"]][rng.integers(4)]
        y = rng.choice(names, len(X))
        rows = [[f"{x:g}" for x in point] + [name] for point, name in zip(X, y)]
        separator = rng.choice([",", ";", "\t", "  "])
        text = "".join(separator.join(row) + "\n" for row in rows)
        assert load(text, -1, header=False)[0] == X.tolist()
        for label in [-1, *names]:
            try:
                load(text, label)
            except ValueError as error:
                assert "header=False" in str(error), text
            else:
                assert "Took line 1 for the header" in capsys.readouterr().out, text
