"""The arithmetic of the step on screen."""

from functools import partial

from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import text_height, text_width
from game.engine.geometry import GROW, Grow, Rect
from game.engine.motion import Memo
from game.engine.theme import ROW_GAP, TICK, TINY_GAP, Style
from game.experiment.pass_player import PassPlayer
from game.experiment.pass_steps import PassStep
from game.modes.single_pass.equations import Working, working_for
from game.net.network import MAX_HIDDEN_LAYERS
from game.panels.context import Context
from game.panels.panel import Panel
from game.views.curves import draw_activation, draw_loss
from game.views.names import layer_name
from game.widgets.button import Button, show_row
from game.widgets.matrices import Equation


class Calculation(Panel):
    title = "Calculation"

    def __init__(self, context: Context, player: PassPlayer) -> None:
        super().__init__(context, "calculation")
        self._player, self._equation = player, Equation("calculation.equation")
        self._working: Memo[Working] = Memo()
        self._updated_layer = MAX_HIDDEN_LAYERS
        self._layers = [
            Button(
                f"calculation.layer{n + 1}",
                partial(self._layer_label, n),
                partial(setattr, self, "_updated_layer", n),
                on=partial(lambda n: self.step.layer == n, n),
                style=TICK,
                tip="Show this layer's update",
            )
            for n in range(MAX_HIDDEN_LAYERS + 1)
        ]

    def _layer_label(self, layer: int) -> str:
        return "out" if layer == len(self.context.settings.hidden) else str(layer + 1)

    @property
    def step(self) -> PassStep:
        step = self._player.step
        return (
            PassStep("update", min(step.layer, self._updated_layer))
            if step.phase in ("update", "rest")
            else step
        )

    @property
    def working(self) -> Working:
        player = self._player
        moment = round(player.progress * 48) / 48
        return self._working.get(
            (player.current, self.step, moment),
            lambda: working_for(player.current, self.step, moment),
        )

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        step, count = self.step, len(self.context.settings.hidden) + 1
        if step.kind == "update" and not self.bare and rect.w > 24 * count:
            used = show_row(
                self,
                canvas,
                rect.inset(0, 2).trim(left=max(0, rect.w - 44 * count)),
                self._layers[:count],
                gap=TINY_GAP,
            )
            rect = rect.trim(right=used.w + 8)
        words = self.working.title
        located = f"{layer_name(self.context.settings, step.layer)}:  {words}"
        style = Style("text", 22 if rect.w > 400 else 18)
        if step.kind not in ("sample", "loss") and text_width(located, style) <= rect.w:
            words = located
        if text_width(words, style) <= rect.w:
            canvas.label(words, rect, style, canvas.theme.gold)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        working, step, single = self.working, self.step, self._player.current
        text = "\n".join(working.lines)
        size = 18 if step.kind == "update" or rect.w < 700 else 24
        style = Style(
            "text", size if text_height(text, Style("text", size), rect.w) < rect.h / 4 else 16
        )
        body, foot = rect.rows(GROW, text_height(text, style, rect.w) if text else 0, gap=TINY_GAP)
        if step.kind != "update" and rect.h > 600:
            body, foot = body.trim(bottom=40), foot.moved(0, -40)
        canvas.paragraph(text, foot, style, align=CENTRE)
        if step.kind == "loss":
            draw_loss(
                canvas,
                body.centred(760, 460),
                single.settings.loss,
                single.caught,
                (single.chance, single.loss),
            )
            return
        if step.kind in ("activate", "gate") and body.w > 800:
            body, plot = body.columns(Grow(1.7), GROW, gap=ROW_GAP)
            sums = single.layers[step.layer].z
            draw_activation(
                canvas, plot.centred(plot.w, 300), single.before.net.activation, sums.tolist()
            )
        self._equation.terms, self._equation.subject = working.terms, (single, step)
        self.show(self._equation, canvas, body)
