"""Replays a subtree's last drawing while nothing that it shows has changed."""

from game.engine.canvas import Canvas, Written
from game.engine.geometry import Rect
from game.engine.node import Node
from game.engine.renderer import Batch


class Retained:
    def __init__(self, node: Node) -> None:
        self.node = node
        self._key: object = None
        self._batches: list[Batch] = []
        self._shown: list[Node] = []
        self._written: list[Written] = []

    def show(self, parent: Node, canvas: Canvas, rect: Rect, key: object) -> None:
        """`key` stands for everything that the subtree shows, apart from pointer and focus."""
        router, frame = parent.router, canvas.frame
        looks = (frame.scale, frame.theme, canvas.gpu.atlas.generation, router.hidden)
        written = [] if frame.written is None else frame.written
        key = (key, parent, rect, looks, router, router.changes, frame.written is None)
        canvas.layer()
        if key == self._key:
            canvas.batches += self._batches
            router.shown += self._shown
            written += self._written
            return
        first_batch, first_node, first_text = len(canvas.batches), len(router.shown), len(written)
        moving, frame.moving = frame.moving, False
        parent.show(self.node, canvas, rect)
        canvas.layer()
        self._key = None if frame.moving else key
        self._batches, self._shown = canvas.batches[first_batch:], router.shown[first_node:]
        self._written = written[first_text:]
        frame.moving |= moving
