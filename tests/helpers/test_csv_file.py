import pytest

from helpers import load_csv
from helpers import csv_file

CLEAN = "depth,mass,kind\n18.7,3750,Adelie\n-1.125,40,Gentoo\n"


@pytest.fixture
def load(tmp_path):
    def write_and_load(
        text, label="kind", saved_as="utf-8", name="data.csv", **options
    ):
        (tmp_path / name).write_bytes(text.encode(saved_as))
        X, y = load_csv(tmp_path / name, label, **options)
        return X.tolist(), y.tolist()

    return write_and_load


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
    )


def test_a_missing_number_may_be_typed_in_any_case(load, capsys):
    assert load(
        CLEAN + "na,1,Adelie\n2,Null,Adelie\nNAN,3,Gentoo\nN/a,4,Gentoo"
    ) == load(CLEAN)
    summary = capsys.readouterr().out.partition(" Cause:")[0]
    assert summary == "Dropped 4 rows with a missing value; kept 2."


@pytest.mark.parametrize("given", ["utf-8", "UTF8"])
def test_the_encoding_that_failed_is_not_suggested(load, given):
    with pytest.raises(ValueError, match="encoding='cp1252', 'cp932' or 'utf-16'"):
        load("重さ,種\n1,猫\n", "種", saved_as="cp932", encoding=given)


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
