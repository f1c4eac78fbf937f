"""The loss curve as CSV."""

import math

from game.experiment.measures import Measures
from game.experiment.run import Run
from game.files.numbers import write_number

HEADING = "epoch,training_loss,held_out_loss"
type Losses = tuple[float | None, float | None]  # on the training rows, and on the held-out ones
type Curve = dict[int, Losses]  # by epoch


def losses_in(measures: Measures) -> Losses:
    return measures.training.loss, measures.held.loss


def curve_of(run: Run, end: int) -> Curve:
    """The timeline's samples up to `end`, and the present epoch, which may lie between two."""
    epochs, losses = run.history.curve(end)
    samples = zip(epochs.tolist(), losses.tolist(), strict=True)
    curve = {epoch: (own, held) for epoch, (own, held) in samples if not math.isnan(own)}
    return curve | {run.epoch: losses_in(run.measures)}


def write_curve(curve: Curve) -> bytes:
    def cell(loss: float | None) -> str:
        return "" if loss is None or math.isnan(loss) else write_number(float(loss))

    rows = (",".join([str(epoch), *map(cell, curve[epoch])]) for epoch in sorted(curve))
    return "".join(f"{line}\n" for line in (HEADING, *rows)).encode()
