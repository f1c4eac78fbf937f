"""Checks that draw lists which are replayed show what drawing afresh would."""

import contextlib

import numpy as np

from game.engine.canvas import Canvas
from game.engine.gpu import Sheet
from game.engine.retained import Retained


def _pixels(app, canvas, batches):
    alone, sheet = Canvas(canvas.frame, canvas.bounds), Sheet()
    alone.batches = list(batches)
    alone.render(sheet.target(app.host.gpu, app.host.pixels), app.host.pixels, app.theme.ground)
    return sheet.pixels()


@contextlib.contextmanager
def checking_replays(app):
    """Inside, each replayed subtree is also drawn afresh, off screen. Yields those checked."""
    show, checked = Retained.show, []

    def checked_show(retained, parent, canvas, rect, key):
        before = retained._batches
        show(retained, parent, canvas, rect, key)
        if retained._batches is not before:
            return
        router, frame = parent.router, canvas.frame
        kept = (router.shown, frame.written, frame.moving)
        router.shown, frame.written = [], None
        fresh = Canvas(frame, canvas.bounds)
        fresh.clip = canvas.clip
        parent.show(retained.node, fresh, rect)
        fresh.layer()
        router.shown, frame.written, frame.moving = kept
        checked.append(retained.node)
        if fresh.batches != before:  # the same draw list gives the same pixels
            wrong = np.any(_pixels(app, canvas, before) != _pixels(app, canvas, fresh.batches), 2)
            assert not wrong.any(), f"{type(retained.node).__name__}: {wrong.sum()} stale pixels"

    Retained.show = checked_show
    try:
        yield checked
    finally:
        Retained.show = show
