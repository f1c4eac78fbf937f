"""Exported Python is run, and compared with the app. Real PyTorch is in `tests.torch_check`."""

import ast
import csv
import runpy
import subprocess
import sys
from pathlib import Path
from unittest.mock import MagicMock

import numpy as np
import pytest

from game.data.features import FEATURES
from game.experiment.edits import SetDial, SetWeight, SwitchColumn, SwitchNeuron
from game.files.datasets import Choice
from game.files.experiment_file import write_experiment
from game.files.request import Request
from game.net.activations import ACTIVATIONS
from game.net.losses import CLASS_LOSSES, NUMBER_LOSSES
from game.net.optimizers import OPTIMIZERS
from tests.tables import written

AWKWARD = ['a"""b', "c'''d\\", "é\n日本 $about {0}"]


@pytest.fixture
def export(clearair, monkeypatch):
    """Returns what the exported file defines. PyTorch is a stand-in, which only records."""
    torch = MagicMock(tensor=lambda values: values)
    torch.nn.Module = torch.optim.Optimizer = object
    for name in ("torch", "torch.nn", "torch.nn.functional"):
        monkeypatch.setitem(sys.modules, name, torch)

    def run(library, *arguments):
        assert clearair("export", *arguments, "--to", library, "-o", "out.py") == ""
        return runpy.run_path("out.py")

    return run


def on_table(name, setup="seed=1&val=0.25", **more):
    path, target = written(name, Path(), **more)
    return Request(setup, path, choice=Choice(target=target)).open().run


def saved(run):
    Path("run.json").write_bytes(write_experiment(run))
    return "run.json"


def assert_forecasts_agree(clearair, module, file, rows):
    with Path("rows.csv").open("w", newline="", encoding="utf-8") as text:
        csv.writer(text).writerows(rows)
    count = len(rows[0])
    columns = ["--columns", ",".join(map(str, range(1, count + 1)))] if count < 784 else []
    ours = clearair("predict", file, "--points", "rows.csv", "--header", 0, *columns, "--json")
    answers = [each["answer"] for each in ours]
    if "CLASSES" not in module:
        assert module["predict"](rows) == pytest.approx(answers, rel=1e-5, abs=1e-6)
        return
    chances = [[each["chances"][name] for name in module["CLASSES"]] for each in ours]
    assert module["predict"](rows) == pytest.approx(np.array(chances), abs=1e-5)
    assert module["answer"](rows) == answers


@pytest.mark.parametrize(
    "setup",
    [
        *(f"w=cyclone&act={key}" for key in ACTIVATIONS),
        f"w=eye&in={'.'.join(reversed(FEATURES))}",
        "w=xor&out=sigmoid&thr=0.3",
        "w=front&h=&in=x2",
        "task=grades",
        "task=number",
        "w=wave",
        "w=penguins",
    ],
)
def test_numpy_forecasts_as_the_app_does(clearair, export, setup):
    clearair("train", f"{setup}&seed=1", "--epochs", 5, "--save", "m.json")
    rows = Request("m.json").open().run.data.values[:12].tolist()
    assert_forecasts_agree(clearair, export("numpy", "m.json"), "m.json", rows)


def test_numpy_reads_pictures(clearair, export, pixels):
    clearair("train", "seed=1&h=8", "--data", "pixels.csv", "--epochs", 2, "--save", "m.json")
    module, rows = export("numpy", "m.json"), np.loadtxt("pixels.csv", int, delimiter=",")[:3, :-1]
    assert_forecasts_agree(clearair, module, "m.json", rows.tolist())
    assert (module["predict"](rows.reshape(3, 28, 28)) == module["predict"](rows)).all()
    assert module["predict"]([module["EXAMPLE"]]).shape == (1, len(module["CLASSES"]))


def test_numpy_takes_words_and_keeps_limits_and_switches(clearair, export):
    path, target = written("voyage", Path())
    path.write_text(path.read_text() + "1,male,30,90000,Cork,no\n")
    run = Request("seed=1&h=5.4", path, choice=Choice(target=target)).open().run
    assert run.data.schema.columns[3].limit
    rows = [[1, "female", 20, 80.5, "Hull"], [3, " MALE", 61, 50_000, "kiel."]]
    run.train(5)
    for edit in (SwitchNeuron(1, 2, False), *(SwitchColumn(n, False) for n in (4, 1, 2))):
        run.edit(edit)
        module = export("numpy", saved(run))
        assert_forecasts_agree(clearair, module, "run.json", rows)
        if isinstance(edit, SwitchNeuron):
            with pytest.raises(ValueError, match=r"'Port' is one of .*, not 'Oslo'"):
                module["predict"]([[1, "male", 20, 8, "Oslo"]])
    with pytest.raises(ValueError, match="a value for each of"):
        module["predict"]([[1, "male"]] * 5)


def test_numpy_gives_a_number_in_the_users_units_and_needs_nothing_else(clearair, export):
    run = on_table("houses")
    run.train(20)
    module = export("numpy", saved(run))
    assert_forecasts_agree(clearair, module, "run.json", [[120, 3, 40], [250, 6, 2]])
    nodes = ast.walk(ast.parse(Path("out.py").read_text()))
    imports = [ast.unparse(n) for n in nodes if isinstance(n, ast.Import | ast.ImportFrom)]
    assert imports == ["import numpy as np"]
    printed = subprocess.check_output([sys.executable, "-I", "out.py"], text=True)
    assert 250_000 < float(printed.strip("[]\n")) < 500_000


