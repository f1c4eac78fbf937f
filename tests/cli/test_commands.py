import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from game.experiment.run import Run
from game.experiment.settings import Settings
from game.files.experiment_file import write_experiment

BIRDS = "kind,wing,beak,mass\n" + "".join(
    f"{'ab'[n > 14]},{1000 + 10 * n},{n * n % 17},{n % 5}\n" for n in range(30)
)


def in_a_process(*arguments, **environment):
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
    return subprocess.run(
        [sys.executable, "-m", "game", *arguments],
        capture_output=True,
        text=True,
        env=bare | environment,
    )


def test_train_gives_the_same_run_as_the_window(clearair):
    result = clearair("train", "val=0.25&seed=7", "--epochs", "50", "--save", "m.json", "--json")
    run = Run(Settings(holdout=0.25, seed=7))
    run.train(50)
    assert result.pop("train_seconds") > 0
    assert result == {
        "setup": "w=cell&val=0.25&seed=7", "epoch": 50, "reports": 100, "diverged": False,
        "loss": run.measures.training.loss, "accuracy": run.measures.training.accuracy,
        "val_loss": run.measures.held.loss, "val_accuracy": run.measures.held.accuracy,
        "misses": run.measures.misses, "false_alarms": run.measures.false_alarms,
        "task": "classes", "classes": ["rough", "ok"], "rmse": None, "val_rmse": None,
        "confusion": run.measures.training.confusion, "val_confusion": run.measures.held.confusion,
    }  # fmt: skip
    assert clearair("train", "m.json", "--epochs", "0", "--json")["loss"] == result["loss"]
    assert (
        clearair("train", "val=0.25&seed=7", "--epochs", "50", "--no-shuffle", "--json")["loss"]
        != result["loss"]
    )


def test_divergence_is_reported_and_the_model_is_finite(clearair):
    assert clearair(
        "train", "lr=10&act=linear&seed=1", "--epochs", "99", "--save", "m.json", "--json"
    )["diverged"]
    assert 0 <= clearair("predict", "m.json", "--at", "-1,2", "--json")[0]["p_ok"] <= 1


def test_own_data_keeps_its_units(clearair, tmp_path):
    (tmp_path / "b.csv").write_text(BIRDS)
    choice = ("--columns", "wing,beak,kind", "--rough", "b")
    assert "2 'wing', 3 'beak', 4 'mass'" in clearair("data", "b.csv", status=2)
    assert clearair("data", "b.csv", *choice).startswith("wing,beak,kind (1=a 0=b)\n1000,0,1\n")
    clearair(
        "train", "lr=0.03&seed=1", "--data", "b.csv", *choice, "--epochs", "200", "--save", "m.json"
    )
    rows = clearair("predict", "m.json", "--at", "1280,3", "--points", "b.csv", "--json")
    assert (len(rows), rows[0]["x1"], rows[0]["divert"], rows[1]["divert"]) == (
        31,
        1280,
        True,
        False,
    )


@pytest.mark.parametrize(
    "arguments,message",
    [
        ("train lr=11 --epochs 1", "lr must be"),
        ("train speed=1 --epochs 1", "Unknown setting 'speed'"),
        ("train --epochs -1", "--epochs"),
        ("train --epochs 1 --save no/where.json", "folder does not exist"),
        ("data absent.csv", "absent.csv: cannot be read"),
        ("shot --panel sky -o a.png", "--panel is one of map"),
        ("shot --size 9x9 -o a.png", "A size is from"),
        ("clip -o a.mp4", ".gif or a .webp"),
        ("--lesson nope", "no lesson 'nope'"),
        ("--kiosk absent.toml", "absent.toml: cannot be read"),
    ],
)
def test_bad_input_is_named_with_status_2(clearair, arguments, message):
    assert message in clearair(*arguments.split(), status=2)


def test_lessons_are_listed(clearair):
    assert len(clearair("lessons", "--json")) == len(clearair("lessons").splitlines()) == 32


def test_every_lesson_holds_and_is_on_screen():
    """All 20 other seeds take minutes, so they are tried by hand."""
    done = in_a_process("lessons", "--check", "--seeds", "0", "--json")
    claims = [claim for lesson in json.loads(done.stdout) for claim in lesson["claims"]]
    assert [c for c in claims if c["unseen"] or not c["own_seed"]] == []
    assert len(claims) > 80 and done.returncode == 0


def test_a_shot_can_be_of_one_stage_with_the_weights_printed(clearair, tmp_path):
    def picture(*flags):
        clearair("shot", "h=3&seed=1", "--mode", "pass", "--panel", "network", "--size", "640x360",
                 *flags, "-o", tmp_path / "a.png")  # fmt: skip
        return (tmp_path / "a.png").read_bytes()

    assert picture("--step", "gradient") == picture("--step", "gradient:2")
    steps = [("--step", "gradient:1"), ("--step", "loss"), ("--step", "loss", "--weights")]
    assert len({picture(*flags) for flags in steps}) == 3


