"""Photographs of the screen or of one panel, and clips of a run."""

import time
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game.app.workspaces import Workspaces
from game.engine.gpu import Size
from game.engine.node import Node
from game.engine.scale import large_scale, normal_scale
from game.engine.shell import Shell
from game.experiment.measures import Tally
from game.experiment.playback import speed_for
from game.experiment.run import Run
from game.panels.panel import PanelPicture
from game.widgets.figures import figure, percent, quantity

type Pixels = NDArray[np.uint8]
CLIP_FRAMES, _CLIP_SECONDS = 60, 10
_REPLAY_SLICE_SECONDS = 0.03
_SLOW_START_POWER = 1.4


def clip_epochs(run: Run) -> int:
    """For a run that has not trained yet: as many as it would do in a few seconds on screen."""
    return round(_CLIP_SECONDS * speed_for(run.data))


def _caption(run: Run) -> str:
    training, held = run.measures.training, run.measures.held
    moment = "a saved model" if run.from_model and not run.epoch else f"epoch {run.epoch:,}"
    parts = [moment, f"training: loss {figure(training.loss)}, {_score(training)}"]
    return " · ".join([*parts, f"held out: {_score(held)}"] if held.rows else parts)


def _score(tally: Tally) -> str:
    if tally.rmse is None:
        return f"{percent(tally.accuracy)} correct"
    return f"typical error {quantity(tally.rmse)}"


class Photographer:
    def __init__(self, shell: Shell, screen: Node, workspaces: Workspaces) -> None:
        self._shell, self._screen, self._workspaces = shell, screen, workspaces

    def photograph(self, panel: str | None, size: Size, hurried: bool = False) -> Pixels:
        """Photographs one panel of the mode on screen, or with None the whole screen."""
        modes = self._workspaces.modes
        if panel is None:
            scale = large_scale(size) if modes.context.large else normal_scale(size)
            return self._shell.photograph(self._screen, size, scale)
        picture = PanelPicture(modes.current.panels[panel], _caption(modes.current.subject()))
        return self._shell.photograph(picture, size, large_scale(size), hurried)

    def film(
        self, panel: str | None, size: Size, frames: int, epochs: int
    ) -> Iterator[Pixels | None]:
        """Films a copy of the run, from its start to `epochs`. None is a pause in a long replay.

        Early epochs, where most happens, get more frames.
        """
        run = self._workspaces.run.fork()
        for frame in range(frames):
            share = frame / max(1, frames - 1)
            epoch = round(epochs * share**_SLOW_START_POWER)
            while not run.seek(epoch, time.perf_counter() + _REPLAY_SLICE_SECONDS):
                yield None
            if run.can_train and not run.diverged and epoch > run.end:
                run.train(epoch - run.epoch)
            with self._workspaces.current.showing(run):
                self._workspaces.modes.current.pose(share, epoch)
                pixels = self.photograph(panel, size)
            yield pixels
