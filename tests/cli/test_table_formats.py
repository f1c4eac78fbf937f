"""Workbooks, ARFF, Orange's tables and the ways that numbers and text are written."""

import datetime
import io
import sys
import time
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from game.cli import terminal
from tests.workbooks import WRITERS, ods_cell, write_ods, write_xlsx

KITES = [
    ["span", "tail", "shape"],
    [1.125, 30, "box"],
    [2.4, 61, "delta"],
    [1.1, 82, "sled"],
    [2, 23, "box"],
]
KITES_CSV = "span,tail,shape\n1.125,30,box\n2.4,61,delta\n1.1,82,sled\n2,23,box\n"


def write(text, encoding="utf-8"):
    """Under a name that says nothing of its format."""
    Path("table").write_bytes(text.replace(" / ", "\n").encode(encoding))
    return "table"


@pytest.mark.parametrize("kind", WRITERS)
def test_a_workbook_is_told_by_its_content_and_its_first_table_is_read(clearair, kind):
    placed = [
        [],
        [None, "Kites, 2026"],
        [],
        *([None, *row] for row in KITES),
        [None, 5, None, "box"],
    ]
    other = [["a", "b"], [1, 2.5], [2, 4.5]]
    WRITERS[kind](Path("book"), {"Cover": [["Read me"]], "Kites": placed, "Old": other})
    assert clearair("data", "book") == KITES_CSV
    assert "sheet 'Kites', not 'Cover', 'Old'" in clearair.said and "(line 9)" in clearair.said
    for sheet in ("old", 3):
        assert clearair("data", "book", "--sheet", sheet) == "a,b\n1,2.5\n2,4.5\n"
    assert "'Cover', 'Kites', 'Old'" in clearair("data", "book", "--sheet", "New", status=2)


def test_a_workbooks_numbers_are_exact_and_only_its_text_needs_a_decimal_mark(clearair):
    day = datetime.date(2026, 1, 5)
    rows = [["pay", "day", "label"], [1.234, day, True], [980, day.replace(day=6), False]]
    write_xlsx(
        "a.xlsx", {"S": [*rows, ["2.500", day.replace(day=7), True], ["#DIV/0!", day, True]]}
    )
    assert "'2.500'" in clearair("data", "a.xlsx", status=2)
    assert clearair("data", "a.xlsx", "--decimal", ",").split()[-3:] == [
        "1.234,0",
        "980,1",
        "2500,0",
    ]
    assert "'day' (dates)" in clearair.said and "'True', the class to catch" in clearair.said


def test_every_command_takes_a_sheet_and_a_decimal_mark(clearair):
    pay = [["pay", "label"], ["1.250", "a"], ["980", "b"], ["52.000", "a"]]
    write_xlsx("a.xlsx", {"First": KITES, "Pay": pay})
    flags = ("--sheet", "Pay", "--decimal", ",")
    clearair("train", "a.xlsx", *flags, "--epochs", 1, "--save", "m")
    rows = clearair("predict", "m", "--points", "a.xlsx", *flags).splitlines()[1:]
    assert [row.split()[0] for row in rows] == ["1250", "980", "52000"]
    for command in ("open", "shot -o a.png", "clip -o a.gif"):
        assert "no sheet 'X'" in clearair(*command.split(), "a.xlsx", "--sheet", "X", status=2)
    assert "only a workbook" in clearair("data", write(KITES_CSV), "--sheet", "1", status=2)
    assert "need a table" in clearair("data", "--decimal", ",", status=2)
    assert "'.' or ','" in clearair("data", "table", "--decimal", ";", status=2)


def far_cell(place):
    book = openpyxl.Workbook()
    book.active["A1"], book.active[place] = 1, 2
    book.save("book")


def far_ods_row():
    gap = (
        '<table:table-row table:number-rows-repeated="900000"><table:table-cell/></table:table-row>'
    )
    write_ods("book", {"S": KITES}, f"{gap}<table:table-row>{ods_cell(1)}</table:table-row>")


def zip_bomb():
    write_xlsx("book", {"S": KITES})
    with (
        zipfile.ZipFile("book", "a", zipfile.ZIP_DEFLATED) as book,
        book.open("xl/a.xml", "w") as part,
    ):
        for _ in range(150):
            part.write(b" " * 2**20)


def cut_short():
    write_xlsx("book", {"S": KITES})
    Path("book").write_bytes(Path("book").read_bytes()[:-100])


