"""Photographs of the screen or of one panel, and clips of a run."""

import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import GROW
from game.engine.gpu import Size
from game.engine.node import Node
from game.engine.scale import large_scale, normal_scale
from game.engine.theme import TICK
from game.modes.mode import Mode
from game.widgets.figures import figure, percent

if TYPE_CHECKING:
    from game.app import App

Pixels = NDArray[np.uint8]
CLIP_FRAMES, CLIP_EPOCHS = 60, 600
_REPLAY_SLICE_SECONDS = 0.03


class _Portrait(Node):
    """One panel without its buttons, over a line that says which moment it shows."""

    def __init__(self, mode: Mode, panel: str) -> None:
        self._mode, self._panel = mode, mode.panels[panel]

    def draw(self, canvas: Canvas) -> None:
        picture, caption = self.rect.inset(8, 6).rows(GROW, 22, gap=4)
        self._panel.bare = True
        self.show(self._panel, canvas, picture)
        self._panel.bare = False
        run = self._mode.subject()
        tally = run.measures.training
        words = (
            f"epoch {run.epoch:,} · training loss {figure(tally.loss)} · {percent(tally.accuracy)}"
            " correct"
        )
        canvas.label(words, caption, TICK, canvas.theme.muted, CENTRE)


def photograph(app: "App", panel: str | None, size: Size, hurried: bool = False) -> Pixels:
    desk = app.desk
    if panel is None:
        return app.photograph(
            app.screen, size, large_scale(size) if desk.large else normal_scale(size)
        )
    enlarged, desk.enlarged = desk.enlarged, panel
    pixels = app.photograph(_Portrait(app.mode, panel), size, large_scale(size), hurried)
    desk.enlarged = enlarged
    return pixels


def film(
    app: "App", panel: str | None, size: Size, frames: int, epochs: int
) -> Iterator[Pixels | None]:
    """From the start to `epochs`, on a copy of the run. None is a pause in a long replay.

    Early epochs, where most happens, get more frames.
    """
    workspace = app.desk.workspace
    run = workspace.run.fork()
    for frame in range(frames):
        epoch = round(epochs * (frame / max(1, frames - 1)) ** 1.4)
        while not run.seek(epoch, time.perf_counter() + _REPLAY_SLICE_SECONDS):
            yield None
        if run.can_train and not run.diverged and epoch > run.epoch:
            run.train(epoch - run.epoch)
        shown, workspace.run = workspace.run, run
        try:
            app.mode.pose(frame / max(1, frames - 1), epoch)
            pixels = photograph(app, panel, size)
        finally:
            workspace.run = shown
        yield pixels
