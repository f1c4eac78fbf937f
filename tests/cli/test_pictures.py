"""Pictures through the command line."""

import numpy as np
import pytest
from PIL import Image

from tests.handwriting import DOODLES, FORMS, drawn, folder_of_doodles, on_paper


def test_a_model_of_digits_reads_pictures_of_any_pen_paper_and_place(clearair):
    result = clearair("train", "w=digits&seed=3", "--epochs", 40, "--save", "m.json", "--json")
    assert result["classes"] == list("0123456789") and np.sum(result["val_confusion"]) == 2000
    again = clearair("train", "m.json", "--epochs", 0, "--json")
    assert again["val_accuracy"] == result["val_accuracy"] > 0.95
    random, flags, truths = np.random.RandomState(0), [], []
    for number, (truth, strokes) in enumerate([*FORMS.values()] * 3):
        colours = (0, 255) if number % 2 else (230, 20)
        pen = (2, 12, 26)[number // len(FORMS)]
        on_paper(drawn(strokes, random, 0.6), pen, *colours).save(f"{number}.png")
        flags += ["--picture", f"{number}.png"]
        truths.append(truth)
    answers = [each["answer"] for each in clearair("predict", "m.json", *flags, "--json")]
    assert np.mean(np.array(answers) == truths) > 0.9
    lines = clearair("predict", "m.json", *flags[:2]).splitlines()
    assert lines[1].split()[0] == "0.png" and lines[1].split()[-1] == answers[0]


def test_a_folder_trains_and_its_own_csv_gets_the_same_answers(clearair, tmp_path):
    folder = folder_of_doodles(tmp_path / "sky", 4)
    (folder / "sun" / "bad.png").write_text("no")
    assert clearair("data", "--data", folder, "--json")["left_out"] == 1
    assert "12 pictures" in clearair.said and "sun/bad.png" in clearair.said
    clearair("train", "seed=1", "--data", folder, "--epochs", 60, "--save", "m.json")
    (tmp_path / "t.csv").write_text(clearair("data", folder))
    answers = [
        each["answer"] for each in clearair("predict", "m.json", "--points", "t.csv", "--json")
    ]
    assert answers == [name for name in sorted(DOODLES) for _ in range(4)]
    assert clearair("train", "m.json", "--data", "t.csv", "--epochs", 0, "--json")["accuracy"] == 1


def test_what_is_no_picture_or_no_model_of_them_is_named(clearair, tmp_path):
    clearair("train", "w=digits", "--epochs", 0, "--save", "digits.json")
    clearair("train", "--epochs", 0, "--save", "weather.json")
    Image.new("L", (50, 50), 255).save("white.png")
    (tmp_path / "t.csv").write_text("a,b,y\n1,2,0\n2,1,1\n")
    for arguments, words in [
        (("predict", "digits.json", "--picture", "white.png"), "white.png: it is blank"),
        (("predict", "digits.json", "--picture", "absent.png"), "absent.png: cannot be read"),
        (("predict", "digits.json", "--picture", "t.csv"), "is no picture"),
        (("predict", "weather.json", "--picture", "white.png"), "needs a model of pictures"),
        (("train", "digits.json", "--data", "t.csv", "--epochs", 1), "takes pictures"),
        (("train", "jitter=1", "--epochs", 1), "jitter is for pictures"),
        (("train", "w=digits&task=number", "--epochs", 1), "task must be classes"),
    ]:
        assert words in clearair(*arguments, status=2)


@pytest.mark.parametrize(
    "setup,mode,panel",
    [
        ("w=digits", "train", "map"),
        ("w=digits", "train", "mistakes"),
        ("w=digits", "pass", "network"),
        ("w=wave", "race", "map"),
        ("w=penguins", "inference", "form"),
    ],
)
def test_shots_and_clips_show_any_data(clearair, setup, mode, panel):
    scene = (f"{setup}&seed=1", "--mode", mode, "--panel", panel, "--size", "640x480")
    clearair("clip", *scene, "--epochs", 2, "--frames", 2, "-o", "c.gif")
    clearair("shot", *scene, "--epochs", 2, "-o", "s.png")
    with Image.open("c.gif") as clip, Image.open("s.png") as shot:
        assert clip.n_frames == 2 and len(shot.getcolors(2**20)) > 200