def plain_zip():
    with zipfile.ZipFile("book", "w") as archive:
        archive.writestr("kites.csv", KITES_CSV)


@pytest.mark.parametrize(
    "make,message",
    [
        (lambda: far_cell("XFD1048576"), "limit of 100,000"),
        (lambda: far_cell("AHA99999"), "more cells than the limit"),
        (lambda: far_cell("XFD2"), "limit of 1,100"),
        (far_ods_row, "limit of 100,000"),
        (zip_bomb, "unpacks to 150 MB"),
        (cut_short, "not a workbook that can be read"),
        (plain_zip, "zip archive, not a workbook"),
        (
            lambda: Path("book").write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(999)),
            "not a workbook",
        ),
        (lambda: write_xlsx("book", {"S": []}), "no rows of data"),
        (lambda: write_xlsx("book", {"S": KITES[:1]}), "no rows of data"),
        (lambda: Path("book").write_text("1,2,0\n" * 500_000), "limit of 100,000"),
        (lambda: Path("book").write_text("+1 1:0.5 2:-1\n-1 2:0.25\n"), "LIBSVM"),
    ],
)
def test_what_cannot_be_read_is_refused_quickly_and_by_name(clearair, make, message):
    make()
    clearair("data")
    start = time.perf_counter()
    assert message in clearair("data", "book", status=2)
    assert time.perf_counter() - start < 3


def test_the_empty_rows_that_end_an_ods_sheet_do_not_count(clearair):
    cells = '<table:table-cell table:number-columns-repeated="16384"/>'
    end = f'<table:table-row table:number-rows-repeated="1048571">{cells}</table:table-row>'
    write_ods("book", {"S": KITES}, end)
    assert clearair("data", "book") == KITES_CSV


@pytest.mark.parametrize(
    "text",
    [
        "% Kites, 1, 2 / @RELATION k / @attribute span REAL / @attribute 'tail' numeric"
        " / @attribute shape {box,delta,sled} / @data / 1.125,30,box / % more / 2.4, 61, 'delta'"
        ' / 1.1,82,"sled" % late / ?,1,box / {0 2, 1 23}',
        "shape\tspan\tname\ttail / d\tc\ts\tcontinuous / class\t\tmeta\t / box\t1.125\tx\t30"
        " / delta\t2.4\tx\t61 / sled\t1.1\ty\t82 / box\t2\ty\t23",
        "span\ttail\tshape / c\tc\tbox delta sled / \t\t / " + KITES_CSV[16:].replace(",", "\t"),
        "span,tail,shape / c,c,d / ,,class / " + KITES_CSV[16:],
        '"span" "tail" "shape" / "7" 1.125 30 "box" / "8" 2.4 61 "delta" / "9" 1.1 82 "sled"'
        ' / "10" 2 23 "box"',
        "id,span,tail,shape / #A1,1.125,30,box / B2,2.4,61,delta / #A3,1.1,82,sled / B4,2,23,box",
    ],
    ids=["arff", "orange", "orange with no roles", "orange as csv", "row names", "ids with #"],
)
def test_other_headers(clearair, text):
    assert clearair("data", write(text)) == KITES_CSV


def test_numbers_that_a_file_declares_as_words_are_words(clearair):
    arff = "@relation r / @attribute zone {1,2,3} / @attribute y real / @data / 1,.5 / 2,1 / 3,4"
    assert clearair("data", write(arff), "--json")["x"] == np.eye(3).tolist()


def test_columns_are_chosen_by_the_numbers_that_are_listed(clearair):
    table = write('"a" "b" "c" "d" / "7" 1 20 5 "yes" / "9" 2 30 6 "no"')
    assert "1 'a', 2 'b', 3 'c', 4 'd'" in clearair("data", table, status=2)
    assert clearair("data", table, "--columns", "1,2,d", "--json")["columns"] == ["a", "b"]


def test_the_header_can_be_named(clearair):
    table = write("10,20,30 / 1,2,3.5 / 4,5,6.5")
    assert clearair("data", table, "--header", 1, "--json")["columns"] == ["10", "20"]
    table = write("red,big,yes / blue,small,no / blue,small,no")
    assert len(clearair("data", table, "--header", 0, "--json")["y"]) == 3


def first_column(clearair, *arguments):
    return [float(line.split(",")[0]) for line in clearair("data", *arguments).splitlines()[1:]]


