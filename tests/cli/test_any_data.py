"""Tables of any width, many classes and numbers, from the command line."""

import json
from pathlib import Path

import numpy as np
import pytest

from game.folders import ASSETS

PENGUINS = ASSETS / "data/penguins.csv"
TOWNS = {"Hill": 0, "Old Town": 40_000, "Port": -25_000}


def write(name, header, rows):
    Path(name).write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]))
    return name


def houses(seed=0, count=200):
    """A price that is linear in all but the id, give or take 5,000."""
    random = np.random.RandomState(seed)
    rows = []
    for number in range(count):
        area, age = random.randint(40, 200), random.randint(0, 90)
        town, garden = random.choice(list(TOWNS)), random.choice(["yes", "no"])
        price = 2000 * area - 500 * age + TOWNS[town] + 15_000 * (garden == "yes") + 100_000
        rows.append([700 + number, area, age, town, garden, round(random.normal(price, 5000))])
    return write(f"houses{seed}.csv", "HouseId,area,age,town,garden,price", rows)


@pytest.mark.parametrize("seed", range(3))
def test_a_price_is_learned_in_its_own_units(clearair, seed):
    setup = f"h=&val=0.25&l2=0&seed={seed}"
    result = clearair(
        "train", setup, "--data", houses(seed), "--target", "price", "--epochs", 2000,
        "--save", "m.json", "--json",
    )  # fmt: skip
    assert "'HouseId' (an id)" in clearair.said and len(clearair.said.splitlines()) == 1
    assert 3500 < result["val_rmse"] < 7000 and result["task"] == "number"
    assert [result[key] for key in ("accuracy", "classes", "confusion", "misses")] == [None] * 4
    (row,) = clearair("predict", "m.json", "--at", "100, 10, old town, yes", "--json")
    assert row["answer"] == pytest.approx(350_000, abs=4000) and row["chances"] is None
    again = clearair("train", "m.json", "--data", houses(seed), "--epochs", 0, "--json")
    assert again["val_rmse"] == result["val_rmse"]


