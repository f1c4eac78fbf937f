"""The panel around the diagram of a net that reads pictures."""

from collections.abc import Callable

from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import fits
from game.engine.geometry import Rect
from game.engine.motion import Memo
from game.engine.theme import TICK
from game.panels.context import Context
from game.panels.panel import Panel
from game.views.pictures.diagram import PictureDiagram
from game.views.pictures.flow import Flow, asked_flow
from game.views.snapshot import Snapshot

_HINT = "each box is what a neuron looks for"


def pad_flow(
    context: Context, reached: Callable[[], int | None] = lambda: None
) -> Callable[[], Flow]:
    """The pad's picture going through the net, as far as it has `reached`."""
    pad, memo = context.selection.pad, Memo[Flow]()

    def flow() -> Flow:
        key = (pad.stages, pad.answer, reached())
        return memo.get(key, lambda: asked_flow(context.run.net, *key))

    return flow


class PictureNetwork(Panel):
    title = "Network"

    def __init__(
        self, context: Context, snapshot: Callable[[], Snapshot], flow: Callable[[], Flow]
    ) -> None:
        super().__init__(context, "network")
        self._diagram = PictureDiagram(snapshot, flow, context.selection.select)

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        if fits(_HINT, TICK, rect.w):
            canvas.label(_HINT, rect, TICK, canvas.theme.muted, RIGHT)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        self.show(self._diagram, canvas, rect)
