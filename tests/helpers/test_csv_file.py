import pytest

from helpers import csv_file

CLEAN = "depth,mass,kind\n18.7,3750,Adelie\n-1.125,40,Gentoo\n"


SAME_TABLE = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "tabs and decimal commas": CLEAN.replace(",", "\t").replace(".", ","),
    "quoted decimal commas": 'depth,mass,kind\n"18,7",3750,Adelie\n"-1,125",40,Gentoo',
    "byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "spaces and quotes": (
        ' depth , "mass", "kind" \n 18.7 ,"3750", Adelie\n−1.125,4E1 ,"Gentoo" \n'
    ),
    "header case": CLEAN.replace("depth,mass,kind", "Depth,MASS,Kind"),
    "empty rows": "\n,,\n" + CLEAN.replace("\n", "\n\n , ,\n"),
    "title": "Penguins; by kind, 2007\nkind\n\n" + CLEAN,
    "padded title": "Table 1,,\n" + CLEAN,
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "R write.csv": (
        '"","depth","mass","kind"\n"4",18.7,3750,"Adelie"\n"9",-1.125,40,"Gentoo"\n'
    ),
    "R subset": '"depth","mass","kind"\n"2",18.7,3750,Adelie\n"5",-1.125,40,Gentoo\n',
    "R write.table": (
        'depth\tmass\tkind\n"1"\t18.7\t3750\tAdelie\n"2"\t-1.125\t40\tGentoo\n'
    ),
}


@pytest.mark.parametrize("features", [None, ["depth", "mass"]])
@pytest.mark.parametrize("name", SAME_TABLE)
def test_a_file_as_people_save_it(load, name, features, capsys):
    expected = [[18.7, 3750], [-1.125, 40]], ["Adelie", "Gentoo"]
    assert load(SAME_TABLE[name], features=features) == expected
    assert capsys.readouterr().out == ""


def test_features_and_classes_select_and_order(load):
    text = CLEAN + "text,1,Chinstrap\n5,6,ADELIE\n"
    found = load(text, features=["Mass", "depth"], classes=["Adelie"])
    assert found == ([[3750, 18.7], [6, 5]], ["Adelie", "Adelie"])


def test_labels_stay_as_typed_unless_all_are_whole_numbers(load):
    labels = ["<b>", "$5", "ペンギン", "Ñu", "-", "None", "007"]
    assert load("x,kind\n" + "".join(f"1,{label}\n" for label in labels))[1] == labels
    assert load("x,kind\n1,-1\n2,+1\n")[1] == [-1, 1]
    assert load("x,kind\n1,1.0\n2,+1\n3,-1", classes=[-1, 1])[1] == [1, 1, -1]
    assert load("x,kind\n1,Na\n2,NA\n3,K")[1] == ["Na", "K"]
    assert load('x,kind\n1,5" nail\n2,"two\nlines"')[1] == ['5" nail', "two\nlines"]
    assert load("x,kind\n1,0\n2,1\n3,2", classes=[0, 2])[1] == [0, 2]
    assert load("x,kind\n1,a\n2,A\n3,NA", classes=["a", "A", "NA"])[1] == [
        "a",
        "A",
        "NA",
    ]


def test_rows_with_a_missing_value_in_a_used_column_are_dropped_and_counted(
    load, capsys
):
    text = CLEAN + "NA,1,Adelie\n,2,Adelie\n3,3,\n4\n5,NA,Gentoo\n"
    assert load(text, features=["depth"])[0] == [[18.7], [-1.125], [5]]
    assert capsys.readouterr().out == (
        "Dropped 4 rows with a missing value; kept 3. "
        "Cause: 'kind' is empty in 2 rows, 'depth' is 'NA' in 1 row, "
        "'depth' is empty in 1 row.\n"
        "That changes the mix: class 'Adelie' keeps 1 of 3 rows, "
        "class 'Gentoo' keeps 2 of 2 rows.\n"
    )


def test_a_missing_number_may_be_typed_in_any_case(load, capsys):
    assert load(
        CLEAN + "na,1,Adelie\n2,Null,Adelie\nNAN,3,Gentoo\nN/a,4,Gentoo"
    ) == load(CLEAN)
    summary = capsys.readouterr().out.partition(" Cause:")[0]
    assert summary == "Dropped 4 rows with a missing value; kept 2."


def test_every_gap_in_a_row_is_counted(load, capsys):
    load("a,b,kind\n" + "?,?,0\n" * 3 + "1,?,1\n" * 2 + "1,2,0\n3,4,1\n")
    assert "'b' is '?' in 5 rows, 'a' is '?' in 3 rows" in capsys.readouterr().out


@pytest.mark.parametrize(
    "text",
    [
        "x\tkind\n12.500\ta\n950\tb\n1.234\ta",
        "x kind\n12.500 a\n950 b\n1.234 a",
        "x\ty\tkind\n12.500\t0,5\ta\n1.234\t2,25\tb",
        "x\ty\tkind\n12.500\t1,125\ta\n1.234\t2,250\tb",
    ],
)
def test_a_point_that_may_mark_thousands_is_refused(load, text):
    with pytest.raises(ValueError, match="Line 2, column 'x': '12.500' is ambiguous"):
        load(text, features=["x"])


