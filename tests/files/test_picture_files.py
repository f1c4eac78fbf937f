"""Pictures from files, folders and tables of pixels."""

import json

import numpy as np
import pytest
from PIL import Image

from game.data.digits import digits
from game.errors import UserError
from game.files.csv_export import write_csv
from game.files.experiment_file import write_experiment
from game.files.opening import read_content
from game.files.picture_files import read_picture
from game.files.request import Request
from tests.handwriting import FORMS, drawn, folder_of_doodles, on_paper

STROKES = drawn(FORMS["4"][1], np.random.RandomState(0), 0.7)
FEW = digits().thinned(40)


def _turned(path):
    exif = Image.Exif()
    exif[0x0112] = 6
    on_paper(STROKES).rotate(90, expand=True).save(path, exif=exif)


WAYS = {
    "colour.jpg": lambda path: on_paper(STROKES, 14, (20, 30, 160), "ivory", "RGB").save(path),
    "chalk.bmp": lambda path: on_paper(STROKES, 14, 250, 30).save(path),
    "clear.png": lambda path: on_paper(STROKES, 14, "black", (0, 0, 0, 0), "RGBA").save(path),
    "white.png": lambda path: on_paper(STROKES, 14, "white", (255, 255, 255, 0), "RGBA").save(path),
    "deep.png": lambda path: Image.fromarray(
        np.asarray(on_paper(STROKES)) * np.uint16(200) + 999
    ).save(path),
    "one bit.gif": lambda path: on_paper(STROKES).convert("1").save(path),
    "huge.PNG": lambda path: on_paper(STROKES, 30, size=(3000, 2400)).save(path),
    "small.webp": lambda path: on_paper(STROKES).resize((60, 48)).save(path),
    "turned.jpg": _turned,
}


@pytest.mark.parametrize("name", WAYS)
def test_however_a_picture_is_saved_it_reads_the_same(name, tmp_path):
    on_paper(STROKES).save(tmp_path / "plain.png")
    WAYS[name](tmp_path / name)
    plain, other = (read_picture(tmp_path / each) for each in ("plain.png", name))
    assert np.corrcoef(plain, other)[0, 1] > 0.8


def test_a_folder_gives_its_classes_and_names_what_it_skips(tmp_path):
    folder = folder_of_doodles(tmp_path / "sky", 2)
    (folder / "sun" / "notes.txt").write_text("round")
    (folder / "sun" / ".DS_Store").write_text("")
    (folder / "sun" / "Thumbs.db").write_text("")
    (folder / "empty").mkdir()
    Image.new("L", (9, 9)).save(folder / "cloud" / "dark.png")
    opened = Request(data=folder).open()
    assert opened.run.data.task.classes == ("cloud", "lightning", "sun")
    assert opened.run.data.y.tolist() == [0, 0, 1, 1, 2, 2]
    assert opened.pictures.skipped == [
        "cloud/dark.png (it is blank)",
        "sun/notes.txt (cannot be read: it is damaged, or is no picture)",
    ]


@pytest.mark.parametrize(
    "names,message", [((), "none of its subfolders"), ("a", "these are 1"), ("abcdefghijk", "11")]
)
def test_a_folder_needs_two_to_ten_classes(names, message, tmp_path):
    for name in names:
        (tmp_path / name).mkdir()
        on_paper(STROKES).save(tmp_path / name / "1.png")
    with pytest.raises(UserError, match=message):
        Request(data=tmp_path).open()


def table(first=True, header=None, delimiter=",", pixel=str, label=str, end="\n"):
    rows = [] if header is None else [(header, [f"p{n}" for n in range(784)])]
    rows += [
        (label(y), [*map(pixel, x)])
        for y, x in zip(FEW.y.tolist(), FEW.values.tolist(), strict=True)
    ]
    return "".join(delimiter.join([y, *x] if first else [*x, y]) + end for y, x in rows)


def sorted_as_words(text, delimiter):
    columns = sorted(zip(*(line.split(",") for line in text.splitlines()), strict=True))
    return "\n".join(map(delimiter.join, zip(*columns, strict=True)))


@pytest.mark.parametrize(
    "text",
    [
        table(),
        table(first=False),
        table(header="label", end="\r\n") + "\r\n",
        table(first=False, header="what"),
        table(header="digit", delimiter=";"),
        table(delimiter="\t", pixel=lambda value: f"{value / 255:.4f}"),
        table(pixel=lambda value: str(255 - value)),
        table(pixel="{}.0".format, label='"{}"'.format),
        write_csv(FEW),
        sorted_as_words(table(header="label"), ","),
        sorted_as_words(table(header="label"), ";"),
    ],
    ids=range(11),
)
def test_however_a_table_of_pixels_is_written_it_reads_the_same(text, tmp_path):
    (tmp_path / "t.csv").write_bytes(text.encode())
    data = Request(data=tmp_path / "t.csv").open().run.data
    assert data.schema.is_pictures and (data.values == FEW.values).all()
    assert [int(data.task.classes[y]) for y in data.y] == FEW.y.tolist()


def test_a_slip_in_a_table_of_pixels_is_named(tmp_path):
    lines = table().split("\n")
    lines[6] = lines[6].replace(",0,", ",o,", 1)
    (tmp_path / "t.csv").write_text("\n".join(lines))
    with pytest.raises(UserError, match="line 7: 'o' is not a number"):
        Request(data=tmp_path / "t.csv").open()


@pytest.mark.parametrize("gap", ["", "NaN", "#DIV/0!"])
def test_a_missing_class_is_no_class_of_its_own(gap, tmp_path):
    lines = table(header="label").split("\n")
    lines[3] = gap + lines[3][1:]
    (tmp_path / "t.csv").write_text("\n".join(lines))
    with pytest.raises(UserError, match="line 4: the picture's class is missing"):
        Request(data=tmp_path / "t.csv").open()


def test_two_classes_keep_their_names_through_our_own_csv(tmp_path):
    data = Request(data=folder_of_doodles(tmp_path / "sky", 2, ("sun", "cloud"))).open().run.data
    (tmp_path / "t.csv").write_text(write_csv(data))
    assert Request(data=tmp_path / "t.csv").open().run.data.same_as(data)


@pytest.mark.parametrize(
    "edit",
    [
        {"do": "picture", "pixels": "AAAA", "target": 0},
        {"do": "picture", "pixels": "A" * 1046 + "==", "target": 3},
        {"do": "picture", "pixels": "A" * 1046 + "==", "target": 0, "copies": 10**6},
        {"do": "column", "column": 0, "on": False},
        {"do": "add", "values": [300] * 784, "target": 0},
    ],
    ids=range(5),
)
def test_a_stored_edit_that_does_not_fit_pictures_is_refused(edit, tmp_path):
    file = json.loads(write_experiment(Request(data=folder_of_doodles(tmp_path, 1)).open()[0]))
    fitting = {"do": "picture", "pixels": "A" * 1046 + "==", "target": 2}
    assert len(read_content(json.dumps(file | {"edits": [fitting], "edit_epochs": [0]})).data) == 4
    with pytest.raises(UserError):
        read_content(json.dumps(file | {"edits": [edit], "edit_epochs": [0]}))


def test_mnists_own_csv(shared):
    data = Request(data=shared / "samples/tables/mnist_train_100.csv").open().run.data
    assert (len(data), data.y[:5].tolist(), data.schema.is_pictures) == (100, [5, 0, 4, 1, 9], True)
