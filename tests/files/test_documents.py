import contextlib
import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import UserError
from game.experiment import edits
from game.experiment.measures import chance_of
from game.experiment.run import Run
from game.experiment.settings import DEFAULTS, FIELDS, Settings
from game.experiment.stages import log_odds_on_map
from game.files.disk import write_atomically
from game.files.experiment_file import write_experiment
from game.files.model import Model, model_of, write_model
from game.files.opening import read_content
from game.files.request import Request
from game.files.setup_string import left_out, read_setup, write_setup
from game.files.starting import run_with_model

RELEASED = Path(__file__).with_name("version-1")


def edited_run():
    run = Run(Settings(hidden=(2,), count=10, holdout=0.2, optimizer="adam", seed=9))
    for edit in (
        edits.AddRow((1, 1), 0, 5),
        edits.SetDial("lr", 0.02),
        edits.SetWeight(0, 0, 1, 0.5),
        edits.Lead(2),
    ):
        run.train(2)
        run.edit(edit)
    run.train(2)
    return run


def places_in(value, path=()):
    children = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    return [path, *(place for key, child in children for place in places_in(child, (*path, key)))]


def test_a_model_round_trips_to_the_bit():
    run = edited_run()
    run.edit(edits.SwitchNeuron(0, 0, on=False))
    loaded = run_with_model(read_content(write_model(model_of(run)).decode()), {}, None)
    assert (loaded.net.parameters() == run.net.parameters()).all()
    assert loaded.net.layers[0].on.tolist() == [0, 1]
    assert loaded.settings == run.settings


def test_an_experiment_trains_on_as_if_never_closed():
    run = edited_run()
    loaded = read_content(write_experiment(run).decode())
    for each in (run, loaded):
        each.train(30)
    assert loaded.learner.save() == run.learner.save()


@pytest.mark.parametrize(
    "damage,message",
    [
        (lambda t: t[:200], "truncated"),
        (lambda t: t.replace('"version": 2', '"version": 3'), "newer than version 2"),
        (lambda t: re.sub(r'("biases": \[ )[^,]+', r"\1NaN", t), "not a finite number"),
        (lambda t: re.sub(r'("biases": \[ )[^,]+', r"\1null", t), "got null"),
        (lambda t: re.sub(r'("biases": \[ )[^,]+,', r"\1", t), "wrong shape"),
        (lambda t: re.sub(r'("biases": \[ )[^,]+', r"\g<1>1e39", t), "too large"),
        (lambda t: "[" * 100_000, "nested deeper"),
    ],
)
def test_a_damaged_model_is_refused_by_name(damage, message):
    with pytest.raises(UserError, match=message):
        read_content(damage(write_model(model_of(edited_run())).decode()))


junk = st.sampled_from(
    [None, -1, 0, 1, 17, 10**30, 1e300, -0.5, "", "lr", "\ud800", [], {}, [[]], True]
)


@given(
    st.data(),
    junk,
    st.sampled_from(["model", "experiment", "nn-example", "model 1", "experiment 1"]),
)
def test_any_damage_gives_a_valid_value_or_our_own_error(data, value, kind):
    layer = {
        "layer_type": "fc",
        "filters": [{"w": {"0": 1, "1": 2}}] * 2,
        "biases": {"w": {"0": 0, "1": 0}},
    }
    theirs = {"app": "nn-example", "settings": {"lr": 0.1, "batch": 5, "l2": 0.1}}
    theirs["net"] = {"layers": [{"layer_type": "input"}, layer, {"layer_type": "softmax"}]}
    texts = {
        "model": write_model(model_of(edited_run())),
        "experiment": write_experiment(edited_run()),
        "model 1": (RELEASED / "model.json").read_text(),
        "experiment 1": (RELEASED / "experiment.json").read_text(),
    }
    document = inner = json.loads(texts.get(kind, json.dumps(theirs)))
    *path, last = data.draw(st.sampled_from(places_in(document)[1:]))
    for key in path:
        inner = inner[key]
    inner[last] = value
    with contextlib.suppress(UserError):
        content = read_content(json.dumps(document))
        run = run_with_model(content, {}, None) if isinstance(content, Model) else content
        run.train(1)
        assert np.isfinite(run.measures.scores).all() and write_experiment(run)


def test_nn_examples_own_files_open(shared):
    folder = shared / "reference/nn-example"
    for path in folder.glob("*.probe.json"):
        probe = json.loads(path.read_text())
        run = Request(model=folder / probe["model"]).open()[0]
        points = np.array([(point["x0"], point["x1"]) for point in probe["points"]], float)
        chances = chance_of(log_odds_on_map(run.net, points, run.settings.features))
        assert chances == pytest.approx([point["p_rough"] for point in probe["points"]], abs=1e-5)
    for link in json.loads((folder / "links.json").read_text()):
        ours, theirs = DEFAULTS.changed(read_setup(link["url"])), link["settings"]
        assert (list(ours.hidden), ours.rate, ours.holdout > 0) == (
            theirs["hidden"],
            theirs["lr"],
            theirs["holdout"],
        )
        assert ours.l2 == pytest.approx(theirs["l2"] / theirs["batch"])
    assert sorted(len(Request(data=path).open()[0].data) for path in folder.glob("*.csv")) == [
        100,
        200,
    ]


@given(
    st.fixed_dictionaries(
        {},
        optional={
            key: st.sampled_from([*(f.stops or f.choices)])
            for key, f in FIELDS.items()
            if key not in ("h", "in")
        },
    )
)
def test_a_setup_string_round_trips(values):
    settings = Settings.of(values)
    assert Settings.of(read_setup(write_setup(settings))) == settings


@given(
    st.lists(
        st.tuples(st.sampled_from([*FIELDS, "", "#w"]), st.text("0123456789.-e,%xn ", max_size=6)),
        max_size=3,
    )
)
def test_any_setup_string_gives_a_run_or_our_own_error(pairs):
    with contextlib.suppress(UserError):
        assert Run(Settings.of(read_setup("&".join(map("=".join, pairs))))).can_train


def test_share_knows_what_its_string_leaves_out():
    run = Run(Settings(seed=3))
    run.edit(edits.SetDial("lr", 0.0123))
    run.train(5)
    copy = Request(write_setup(run.settings)).open()[0]
    copy.train(5)
    assert left_out(run) == "" and copy.learner.save() == run.learner.save()
    run.edit(edits.SetDial("lr", 1))
    assert "during the run" in left_out(run)
    run.edit(edits.FlipRow(0))
    assert "edited" in left_out(run)


@pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits")
def test_death_or_a_full_disk_in_mid_write_leaves_the_last_good_file(tmp_path):
    path = tmp_path / "file.json"
    write_atomically(path, b"good")
    script = (
        "import resource, signal, sys, pathlib; from game.files.disk import write_atomically;"
        "signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv[2]));"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0));"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000));"
        "write_atomically(pathlib.Path(sys.argv[1]), bytes(100_000))"
    )
    full, killed = (
        subprocess.run([sys.executable, "-c", script, path, way], capture_output=True)
        for way in ("SIG_IGN", "SIG_DFL")
    )
    assert b"Cannot save" in full.stderr and killed.returncode == -signal.SIGXFSZ
    assert path.read_bytes() == b"good"