@pytest.mark.parametrize(
    "text",
    [
        "x,z,kind\n8,950,a\n6,1.200,a\n5,12.500,b",
        "x,z,kind\n8.5,950,a\n6,1.200,a\n5,12.500,b",
        "x;z;kind\n4,97;950;a\n4,67;1,200;a\n5,31;12,500;b",
    ],
)
def test_a_decimal_that_may_be_thousands_is_said_to_be_a_guess(load, text, capsys):
    assert load(text)[0][1][1] == 1.2
    assert "In ['z'], a cell like 1.200 was guessed" in capsys.readouterr().out


@pytest.mark.parametrize("other", ["1.234", "0.5", "2"])
def test_three_decimals_are_read_where_nothing_suggests_thousands(load, other):
    assert load(f"x\tkind\n12.500\ta\n{other}\tb")[0] == [[12.5], [float(other)]]


@pytest.mark.parametrize(
    ("name", "text", "call"),
    [
        ("a.txt", "+1 1:0.5 3:2\n-1 2:1\n", "LIBSVM.*load_svmlight_file"),
        ("a.csv", "# ranks\n3 qid:1 1:1e-3\n", "LIBSVM.*load_svmlight_file"),
        ("a.txt", "% Iris\n\n@RELATION iris\n@DATA\n1,a\n", "ARFF.*loadarff"),
        ("a.json", '[{"x": 1, "kind": "a"}]', "JSON.*read_json"),
        ("a.xlsx", "PK", "workbook.*read_excel"),
        ("a.parquet", "PAR1", "read_parquet"),
    ],
)
@pytest.mark.parametrize("header", [True, False])
def test_another_format_is_named_with_its_reader(load, name, text, call, header):
    with pytest.raises(ValueError, match=call):
        load(text, 0, name=name, header=header)


def test_another_encoding_is_named_and_can_be_given(load):
    text = "重さ,種\n1,猫\n"
    for encoding in ("cp932", "utf-16"):
        with pytest.raises(ValueError, match="not in UTF-8.*encoding="):
            load(text, "種", saved_as=encoding)
        assert load(text, "種", saved_as=encoding, encoding=encoding) == ([[1]], ["猫"])


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (
            "title\n\n" + CLEAN + "5,heavy,Adelie",
            {},
            "Line 6, column 'mass': 'heavy' is not",
        ),
        (CLEAN + "inf,1,Adelie", {}, "Line 4, column 'depth'"),
        (CLEAN + '5,"3,750",Adelie', {}, "Line 4, column 'mass': '3,750' is ambiguous"),
        ("x;y;kind\n1,5;3.750;a", {}, "Line 2, column 'y': '3.750' is ambiguous"),
        ("x;kind\n3.750;a\n12;b", {}, "ambiguous"),
        ("x\tkind\n3,750\ta", {}, "ambiguous"),
        (CLEAN + "18,7,3750,Adelie", {}, "Line 4 has too many cells"),
        ("x,kind\n1,5,a\n2,7,b", {}, "Line 2 has too many cells"),
        (
            "kind,a,b,notes\nx,1,5,2,\ny,3,4,",
            {"features": ["a", "b"]},
            "Line 2 has too many",
        ),
        (
            'a,kind,n\n1,x,"big\n2,y,ok\n4,x,"small\n5,y,ok',
            {"features": ["a"]},
            "Unclosed quote",
        ),
        (CLEAN + '1,2,"Adelie\n3,4,Gentoo\n', {}, "Unclosed quote on line 4"),
        (
            CLEAN,
            {"label": "species"},
            r"No column is named 'species'.*\['depth', 'mass', 'kind'\]",
        ),
        (CLEAN, {"features": ["weight"]}, "No column is named 'weight'"),
        ("x,X,kind\n1,2,a", {}, "More than one column is named 'x'"),
        (CLEAN, {"features": ["mass", "kind"]}, "no column twice"),
        (CLEAN, {"features": "mass"}, "as lists"),
        (CLEAN, {"classes": ["Emperor"]}, r"'Emperor'.*\['Adelie', 'Gentoo'\]"),
        (CLEAN + "1,2,adelie", {}, "one label or two"),
        (CLEAN, {"name": "data.XLSX"}, "workbook"),
        ("x,kind\nNA,a", {}, "no row with a value"),
        ("\n \n", {}, "empty"),
    ],
)
def test_a_fault_is_named(load, text, options, cause):
    with pytest.raises(ValueError, match=cause):
        load(text, **options)


def test_the_size_limit(load, monkeypatch):
    monkeypatch.setattr(csv_file, "MAX_MB", 1e-5)
    with pytest.raises(ValueError, match="limit"):
        load(CLEAN)
