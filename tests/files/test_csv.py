import contextlib
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.data.map import EDGE
from game.data.weather.reports import WEATHER
from game.errors import UserError
from game.experiment.conditions import data_for
from game.experiment.settings import Settings
from game.files.csv_export import write_csv
from game.files.datasets import Choice, read_dataset
from game.files.disk import decode
from game.files.model_tables import read_rows
from game.files.request import Request
from game.files.table_file import TableFile

CLEAN = "x0,x1,y\n1.5,-2.25,1\n-3,0.5,0\n4,3.75,1\n0.25,-1,0\n"
BODY = CLEAN.partition("\n")[2]


def read(data, choice=None):
    text = decode(data) if isinstance(data, bytes) else data
    return read_dataset(TableFile(text).table(), choice or Choice(), "file").data


def relabelled(ok, rough, header="y"):
    return (
        CLEAN.replace(",1\n", f",{ok}\n")
        .replace(",0\n", f",{rough}\n")
        .replace(",y\n", f",{header}\n")
    )


def indexed(first, start):
    return f"{first}x0,x1,y\n" + "".join(
        f"{n},{line}\n" for n, line in enumerate(BODY.split(), start)
    )


SAME = {
    "no header": BODY,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", "   "),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN).replace(".", ","),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "windows": f"Höhenmessung\r\n{CLEAN}".encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "title": f"Survey 2026, week 3\n\n{CLEAN}",
    "comment": f"# 1,2,3\n{CLEAN}",
    "sep": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n,,\n\n"),
    "pandas": indexed(",", 0),
    "r": indexed("", 1),
    "reordered": "".join(",".join(line.split(",")[::-1]) + "\n" for line in CLEAN.split()),
    "x1 x2 y": f"x1,x2,y\n{BODY}",
    "x y label": f"X,Y,Label\n{BODY}",
    "exponents": CLEAN.replace("1.5", "15E-1").replace("-", "−"),
    "words": relabelled("OK", "Rough"),
    "signs": relabelled("+1", "-1"),
    "truth": relabelled("TRUE", "false"),
    "pandas with a named class": f"0,1,y\n{BODY}",
    "pandas concat": "0,1,0\n" + re.sub(r"(?m)(^|,)(-?\d),", r"\1\2.0,", BODY),
    "r row names": "x0 x1 y\n"
    + "".join(f"r{9 - n} {line}\n" for n, line in enumerate(BODY.split())).replace(",", " "),
    "title with years": "Flights from 2019 to 2024\n" + BODY.replace(",", " "),
    "hash ids": "id,x0,x1,y\n" + "".join(f"#{n},{line}\n" for n, line in enumerate(BODY.split())),
    "single quotes": relabelled("'1'", "'-1'"),
    "numpy's header": f"# x0,x1,y\n{BODY}",
    "comment with a quote": CLEAN.replace("\n-3", '\n# from here,"calm\n-3'),
    "row switched off": CLEAN + "#2,2,1\n",
    "joined files": CLEAN.replace("\n4,", "\nx0,x1,y\n4,"),
    "tabs and spaces": CLEAN.replace(",", " ").replace(" 1\n", "\t1\n").replace(" 0\n", "\t0\n"),
    "floats": relabelled("1.0", "0.0"),
    "grades": relabelled(2, 6, "grade"),
}


@pytest.mark.parametrize("name", SAME)
def test_reads_the_same_as_a_clean_file(name):
    assert write_csv(read(SAME[name])).partition("\n")[2] == BODY


@pytest.mark.parametrize(
    "text,message",
    [
        (CLEAN + "1,oops,1\n", "line 6: 'oops' is not a number"),
        (CLEAN + "1,1e999,1\n", "line 6: '1e999' is too large"),
        (CLEAN + "1,2\n", "line 6: 2 values"),
        (CLEAN + "1,2,maybe\n", "line 6: 'maybe' makes 3 kinds"),
        (CLEAN + '1,"2,1\n', "line 6: a quotation mark"),
        ("a\tb\tc\n1,234\t2\t1\n3\t4\t0\n", "decimal mark or a thousands mark"),
        ("a,b,c,d\n1,2,3,0\n", "The columns are 1 'a', 2 'b', 3 'c', 4 'd'"),
        ("a;b;c\n1.250;80;1\n980;60;0\n", "decimal mark or a thousands mark"),
        ("hours,grade,pass\n1,2,1\n5,6,1\n", "nothing to tell apart"),
        (",label\n0,1\n1,0\n", "too few columns"),
        ("hello\n", "no rows of numbers"),
        ("1,2,0\n" * 100_001, "limit of 100,000"),
    ],
    ids=range(12),
)
def test_an_error_names_the_line_and_the_cause(text, message):
    with pytest.raises(UserError, match=re.escape(message)):
        read(text)