@pytest.mark.parametrize("library", ["numpy", "torch"])
def test_users_text_stays_text(export, library):
    path = Path("d'''\"\"\" $mark\\.csv" if sys.platform != "win32" else "d''' $mark.csv")
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = [[AWKWARD[n % 3], n % 7, AWKWARD[n // 2 % 3]] for n in range(30)]
        csv.writer(file).writerows([[AWKWARD[0], AWKWARD[1], "label"], *rows])
    schema = Request(data=path).open().run.data.schema
    module = export(library, "seed=1", "--data", path)
    assert module["CLASSES"] == [*schema.task.classes] == AWKWARD
    assert [column["name"] for column in module["COLUMNS"]] == AWKWARD[:2]
    assert module["encode"]([[AWKWARD[2], 3]])[0, :3].tolist() == [0, 0, 1]
    assert library == "numpy" or module["DATA_FILE"] == path.name


@pytest.mark.parametrize("data", ["voyage", "houses", "sensors", "pixels"])
def test_torch_rebuilds_the_data_split_and_start(export, pixels, data):
    pictures = Request("seed=1&h=4&val=0.25", Path("pixels.csv"))
    run = pictures.open().run if data == "pixels" else on_table(data)
    run.edit(SetWeight(1, 0, 0, 2.5))
    start = run.net.copy()
    run.train(3)
    script = export("torch", saved(run))
    assert script["EPOCHS"] == 3 and script["BATCH_SIZE"] == run.settings.batch
    assert np.array_equal(script["encode"](script["ROWS"]), run.data.points)
    assert script["TARGETS"] == run.data.targets.tolist()
    assert script["HELD_OUT"] == np.flatnonzero(run.data.held).tolist() != []
    for (W, b), layer in zip(script["LAYERS"], start.layers, strict=True):
        assert (np.float32(W) == layer.W).all() and (np.float32(b) == layer.b).all()
    examples = run.learner.examples
    assert script["shuffled"](len(examples), 2) == examples.for_kernels(run.net).order.tolist()
    assert ("jitter" in script["__doc__"]) == (data == "pixels")


def test_torch_has_every_loss_optimizer_and_activation(export):
    setups = [
        *(f"loss={key}" for key in CLASS_LOSSES),
        *(f"task=number&loss={key}" for key in NUMBER_LOSSES),
        *(f"opt={key}&l1=0.01" for key in OPTIMIZERS),
        *(f"act={key}&out=sigmoid" for key in ACTIVATIONS),
    ]
    scripts = set()
    for setup in setups:
        export("torch", f"{setup}&n=10&seed=1")["make_net"]()
        scripts.add(Path("out.py").read_text().partition("# The data")[0])
    assert len(scripts) == len(setups)


def test_torch_says_what_differs(export):
    run = Request("seed=1&n=20").open().run
    run.edit(SetDial("lr", 0.01))
    run.train(2)
    about = export("torch", saved(run))["__doc__"]
    assert f"{run.measures.training.loss:.6g}" in about
    assert "Dropout" not in about and "changed on the way" not in about
    run.edit(SetDial("drop", 0.2))
    script = export("torch", saved(run))
    assert "Dropout" in script["__doc__"] and "changed on the way" in script["__doc__"]
    assert (script["LEARNING_RATE"], script["DROPOUT"]) == (0.01, 0.2)


def test_torch_from_a_model_needs_its_data(clearair, export):
    Path("sky.csv").write_text(clearair("data", "w=xor&n=20&seed=1"))
    clearair("train", "sky.csv", "--epochs", 2, "--save", "m.json")
    assert "holds no data" in clearair("export", "m.json", "--to", "torch", "-o", "t.py", status=2)
    assert not Path("t.py").exists()
    script = export("torch", "m.json", "--data", "sky.csv")
    assert "saved model's weights" in script["__doc__"] and len(script["ROWS"]) == 20
    assert script["LAYERS"][0][0] == export("numpy", "m.json")["LAYERS"][0][0].tolist()


def test_a_setup_string_can_be_trained_first(clearair, export):
    export("numpy", "seed=1")
    assert "has not been trained" in clearair.said
    clearair("train", "seed=1", "--epochs", 7, "--save", "m.json")
    module = export("numpy", "seed=1", "--epochs", 7)
    assert_forecasts_agree(clearair, module, "m.json", [[0.5, 1], [-3, 2]])


@pytest.mark.parametrize(
    ("library", "name", "cause"),
    [
        ("jax", "a.py", "numpy or torch, not 'jax'"),
        ("numpy", "mine.py", "would replace a file of another kind"),
        ("torch", "torch.py", "in place of torch itself"),
        ("numpy", "none/a.py", "folder does not exist"),
    ],
)
def test_a_bad_export_is_refused(clearair, library, name, cause):
    Path("mine.py").write_text("a, b = 1, 2\nc, d = 3, 4\n")
    assert cause in clearair("export", "seed=1", "--to", library, "-o", name, status=2)
    assert [path.name for path in Path().glob("*.py")] == ["mine.py"]
    assert Path("mine.py").read_text().startswith("a, b")
