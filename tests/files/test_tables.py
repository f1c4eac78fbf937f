"""Which columns a table's inputs and target are, and what its classes mean."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import UserError
from game.files.columns import Unused
from game.files.csv_export import write_csv
from game.files.datasets import Choice, read_dataset
from game.files.model_tables import read_dataset_for_model
from game.files.table_file import TableFile


def read(text, **choice):
    return read_dataset(TableFile(text.replace(" / ", "\n")).table(), Choice(**choice), "file")


def answers(data):
    return [data.task.classes[y] for y in data.y] if data.task.classes else data.targets.tolist()


@pytest.mark.parametrize(
    "text,inputs,target",
    [
        ("age,sex,lived / 22,m,0 / 38,f,1 / 26,f,1", ("age", "sex"), "lived"),
        ("y,age,smoker / 0,15,0 / 1,35,1 / 0,25,1", ("age", "smoker"), "y"),
        ("x,y,air / 1,2,calm / 3,4,storm / 2,1,calm", ("x", "y"), "air"),
        ("x,y / 1,2.5 / 3,4.5 / 2,1.5", ("x",), "y"),
        ("x,y,kg,label / 1,5,70,0 / 2,7,80,1 / 3,4,65,0", ("x", "y", "kg"), "label"),
        ("x1,x2,x3,y / 1,5,7,0 / 2,7,8,1 / 3,4,6,0", ("x1", "x2", "x3"), "y"),
        ("Class,a,b,same / 1,5,7,0 / 2,7,8,0 / 1,4,6,0", ("a", "b"), "Class"),
        ("user_id,a,b,target / 51,5,7,0 / 7,7,8,1 / 9,4,6,0", ("a", "b"), "target"),
        ("paid,a,b,target / 51,5,7,0 / 7,7,8,1 / 9,4,6,0", ("paid", "a", "b"), "target"),
        ("sky,wind,play / sun,weak,no / rain,weak,yes / sun,strong,yes", ("sky", "wind"), "play"),
        ("hours;passed / 1,5;no / 7;yes / 8,25;yes", ("hours",), "passed"),
    ],
)
def test_the_evident_columns(text, inputs, target):
    data = read(text).data
    assert (data.schema.names, data.task.target.name, len(data)) == (inputs, target, 3)


def test_a_word_is_one_kind_however_it_is_typed():
    data = read("``` / town,a,label / Port,1,x / port ,2,y / PORT.,3,x / Hill,4,y / ```").data
    assert data.schema.columns[0].kinds == ("Hill", "Port") and len(data) == 4


def test_free_text_and_nearly_empty_columns_cost_no_rows():
    rows = [f"Name {n},{n * n % 7},{'B' * (n == 3)},{n % 2}" for n in range(12)]
    reading = read("\n".join(["name,age,deck,label", *rows]))
    assert reading.unused == {"name": Unused.FREE_TEXT, "deck": Unused.MOSTLY_EMPTY}
    assert (len(reading.data), reading.left_out.lines) == (12, [])


@pytest.mark.parametrize(
    "header,labels,catch",
    [
        ("a,b,broken", "0 0 1 1 1", "1"),
        ("a,b,broken", "No No Yes Yes Yes", "Yes"),
        ("a,b,broken", "false TRUE TRUE TRUE false", "TRUE"),
        ("a,b,air", "calm storm calm calm storm", "storm"),
        ("a,b,air", "rough ok rough rough ok", "rough"),
        ("a,b,grade", "1 2 3 2 1", "3"),
        ("x0,x1,y", "0 0 1 1 1", "rough"),
        ("x0,x1,pet", "cat dog dog cat dog", "cat"),
    ],
)
def test_the_class_to_catch(header, labels, catch):
    rows = [f"{n},{n * n},{label}" for n, label in enumerate(labels.split())]
    task = read("\n".join([header, *rows])).data.task
    assert task.classes[task.catch] == catch


def test_several_values_to_catch_make_one_class_that_a_model_knows_again():
    text = "a,b,stars / 1,2,1 / 2,3,2 / 3,1,3 / 4,4,4 / 5,2,1 / 6,5,4"
    data = read(text, catch=("1", "2.0")).data
    assert data.task.classes == ("1 or 2", "not 1 or 2") and data.y.tolist() == [0, 0, 1, 1, 0, 1]
    for again in (text.replace(" / ", "\n"), write_csv(data)):
        reading = read_dataset_for_model(TableFile(again).table(), Choice(), "file", data.schema)
        assert reading.data.same_as(data)


@pytest.mark.parametrize(
    "labels,task,is_number",
    [
        (range(10), None, False),
        (range(11), None, True),
        ([1, 2.5], None, True),
        ([1, 2], "number", True),
        ([1, 2.5], "classes", False),
    ],
)
def test_a_few_whole_numbers_are_classes(labels, task, is_number):
    rows = [f"{n},{n * n % 5},{label}" for n, label in enumerate([*labels, *labels])]
    assert read("\n".join(["a,b,c", *rows]), task=task).data.task.is_number == is_number


@pytest.mark.parametrize("row,unknown", [("3,red,failed", "failed"), ("3,pink,fail", "pink")])
def test_a_model_refuses_a_class_or_a_word_that_it_does_not_know(row, unknown):
    text = "age,colour,result\n1,red,pass\n2,blue,fail\n"
    with pytest.raises(UserError, match=f"line 4: the model does not know '{unknown}'"):
        read_dataset_for_model(TableFile(text + row).table(), Choice(), "", read(text).data.schema)


words = st.sampled_from(["red", "dark, blue", "=SUM(A1)", 'say "hi"', "żółw", "#tag", "-dash"])
numbers = st.floats(-1e6, 1e6).map(repr)
labels = st.sampled_from(
    [["0", "1"], ["cat", "dog"], ["ok", "rough"], ["a", "b", "c"], ["0.5", "7"]]
)


@given(st.data(), st.lists(st.sampled_from([words, numbers]), min_size=1, max_size=4), labels)
def test_a_table_that_we_write_reads_back_the_same(draws, kinds, classes):
    rows = [[*map(draws.draw, kinds), label] for label in classes * 3]
    lines = [",".join('"' + cell.replace('"', '""') + '"' for cell in row) for row in rows]
    names = (*(f"in{n}" for n in range(len(kinds))), "out")
    data = read("\n".join([",".join(names), *lines]), columns=names).data
    text = write_csv(data)
    again = read(text, columns=tuple(range(len(names)))).data
    assert again.same_as(data) and answers(again) == answers(data)
    assert ",=" not in text and "\n=" not in text


def test_tickets_and_dates_are_unused_and_a_slip_names_its_column():
    rows = [
        f"{'A/' * (n % 3 == 0)}{4000 + n},{n % 9 + 1:02}.03.2024,{n * n % 7},{n % 2}"
        for n in range(30)
    ]
    text = "\n".join(["ticket,day,age,label", *rows])
    assert read(text).unused == {"ticket": Unused.FREE_TEXT, "day": Unused.DATES}
    with pytest.raises(UserError, match=r"line 32: 'old' is not a number\. It is in 'age'"):
        read(f"{text}\n4,01.03.2024,old,1")
