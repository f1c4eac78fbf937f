"""The arithmetic of the step on screen."""

from functools import partial

from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import text_height, text_width
from game.engine.geometry import GROW, Grow, Rect
from game.engine.motion import Memo
from game.engine.theme import BODY, LARGE, MEDIUM_GAP, ROW_GAP, TICK, TINY_GAP, Style
from game.experiment.pass_player import PassPlayer
from game.experiment.pass_steps import PassStep
from game.modes.single_pass.equations import Working, working_for
from game.net.network import MAX_HIDDEN_LAYERS
from game.panels.context import Context
from game.panels.panel import Panel
from game.views.function_plots import draw_activation, draw_loss, draw_number_loss
from game.views.names import layer_name
from game.widgets.button import Button, show_row
from game.widgets.matrices import Equation

_LARGE_WORKING, _WORKING_SHARE = Style("text", 24), 0.25  # of the panel's height, at most
_LARGE_TITLE_FROM_WIDTH, _LARGE_WORKING_FROM_WIDTH = 400, 700
_LIFTED_FROM_HEIGHT, _WORKING_LIFT, _MOMENTS_A_STEP = 600, 40, 48
_LAYER_BUTTON_WIDTH, _NARROWEST_LAYER_BUTTON = 44, 24
_LOSS_PLOT_SIZE, _PLOT_HEIGHT, _PLOT_FROM_WIDTH, _EQUATION_WEIGHT = (760, 460), 300, 800, 1.7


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
                on=partial(self._shows_layer, n),
                style=TICK,
                tip="Show this layer's update",
            )
            for n in range(MAX_HIDDEN_LAYERS + 1)
        ]

    def _shows_layer(self, layer: int) -> bool:
        return self.step.layer == layer

    def _layer_label(self, layer: int) -> str:
        return "out" if layer == len(self.context.settings.hidden) else str(layer + 1)

    @property
    def step(self) -> PassStep:
        """The step to work out. From the update on, that is the chosen layer's update."""
        step = self._player.step
        if step.phase in ("update", "rest"):
            return PassStep("update", min(step.layer, self._updated_layer))
        return step

    @property
    def working(self) -> Working:
        single, step = self._player.current, self.step
        moment = round(self._player.progress * _MOMENTS_A_STEP) / _MOMENTS_A_STEP
        return self._working.get((single, step, moment), lambda: working_for(single, step, moment))

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        step, count = self.step, len(self.context.settings.hidden) + 1
        if step.kind == "update" and not self.bare and rect.w > _NARROWEST_LAYER_BUTTON * count:
            row = rect.inset(0, 2).trim(left=max(0, rect.w - _LAYER_BUTTON_WIDTH * count))
            used = show_row(self, canvas, row, self._layers[:count], gap=TINY_GAP)
            rect = rect.trim(right=used.w + MEDIUM_GAP)
        words = self.working.title
        located = f"{layer_name(self.context.settings, step.layer)}:  {words}"
        style = LARGE if rect.w > _LARGE_TITLE_FROM_WIDTH else BODY
        if step.kind not in ("sample", "loss") and text_width(located, style) <= rect.w:
            words = located
        if text_width(words, style) <= rect.w:
            canvas.label(words, rect, style, canvas.theme.gold)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        working, step, single = self.working, self.step, self._player.current
        text = "\n".join(working.lines)
        crowded = step.kind == "update" or rect.w < _LARGE_WORKING_FROM_WIDTH
        style = BODY if crowded else _LARGE_WORKING
        if text_height(text, style, rect.w) >= rect.h * _WORKING_SHARE:
            style = TICK
        body, foot = rect.rows(GROW, text_height(text, style, rect.w) if text else 0, gap=TINY_GAP)
        if step.kind != "update" and rect.h > _LIFTED_FROM_HEIGHT:
            body, foot = body.trim(bottom=_WORKING_LIFT), foot.moved(0, -_WORKING_LIFT)
        canvas.paragraph(text, foot, style, align=CENTRE)
        if step.kind == "loss" and not working.terms:
            plot, loss = body.centred(*_LOSS_PLOT_SIZE), single.settings.loss
            if single.data.task.is_number:
                draw_number_loss(canvas, plot, loss, (single.error, single.loss))
            else:
                draw_loss(canvas, plot, loss, single.truth, (single.chance, single.loss))
            return
        if step.kind in ("activate", "gate") and body.w > _PLOT_FROM_WIDTH:
            body, plot = body.columns(Grow(_EQUATION_WEIGHT), GROW, gap=ROW_GAP)
            sums = single.layers[step.layer].z.tolist()
            plot = plot.centred(plot.w, _PLOT_HEIGHT)
            draw_activation(canvas, plot, single.before.net.activation, sums)
        self._equation.terms, self._equation.subject = working.terms, (single, step)
        self.show(self._equation, canvas, body)