def test_the_typical_error_is_that_of_the_forecasts(clearair):
    table = houses()
    result = clearair("train", table, "--target", "price", "--epochs", 9, "--save", "m", "--json")
    answers = [row["answer"] for row in clearair("predict", "m", "--points", table, "--json")]
    prices = np.loadtxt(table, delimiter=",", skiprows=1, usecols=5)
    assert result["rmse"] == pytest.approx(np.sqrt(np.mean((answers - prices) ** 2)))
    assert result["loss"] == pytest.approx((result["rmse"] / prices.std()) ** 2, 1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_three_classes_are_learned(clearair, seed):
    result = clearair(
        "train", f"val=0.25&seed={seed}", "--data", PENGUINS, "--target", "species",
        "--epochs", 1000, "--save", "m.json", "--json",
    )  # fmt: skip
    assert "Left out 11 rows" in clearair.said
    assert result["classes"] == ["Adelie", "Chinstrap", "Gentoo"] and result["val_accuracy"] > 0.93
    assert (np.sum(result["confusion"], 1) + np.sum(result["val_confusion"], 1)).tolist() == [
        146,
        68,
        119,
    ]
    (row,) = clearair("predict", "m.json", "--at", "Biscoe,48,15,218,5200,male,2008", "--json")
    assert row["answer"] == "Gentoo" == max(row["chances"], key=row["chances"].get)
    assert sum(row["chances"].values()) == pytest.approx(1) and row["p_rough"] is None
    assert "P(Chinstrap)" in clearair("predict", "m.json", "--points", PENGUINS)


def test_data_shows_what_the_net_sees(clearair):
    seen = clearair("data", "val=0.25&seed=1", "--data", houses(), "--target", "price", "--json")
    assert (seen["columns"], seen["target"]) == (["area", "age", "town", "garden"], "price")
    assert (seen["classes"], seen["catch"], seen["left_out"]) == (None, None, 0)
    x, y, training = np.array(seen["x"]), np.array(seen["y"]), ~np.array(seen["held_out"])
    assert x.shape == (200, 6) and training.sum() == 150 and (x[:, 2:5].sum(axis=1) == 1).all()
    for scaled in (x[training, 0], x[training, 1], y[training]):
        assert (scaled.mean(), scaled.std()) == pytest.approx((0, 1), abs=1e-6)
    raw = clearair(
        "data", "scale=0", "--data", houses(), "--columns", "age,area,HouseId,price", "--json"
    )
    assert raw["x"][0] == [
        int(Path(houses()).read_text().split()[1].split(",")[n]) for n in (2, 1, 0)
    ]


@pytest.mark.parametrize(
    "setup,figure,bound",
    [
        ("w=line", "val_rmse", 0.6),
        ("w=line&loss=mae", "val_rmse", 0.6),
        ("w=wave", "val_rmse", 0.6),
        ("w=wave&loss=huber", "val_rmse", 0.6),
        ("w=penguins", "val_loss", 0.2),
        ("w=front&task=number&n=300&val=0.25", "val_rmse", 0.8),
        ("w=front&task=grades&n=300&val=0.25&h=8&opt=rmsprop", "val_loss", 0.4),
    ],
)
def test_built_in_data_trains_well_and_its_setup_gives_the_same_run(clearair, setup, figure, bound):
    for seed in range(4):
        result = clearair("train", f"{setup}&seed={seed}", "--epochs", 600, "--save", "m", "--json")
        assert result[figure] < bound
    assert clearair("train", result["setup"], "--epochs", 600, "--json")["loss"] == result["loss"]
    assert clearair("train", "m", "--epochs", 0, "--json")[figure] == result[figure]


def test_1024_inputs_and_layers_of_64(clearair):
    random = np.random.RandomState(0)
    centres, labels = random.normal(size=(10, 1024)), np.arange(200) % 10
    rows = np.column_stack([(centres[labels] + random.normal(size=(200, 1024))).round(2), labels])
    table = write("wide.csv", ",".join([*(f"p{n}" for n in range(1024)), "label"]), rows.tolist())
    result = clearair("train", "h=64.33&val=0.25&seed=1", "--data", table, "--epochs", 30, "--json")
    assert result["val_accuracy"] > 0.9 and len(result["classes"]) == 10


def test_zero_weights_cannot_tell_neurons_apart(clearair):
    losses = [
        clearair("train", f"init={init}&act=tanh&lr=0.03&seed=1", "--epochs", 300, "--json")["loss"]
        for init in ("zero", "auto")
    ]
    assert losses[0] == pytest.approx(np.log(2), 1e-3) and losses[1] < 0.2


@pytest.mark.parametrize(
    "arguments,message",
    [
        ("train w=line&loss=ce --epochs 1", "For a number, loss must be one of"),
        ("train loss=huber --epochs 1", "For classes, loss must be one of"),
        ("train w=penguins&out=sigmoid --epochs 1", "for two classes"),
        ("train w=penguins&task=number --epochs 1", "task must be classes"),
        ("train w=penguins&in=x1sq --epochs 1", "for data with two inputs"),
        ("train h=17 --epochs 1", "widths from 1 to 16"),
        ("train w=penguins&h=65 --epochs 1", "widths from 1 to 64"),
        ("data houses0.csv", "1 'HouseId', 2 'area'"),
        ("data houses0.csv --target cost", "there is no column 'cost'"),
        ("data task=classes --data houses0.csv --target price", "the limit is 10"),
        ("data task=number --data houses0.csv --target town", "is not a number"),
        ("data task=grades --data houses0.csv --target town", "task=grades is for weather"),
        ("predict m.json --at 1,2", "one value for each of 'area', 'age', 'town', 'garden'"),
        ("predict m.json --at 1,2,Moon,no", "'town' is one of 'Hill', 'Old Town', 'Port'"),
        ("predict m.json --at big,2,Hill,no", "'area' is a finite number"),
        ("train w=cell --model m.json --epochs 0", "not those of w=cell"),
    ],
)
def test_what_does_not_fit_is_named(clearair, arguments, message):
    clearair("train", houses(), "--target", "price", "--epochs", 0, "--save", "m.json")
    assert message in clearair(*arguments.split(), status=2)


def test_a_model_finds_its_columns_in_the_headerless_file_that_it_learned(clearair):
    random = np.random.RandomState(0)
    rows = [[n % 3, 7, *(random.normal(n % 3, 0.1, 3)).round(3)] for n in range(60)]
    table = write("bare.csv", ",".join(map(str, rows[0])), rows[1:])
    clearair(
        "train", "opt=adam&seed=1", "--data", table, "--target", 1, "--epochs", 300, "--save", "m"
    )
    answers = [row["answer"] for row in clearair("predict", "m", "--points", table, "--json")]
    assert answers == [str(row[0]) for row in rows]
    assert clearair("train", "m", "--data", table, "--epochs", 0, "--json")["accuracy"] == 1


def test_a_spare_column_is_not_guessed_to_be_the_target(clearair):
    clearair("train", houses(), "--columns", "area,age,price", "--epochs", 0, "--save", "m")
    points = write("p.csv", "41,90,7", [[57, 80, 9]])
    assert "takes 2 columns" in clearair("predict", "m", "--points", points, status=2)


@pytest.mark.parametrize("text", ["x\r\n4,5\r\n2\r\n", "x\n4.5\n2\n", "4.5\n2\n"])
def test_one_column_of_points(clearair, text):
    clearair("train", "w=line", "--epochs", 50, "--save", "m")
    Path("p.csv").write_text(text)
    expected = clearair("predict", "m", "--at", 4.5, "--at", 2, "--json")
    assert clearair("predict", "m", "--points", "p.csv", "--json") == expected


def test_a_model_cannot_be_made_to_catch_another_class(clearair):
    data = ("--data", PENGUINS, "--target", "species", "--epochs", 0)
    clearair("train", *data, "--rough", "Gentoo", "--save", "m")
    clearair("train", "m", *data, "--rough", "gentoo")
    assert "catches 'Gentoo'" in clearair("train", "m", *data, "--rough", "Adelie", status=2)


def test_a_released_model_scores_its_own_file_with_a_column_named_y(clearair):
    table = write("f.csv", "x,y,label", [[1, 2, 1], [-3, 0.5, 0], [4, -2, 1]])
    model = Path(__file__).parents[1] / "files/version-1/model.json"
    assert clearair("data", model, "--data", table, "--json")["y"] == [1, 0, 1]


def test_a_wild_target_is_named_and_counts_in_full(clearair):
    rows = [[n, n % 7, 3.5 * n] for n in range(60)]
    rows[5][2] = 9000
    table = write("w.csv", "a,b,target", rows)
    result = clearair("train", "seed=1", "--data", table, "--epochs", 50, "--save", "m", "--json")
    assert "9000 is far from the rest" in clearair.said
    scale = json.loads(Path("m").read_text())["schema"]["task"]["target"]["scale"]
    assert result["loss"] == pytest.approx((result["rmse"] / scale) ** 2, 1e-4)
    clearair("train", "seed=1&h=&loss=huber", "--data", table, "--epochs", 2000, "--save", "m")
    assert clearair("predict", "m", "--at", "40,5", "--json")[0]["answer"] == pytest.approx(
        140, 0.05
    )


@pytest.mark.parametrize(
    "setup,rows,calls",
    [
        ("w=cell&h=8&act=tanh&lr=0.03", ["0,0", "4,4"], ["Divert", "Stay on plan"]),
        ("w=cell&h=8&act=tanh&lr=0.03&out=sigmoid", ["0,0", "4,4"], ["Divert", "Stay on plan"]),
        ("w=penguins", ["38,19,185,3600", "48,15,220,5400"], ["Adelie", "Gentoo"]),
        (None, ["1,1", "9,9"], ["fail", "pass"]),
    ],
)
def test_the_printed_call_is_the_right_one(clearair, tmp_path, setup, rows, calls):
    marks = [f"{a},{b},{'pass' if a + b > 9 else 'fail'}" for a in range(10) for b in range(10)]
    (tmp_path / "t.csv").write_text("\n".join(["hours,sleep,result", *marks]))
    source = [f"{setup}&seed=1"] if setup else ["seed=1&lr=0.03", "--data", tmp_path / "t.csv"]
    clearair("train", *source, "--epochs", "300", "--save", tmp_path / "m.json")
    lines = clearair("predict", tmp_path / "m.json", "--at", rows[0], "--at", rows[1]).splitlines()
    assert [line.split("  ")[-1] for line in lines[1:]] == calls
