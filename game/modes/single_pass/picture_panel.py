"""The picture that a single pass follows, and what the net makes of it before and after."""

from game.engine.canvas import Canvas
from game.engine.fonts import fits
from game.engine.geometry import GROW, Rect
from game.engine.theme import LINE_HEIGHT, TICK, TINY_GAP
from game.experiment.measures import outputs_of
from game.experiment.pass_player import PassPlayer
from game.modes.single_pass.example_panel import ExamplePanel
from game.panels.context import Context
from game.views.pictures.bars import draw_bars, draw_class_names
from game.views.pictures.sheet import PictureSheet

_WHY_NOT_THE_PAD = (
    "A pass learns from a training picture. To follow your own drawing, teach it to the net first."
)


class PassPicture(ExamplePanel):
    title = "Picture"

    def __init__(self, context: Context, player: PassPlayer) -> None:
        super().__init__(context, player)
        self._sheet = PictureSheet(sharp=True)

    def draw_example(self, canvas: Canvas, rect: Rect) -> None:
        single = self.player.current
        self._sheet.draw_ink(canvas, single, single.data.values[[single.row]], [rect])

    def draw_more(self, canvas: Canvas, rect: Rect) -> None:
        single, step = self.player.current, self.player.step
        if step.phase in ("sample", "forward"):
            pad = self.context.selection.pad
            is_other = (
                pad.pixels is not None and (pad.pixels != single.data.values[single.row]).any()
            )
            if is_other and fits(_WHY_NOT_THE_PAD, TICK, rect.w, rect.h):
                canvas.paragraph(_WHY_NOT_THE_PAD, rect, TICK, canvas.theme.muted)
            else:
                super().draw_more(canvas, rect)
            return
        if rect.h < 2 * LINE_HEIGHT:
            return
        scores = single.measured[step.phase in ("update", "rest")].scores[[single.row]]
        bars, names = rect.rows(GROW, LINE_HEIGHT, gap=TINY_GAP)
        draw_bars(canvas, bars, single.data.schema, outputs_of(single.data.task, scores)[0])
        draw_class_names(canvas, names, single.data.schema)