def test_a_file_past_200_mb_is_refused(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(201 * 2**20)
    with pytest.raises(UserError, match="200 MB"):
        Request(data=tmp_path / "big.csv").open()


def test_own_units_and_names_are_kept_and_stay_text():
    reports = read(
        "=mass,length,kind\n3000,0.011,cat\n5200,0.019,dog\nNA,0.02,dog\n4100,0.012,cat\n"
    )
    assert 4 < abs(reports.points).max() <= EDGE and len(reports) == 3
    saved = write_csv(reports)
    assert saved == "'=mass,length,kind (1=cat 0=dog)\n3000,0.011,1\n5200,0.019,0\n4100,0.012,1\n"
    assert read(saved).same_as(reports)


def test_one_name_typed_two_ways_is_one_class():
    assert read("1,2,caf\u00e9\n3,4,cafe\u0301\n5,1,tea\n").caught.tolist() == [False, False, True]


@pytest.mark.parametrize(
    "text,rough",
    [
        ("a,b,c\n1,2,none\n3,4,rough\n5,1,none\n", [False, True, False]),
        ("a,b,rough\n1,2,Y\n3,4,N\n", [True, False]),
        ("# of rooms,price,rough\n1,2,1\n3,4,0\n", [True, False]),
        ("mass,length,rough\nkg,cm,yes/no\n1,2,1\n3,4,0\n", [True, False]),
        ("2019,2020,passed\n1,2,1\n3,4,0\n", [True, False]),
    ],
)
def test_headers_and_classes_that_look_like_something_else(text, rough):
    assert read(text).caught.tolist() == rough


def test_spreadsheet_errors_are_counted_as_gaps():
    reading = read_dataset(TableFile(CLEAN + "#DIV/0!,1,1\n").table(), Choice(), "")
    assert reading.caveats == ["Left out 1 row (line 6); kept 4.", "There are gaps in 'x0'."]


def test_positions_are_never_taken_from_the_wrong_columns():
    assert read_rows(TableFile("1,2,1\n2,-1,0\n4,4,1\n").table(), None, WEATHER)[0][0].tolist() == [
        1,
        2,
    ]
    assert read_rows(TableFile("id,east,north\n7,2,1\n2,-1,3\n4,4,5\n").table(), None, WEATHER)[0][
        0
    ].tolist() == [2, 1]


def test_penguins(shared):
    choice = Choice(("bill_length_mm", "flipper_length_mm", "species"), ("Gentoo",))
    run, _, reading, *_ = Request(data=shared / "samples/penguins.csv", choice=choice).open()
    assert (len(run.data), run.data.caught.sum()) == (342, 123) and len(reading.left_out.lines) == 2


@given(
    st.integers(0, 10**6),
    st.sampled_from(["front", "cyclone", "blobs", "rare"]),
    st.integers(10, 60),
)
def test_saving_and_loading_gives_the_same_reports(seed, weather, count):
    reports = data_for(Settings(source=weather, count=count, noise=0.2, seed=seed))
    loaded = read(write_csv(reports))
    assert (loaded.values == reports.values).all() and (loaded.caught == reports.caught).all()


cells = st.sampled_from(
    [
        "1",
        "0",
        "-2,5",
        "3.5",
        "1e308",
        "",
        "nan",
        "x",
        "y",
        "grade",
        '"',
        "#",
        "ok",
        "²",
        "٣",
        "1_0",
    ]
) | st.text(max_size=4)


@given(st.lists(st.lists(cells, max_size=5), max_size=7), st.sampled_from(",;\t |"), st.booleans())
def test_any_table_gives_reports_or_our_own_error(rows, delimiter, after_clean):
    text = CLEAN.replace(",", delimiter) * after_clean + "\n".join(
        delimiter.join(row) for row in rows
    )
    with contextlib.suppress(UserError):
        reports = read(text)
        assert len(reports) and np.abs(reports.points).max() <= EDGE


@given(st.binary(max_size=60))
def test_any_bytes_give_reports_or_our_own_error(data):
    with contextlib.suppress(UserError):
        assert len(read(data))
