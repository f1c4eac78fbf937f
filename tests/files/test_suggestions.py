"""What the preview first offers."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import UserError
from game.files.columns import Unused
from game.files.opening import open_data
from game.files.progress import unwatched
from game.files.proposal import propose, try_out
from game.files.table import Parsing
from game.files.table_file import TableFile

COLUMNS = {
    "count": lambda n: n + 1,
    "code": lambda n: 90_000 + n * 37 % 101,
    "amount": lambda n: n * n % 23 + 0.5,
    "size": lambda n: n * 7 % 31,
    "two": lambda n: n * n % 5 % 2,
    "three": lambda n: n % 3,
    "fruit": lambda n: ("fig", "pear", "plum")[n % 3],
    "text": lambda n: f"Person {n}",
    "zero": lambda n: 0,
}


def proposed(file):
    return propose(file, "", Parsing(), unwatched)


@pytest.mark.parametrize(
    "header,kinds,target,unused",
    [
        (
            "PassengerId,Survived,Pclass,Name,Age,Fare",
            "count two three text size amount",
            "Survived",
            {"PassengerId": Unused.ID, "Name": Unused.FREE_TEXT},
        ),
        ("Pupil,hours,sleep,exam", "count size three amount", "exam", {"Pupil": Unused.ID}),
        ("Roll no,a,b,c", "code size amount two", "c", {"Roll no": Unused.ID}),
        ("a,b,UserID", "size amount code", "b", {"UserID": Unused.ID}),
        ("KiteId,Flew,Span,Tail", "code two size amount", "Flew", {"KiteId": Unused.ID}),
        ("salary,age,bought", "amount size two", "bought", {}),
        ("price,area,rooms", "amount size three", "price", {}),
        ("x,y", "count amount", "y", {}),
        (
            "fruit_label,fruit_name,mass,width",
            "three fruit size amount",
            "fruit_name",
            {"fruit_label": Unused.GIVEAWAY},
        ),
        ("", "three size amount two zero", "column 1", {"column 5": Unused.CONSTANT}),
    ],
)
def test_the_suggested_roles(header, kinds, target, unused):
    rows = [",".join(str(COLUMNS[kind](n)) for kind in kinds.split()) for n in range(60)]
    proposal = proposed(TableFile("\n".join([header, *rows])))
    name = proposal.table.name
    assert name(proposal.target) == target
    assert {name(column): why for column, why in proposal.reasons.items()} == unused
    assert len(try_out(proposal).reading.data) == 60


@pytest.mark.parametrize(
    "name,target",
    [
        ("tables/glass.arff", "Type"),
        ("tables/iris.tab", "iris"),
        ("tables/cidre.csv", "Type"),
        ("tables/fruit.txt", "fruit_name"),
        ("tables/ex1data2.txt", "price of house"),
        ("tables/mnist_train_100.csv", "column 1"),
        ("penguins.csv", "species"),
    ],
)
def test_the_suggestion_for_course_files(shared, name, target):
    trial = try_out(proposed(open_data(shared / "samples" / name)))
    assert trial.reading.data.task.target.name == target


cells = st.sampled_from(
    [
        *[
            "1",
            "0",
            "-2,5",
            "3.5",
            "1.250",
            "1e308",
            "nan",
            "x",
            "y",
            "id",
            "c",
            "d",
            "class",
            "#",
            "#a",
            "'",
            '"',
            "5%",
            "@data",
            "٣",
        ],
        "",
    ]
)


@given(st.lists(st.lists(cells, max_size=5), max_size=7), st.sampled_from(",;\t |"), st.data())
def test_any_table_gives_a_trial_or_our_own_error(rows, delimiter, draws):
    file = TableFile("\n".join(delimiter.join(row) for row in rows))
    with contextlib.suppress(UserError):
        proposal = proposed(file)
        header = draws.draw(st.sampled_from([None, 0, 1, 2]))
        trial = try_out(proposal.parsed(Parsing(header=header), unwatched))
        assert trial.trouble or len(trial.reading.data)
