"""Preparing pictures, jitter, and what is learned from them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.data.dataset import Dataset
from game.data.digits import digits
from game.data.drawings import from_greys, from_strokes, named_pictures
from game.experiment.explaining import pull_towards
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.experiment.stages import Stages
from game.net.evaluation import Inputs, scores_of
from game.net.jitter import Jitter
from tests.handwriting import FORMS, drawn, on_paper

PLACES = st.tuples(st.floats(0, 1), st.floats(0, 1))


def box_and_centre(pixels):
    ink = pixels.reshape(28, 28).astype(float)
    sides = [np.ptp(np.flatnonzero(ink.max(axis=axis) > 40)) + 1 for axis in (0, 1)]
    return sides, [ink.sum(axis=axis) @ np.arange(28) / ink.sum() for axis in (0, 1)]


@given(st.lists(st.lists(PLACES, min_size=1, max_size=12), min_size=1, max_size=4))
def test_any_strokes_give_a_picture_that_fits_and_lies_where_they_do(strokes):
    pixels, (left, top, side) = from_strokes(strokes)
    assert max(box_and_centre(pixels)[0]) <= 21
    for x, y in (stroke[end] for stroke in strokes for end in (0, -1)):
        assert pixels.reshape(28, 28)[int((y - top) / side * 28), int((x - left) / side * 28)] > 200


@pytest.mark.parametrize("pen", [1, 3, 14, 40, 58])
@pytest.mark.parametrize("ink,paper", [(0, 255), (255, 0), (90, 170)])
def test_any_pen_on_any_paper_ends_up_as_mnist_has_it(pen, ink, paper):
    strokes = [[(0.6, 0.15), (0.9, 0.15), (0.7, 0.8)]]
    pixels = from_greys(np.asarray(on_paper(strokes, pen, ink, paper)))
    (wide, tall), centre = box_and_centre(pixels)
    assert tall == 20 and 9 <= wide <= 13 and centre == pytest.approx([14, 14], abs=0.51)
    assert 2 <= pixels.reshape(28, 28)[20].sum() / 255 <= 3.3


def test_a_speck_is_not_part_of_the_picture_and_blank_paper_is_none():
    greys = np.array(on_paper(drawn(FORMS["4"][1], np.random.RandomState(0), 0.5)))
    clean, greys[3, 490] = from_greys(greys), 0
    assert np.corrcoef(clean, from_greys(greys))[0, 1] > 0.98
    assert from_greys(np.random.RandomState(0).randint(245, 255, (60, 60), np.uint8)) is None


def places_after(jitter, epoch, amount=1.0, spared=-1):
    table = jitter.table_for(7, epoch, amount, spared)
    return np.column_stack(np.divmod(table.columns[:-1].astype(int), 28))


def test_jitter_keeps_within_its_limits_and_follows_the_epoch():
    pixels = np.zeros((3000, 28, 28), np.uint8)
    pixels[:, 14, [4, 23]] = 255
    jitter = Jitter(pixels.reshape(-1, 784))
    left, right = places_after(jitter, 3).reshape(-1, 2, 2).transpose(1, 0, 2)
    dy, dx = (right - left).T
    assert 12 < np.degrees(abs(np.arctan2(dy, dx))).max() < 19  # 15°, and rounding
    assert 0.08 < abs(np.hypot(dx, dy) / 19 - 1).max() < 0.19
    assert 1.5 <= abs((left + right) / 2 - (14, 13.5)).max() <= 2.6
    again, other = places_after(jitter, 3), places_after(jitter, 4)
    assert (again[::2] == left).all() and (other[::2] != left).any(axis=1).mean() > 0.7
    assert places_after(jitter, 3, 0.0).tolist() == [[14, 4], [14, 23]] * 3000
    assert places_after(jitter, 3, spared=5)[10:12].tolist() == [[14, 4], [14, 23]]


def few_digits(**values):
    data = digits().thinned(200)
    return Run(Settings.of({"w": "digits", "seed": 2, **values}), data)


def test_pictures_as_bytes_train_as_the_same_numbers_do():
    run = few_digits(jitter=0.0)
    twin = run.learner.twin()
    run.train(3)
    examples = type(twin.examples)(run.data.values / np.float32(255), run.data.y)
    twin.trainer.train(examples, twin.dials, 0, 3)
    assert twin.save() == run.learner.save()


def test_a_jittered_run_replays_to_the_bit_and_is_measured_without_jitter():
    run, whole, still = few_digits(), few_digits(), few_digits(jitter=0.0)
    run.train(2)
    run.train(3)
    whole.learner.train(0, 5)
    still.train(5)
    assert run.learner.save() == whole.learner.save() != still.learner.save()
    assert (
        run.measures.scores == scores_of(run.net, Inputs(run.data.values / np.float32(255)))
    ).all()


@pytest.mark.parametrize("values", [{"h": ()}, {"h": (20, 7), "act": "tanh"}, {"act": "sigmoid"}])
def test_a_pixels_pull_is_the_slope_of_the_log_odds(values):
    run = few_digits(**values)
    run.train(3)
    ink, direction = run.data.values[0] / 255, np.random.RandomState(0).normal(size=784)

    def log_odds(step):
        chance = Stages([ink + step * direction], run.data.task).send(run.net).outputs[0, 4]
        return np.log(chance / (1 - chance))

    pull = pull_towards(run.net, Stages([ink], run.data.task).send(run.net), 4)
    assert pull @ direction == pytest.approx(
        (log_odds(0.003) - log_odds(-0.003)) / 0.006, 0.02, 0.01
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_defaults_reach_96_per_cent_within_40_epochs(seed):
    run, best = Run(Settings.of({"w": "digits", "seed": seed})), 0
    while run.epoch < 40 and best < 0.96:
        run.train(1)
        best = max(best, run.measures.held.accuracy)
    assert best >= 0.96


def test_versions_of_a_growing_dataset_share_their_rows_and_keep_them_apart():
    first = Dataset.of(named_pictures("ab"), np.empty(0), np.empty(0)).adding([1] * 784, 0)
    one, other = first.adding([2] * 784, 0), first.adding([3] * 784, 1)
    longest = one
    for number in range(300):
        longest = longest.adding([number % 256] * 784, 1)
    assert [each.values[:, 0].tolist() for each in (first, one, other)] == [[1], [1, 2], [1, 3]]
    assert longest.values[:, 5].tolist() == [1, 2, *(number % 256 for number in range(300))]
    assert np.shares_memory(first.values, one.values)
    assert one.without([0]).adding([4] * 784, 0).values[:, 0].tolist() == [2, 4]