@pytest.mark.parametrize(
    "text,with_point,with_comma",
    [
        ("pay;y / 1.250;a / 52.000;b", [1.25, 52], [1250, 52000]),
        ("pay;y / 1,250;a / 980;b", [1250, 980], [1.25, 980]),
        ("pay\ty / 980\ta / 1.250\tb", [980, 1.25], [980, 1250]),
    ],
)
def test_a_doubtful_mark_is_asked_about(clearair, text, with_point, with_comma):
    assert "--decimal" in clearair("data", write(text), status=2)
    assert first_column(clearair, "table", "--decimal", ".") == with_point
    assert first_column(clearair, "table", "--decimal", ",") == with_comma


@pytest.mark.parametrize(
    "text,values",
    [
        ("v\ty / 1.250\ta / 52.125\tb", [1.25, 52.125]),
        ("v;y / 1,250;a / 52,125;b", [1.25, 52.125]),
        ("v;w;y / 1.250;0,5;a / 980;1;b", [1250, 980]),
        ("v;y / 1.250;a / 1.000.000;b", [1250, 1e6]),
        ("v;y / 1'250.5;a / 2 500;b", [1250.5, 2500]),
        ("v\ty / 45%\ta / 7.5 %\tb", [45, 7.5]),
        ("v\ty / $1,200.50\ta / -$3\tb", [1200.5, -3]),
    ],
)
def test_numbers_that_the_file_settles(clearair, text, values):
    assert first_column(clearair, write(text)) == values


def test_what_could_be_misread_is_never_a_number(clearair):
    clearair("data", write("feet,kg,y / 5'11,80,a / 5'4,60,b / 6'0,90,a / 5'10,70,a"))
    assert "Unused: 'feet'" in clearair.said
    assert "same unit" in clearair("data", write("v,y / 45%,a / 0.3,b / 7%,a"), status=2)
    table = write("v;y / 1.5;a / 1.250;b")
    assert "does not have ','" in clearair("data", table, "--decimal", ",", status=2)


@pytest.mark.parametrize(
    "encoding,names",
    [
        ("cp1250", ["ciężar", "długość", "żółć"]),
        ("cp1251", ["высота", "ширина", "сорт"]),
        ("cp932", ["高さ", "重さ", "動物"]),
        ("cp1252", ["año", "ação", "Größe"]),
        ("cp1252", ["°C", "µm", "€"]),
        ("utf-8", ["żółć", "сорт", "動物"]),
    ],
)
def test_names_keep_their_letters(clearair, encoding, names):
    seen = clearair("data", write(";".join(names) + " / 1;2;a / 3;4;b", encoding), "--json")
    assert [*seen["columns"], seen["target"]] == names
    assert ("save it as CSV UTF-8" in clearair.said) == (encoding != "utf-8")


def test_the_summary_speaks_of_catching_only_among_two_classes(clearair):
    clearair("data", write(KITES_CSV + "#3,40,box"))
    assert clearair.said == (
        "Read 4 rows from table. The 2 inputs are 'span', 'tail'. The target is 'shape', with 3"
        " classes: 'box', 'delta', 'sled'. Lines that start with # are comments: 6.\n"
    )
    clearair("data", "table", "--rough", "box")
    assert "'box', the class to catch, or 'not box'" in clearair.said


def test_a_long_read_shows_a_bar_on_a_terminal(clearair, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    table = write("a,b,y\n" + "".join(f"{n},{n % 7},{n % 2}\n" for n in range(100_000)))
    monkeypatch.setattr(terminal, "_PATIENCE_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", screen := Terminal())
        result = clearair("train", table, "--epochs", 0, "--json")
    assert result["reports"] == 100_000 and "Reading the data" in screen.getvalue()


@pytest.mark.parametrize(
    "name,target,rows,inputs,classes",
    [
        ("glass.arff", None, 214, 9, 6),
        ("iris.tab", None, 150, 4, 3),
        ("ozone.txt", "maxO3", 112, 12, 0),
        ("cidre.csv", "Type", 90, 4, 3),
        ("Auto.data", "mpg", 392, 7, 0),
        ("fruit.txt", "fruit_name", 59, 6, 4),
        ("ex1data2.txt", None, 47, 2, 0),
        ("mnist_train_100.csv", "1", 100, 784, 10),
    ],
)
def test_course_files(clearair, shared, name, target, rows, inputs, classes):
    flags = ("--target", target) if target else ()
    seen = clearair("data", shared / "samples/tables" / name, *flags, "--json")
    assert [len(seen[key] or ()) for key in ("y", "columns", "classes")] == [rows, inputs, classes]