@pytest.mark.parametrize(
    "options",
    ["--panel loss3d --theme light", "--mode pass", "--mode race", "--mode fly --panel map"],
)
def test_shot_needs_no_display(options, tmp_path):
    done = in_a_process(
        "shot", "--epochs", "20", "--size", "800x600", *options.split(), "-o", tmp_path / "a.png"
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    picture = Image.open(tmp_path / "a.png")
    assert picture.size == (800, 600) and len(picture.getcolors(10**6)) > 1000


def test_clip(tmp_path):
    assert (
        in_a_process(
            "clip", "--frames", "5", "--size", "480x270", "-o", tmp_path / "a.gif"
        ).returncode
        == 0
    )
    with Image.open(tmp_path / "a.gif") as clip:
        assert clip.n_frames == 5


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
def test_no_display_and_no_gl_get_plain_messages(tmp_path):
    done = in_a_process()
    assert done.returncode == 2 and "no display" in done.stderr and "Traceback" not in done.stderr
    done = in_a_process(
        "shot", "-o", tmp_path / "a.png", MESA_GL_VERSION_OVERRIDE="2.1", LIBGL_ALWAYS_SOFTWARE="1"
    )
    assert done.returncode == 2 and "OpenGL 3.3" in done.stderr and "Traceback" not in done.stderr


def test_a_model_knows_its_own_data_again(clearair, tmp_path):
    rows = "".join(f"{1000 + 10 * n},{n * n % 17},{int(n > 14)}\n" for n in range(30))
    (tmp_path / "b.dat").write_text(f"wing,beak,rough\n{rows}")
    (tmp_path / "swapped.csv").write_text("Beak,Wing\n3,1280\n")
    first = clearair(
        "train", "b.dat", "--rough", "0", "--epochs", "200", "--save", "m.json", "--json"
    )
    assert (
        clearair("train", "m.json", "--data", "b.dat", "--epochs", "0", "--json")["loss"]
        == first["loss"]
    )
    assert clearair("predict", "m.json", "--points", "swapped.csv", "--json")[0]["x1"] == 1280
    assert "takes 'wing' first" in clearair(
        "data", "m.json", "--data", "b.dat", "--columns", "2,1,3", status=2
    )
    assert "would replace a table" in clearair(
        "train", "b.dat", "--epochs", "1", "--save", "b.dat", status=2
    )


def test_doctor_works_with_no_display(home):
    done = in_a_process("doctor")
    assert done.returncode == 0 and str(home) in done.stdout and "frame rate" in done.stdout


@pytest.mark.parametrize(
    "points,options,expected",
    [
        ("mass,Beak_mm\n3,1280\n", (), "needs the columns 'wing', 'beak'"),
        ("beak,span\n3,1280\n", (), "needs the columns 'wing', 'beak'"),
        ("a,b,c,d\n3,1280,1,1\n", (), "needs the columns 'wing', 'beak'"),
        ("beak,span\n3,1280\n", ("--columns", "span,beak"), None),
        ("x1,x2\n1280,3\n", (), None),
        ("1280,3\n", (), None),
    ],
)
def test_predict_takes_points_by_position_only_if_names_do_not_object(
    clearair, tmp_path, points, options, expected
):
    (tmp_path / "b.csv").write_text(BIRDS)
    (tmp_path / "p.csv").write_text(points)
    clearair("train", "b.csv", "--columns", "wing,beak,kind", "--epochs", "1", "--save", "m.json")
    command = ("predict", "m.json", "--points", "p.csv", "--json", *options)
    if expected:
        assert expected in clearair(*command, status=2)
    else:
        assert [(row["x1"], row["x2"]) for row in clearair(*command)] == [(1280, 3)]


def test_a_saved_model_scores_the_same_on_its_hold_out(clearair, tmp_path):
    (tmp_path / "b.csv").write_text(BIRDS)
    data = ("--data", "b.csv", "--columns", "wing,beak,kind", "--json")
    first = clearair("train", "val=0.25&split=1", *data, "--epochs", "50", "--save", "m.json")
    for _ in range(2):  # nor does a save with no training make it forget
        again = clearair("train", "m.json", *data, "--epochs", "0", "--save", "m.json")
        assert again["val_loss"] == first["val_loss"] > 0


@pytest.mark.parametrize(
    "command,name",
    [
        ("train --epochs 1 --save", "m.json"),
        ("shot --size 200x200 -o", "a.png"),
        ("clip --size 200x200 --frames 2 -o", "a.gif"),
    ],
)
def test_a_save_replaces_only_its_own_kind(clearair, tmp_path, command, name):
    others = {
        BIRDS.encode(): "a table of data",
        write_experiment(Run(Settings())): "an experiment",
        b"Dear diary": "a file of another kind",
        b'{"name": "my notes"}': "a file of another kind",
        b"RIFF\0\0\0\0WEBP": "a WebP",
    }
    for content, kind in others.items():
        (tmp_path / name).write_bytes(content)
        assert f"would replace {kind}" in clearair(*command.split(), name, status=2)
        assert (tmp_path / name).read_bytes() == content
    (tmp_path / name).write_bytes(b"")
    for _ in range(2):
        clearair(*command.split(), name)
    assert (tmp_path / name).stat().st_size > 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("command", ["data n=2000", "train --epochs 1 --json", "--help"])
def test_a_full_disk_on_standard_output_gives_a_message(command):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "game", *command.split()], stdout=full, stderr=subprocess.PIPE
        )
    assert done.returncode == 2
    assert done.stderr == b"clearair: Cannot write the output: No space left on device.\n"
