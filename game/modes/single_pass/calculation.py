"""The arithmetic of the step on screen."""

from functools import partial

from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import even_width, largest_fitting, text_height, text_width
from game.engine.geometry import GROW, Grow, Rect
from game.engine.motion import Memo
from game.engine.theme import (
    BODY,
    LARGE,
    MEDIUM_GAP,
    PROSE,
    ROW_GAP,
    SMALL_GAP,
    TICK,
    TINY_GAP,
    faded,
)
from game.experiment.pass_player import PassPlayer
from game.modes.single_pass.equations import working_for
from game.modes.single_pass.ranking import Ranking, draw_ranking, ranking_of
from game.modes.single_pass.working import Working
from game.net.network import MAX_HIDDEN_LAYERS
from game.panels.context import Context
from game.panels.panel import Panel
from game.views.function_plots import draw_activation, draw_loss, draw_number_loss
from game.views.names import layer_name
from game.widgets.button import Button, show_row
from game.widgets.matrices import Equation

_LARGE_TITLE_FROM_WIDTH = 400
_LEAD_SIZES, _LEAD_SHARE, _CROWDED_LEAD_SHARE = (26, 22, 20, 18, 16), 0.27, 0.1  # of the height
_PLATE_OPACITY, _MOST_ROWS_WITH_ROOM = 0.1, 5
_LAYER_BUTTON_WIDTH, _NARROWEST_LAYER_BUTTON = 44, 24
_LOSS_PLOT_SIZE, _PLOT_HEIGHT, _PLOT_FROM_WIDTH, _EQUATION_WEIGHT = (760, 460), 280, 800, 1.7
_LOWEST_PLOT, _PLOT_BELOW_FROM_HEIGHT, _PLOT_WIDTH, _LOWEST_WITH_REMARK = 130, 520, 440, 260


class Calculation(Panel):
    title = "Calculation"

    def __init__(self, context: Context, player: PassPlayer) -> None:
        super().__init__(context, "calculation")
        self._player, self._equation = player, Equation("calculation.equation")
        self._working: Memo[Working] = Memo()
        self._ranking: Memo[Ranking] = Memo()
        self._layers = [
            Button(
                f"calculation.layer{n + 1}",
                partial(self._layer_label, n),
                partial(setattr, player, "updated_layer", n),
                on=partial(self._shows_layer, n),
                style=TICK,
                tip="Show this layer's update",
            )
            for n in range(MAX_HIDDEN_LAYERS + 1)
        ]

    def _shows_layer(self, layer: int) -> bool:
        return self._layer == layer

    def _layer_label(self, layer: int) -> str:
        return "out" if layer == len(self.context.settings.hidden) else str(layer + 1)

    @property
    def _is_update(self) -> bool:
        return self._player.step.phase in ("update", "rest")

    @property
    def _layer(self) -> int:
        focus = self._player.focus
        return focus.layer if focus and self._is_update else self._player.step.layer

    @property
    def working(self) -> Working:
        key = (self._player.current, self._player.step, self._player.focus)
        return self._working.get(key, lambda: working_for(*key))

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        count = len(self.context.settings.hidden) + 1
        if self._is_update and not self.bare and rect.w > _NARROWEST_LAYER_BUTTON * count:
            row = rect.inset(0, 2).trim(left=max(0, rect.w - _LAYER_BUTTON_WIDTH * count))
            used = show_row(self, canvas, row, self._layers[:count], gap=TINY_GAP)
            rect = rect.trim(right=used.w + MEDIUM_GAP)
        words = self.working.title
        located = f"{layer_name(self.context.settings, self._layer)}:  {words}"
        style = LARGE if rect.w > _LARGE_TITLE_FROM_WIDTH else BODY
        is_of_a_layer = self._player.step.kind not in ("sample", "loss", "verdict")
        if is_of_a_layer and text_width(located, style) <= rect.w:
            words = located
        if text_width(words, style) <= rect.w:
            canvas.label(words, rect, style, canvas.theme.gold)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        working, kind, single = self.working, self._player.step.kind, self._player.current
        rect = rect.trim(top=self._draw_lead(canvas, rect, working) + SMALL_GAP)
        if working.remark and rect.h > _LOWEST_WITH_REMARK:
            rect, foot = rect.rows(GROW, text_height(working.remark, BODY, rect.w))
            canvas.paragraph(working.remark, foot, BODY, canvas.theme.muted, CENTRE)
        if kind == "verdict":
            draw_ranking(canvas, rect, self._ranking.get(single, lambda: ranking_of(single)))
        elif kind == "loss" and not working.terms and rect.h > _LOWEST_PLOT:
            plot, loss = rect.centred(*_LOSS_PLOT_SIZE), single.settings.loss
            if single.data.task.is_number:
                draw_number_loss(canvas, plot, loss, (single.error, single.loss))
            else:
                draw_loss(canvas, plot, loss, single.truth, (single.chance, single.loss))
        elif working.terms:
            if kind in ("activate", "gate"):
                rect = self._draw_activation(canvas, rect)
            self._equation.terms = working.terms
            self._equation.subject = (single, self._player.step, self._player.focus)
            self.show(self._equation, canvas, rect)

    def _draw_lead(self, canvas: Canvas, rect: Rect, working: Working) -> float:
        """The plain words and the worked lines, on a plate as gold as the lit path."""
        theme, inner = canvas.theme, rect.inset(ROW_GAP, SMALL_GAP)
        lines = "\n".join(working.lines).replace(" = ", " =\u00a0")
        is_crowded = self._is_update and max(self.context.run.net.widths) > _MOST_ROWS_WITH_ROOM
        room = rect.h * (_CROWDED_LEAD_SHARE if is_crowded else _LEAD_SHARE)
        style = largest_fitting(f"{working.lead}\n{lines}".strip(), _LEAD_SIZES, inner.w, room)
        sizes = [size for size in _LEAD_SIZES if min(PROSE.size, style.size) <= size <= style.size]
        line_style = largest_fitting(max(working.lines, key=len, default=""), sizes, inner.w)
        top = text_height(working.lead, style, inner.w)
        height = top + (text_height(lines, line_style, inner.w) if lines else 0) + 2 * SMALL_GAP
        canvas.box(rect._replace(h=height), faded(theme.gold, _PLATE_OPACITY))
        lead = inner.centred(even_width(working.lead, style, inner.w), inner.h)
        canvas.paragraph(working.lead, lead, style, align=CENTRE)
        canvas.paragraph(lines, inner.moved(0, top), line_style, theme.gold, CENTRE)
        return height

    def _draw_activation(self, canvas: Canvas, rect: Rect) -> Rect:
        """Plots the curve if there is room, and returns what is left."""
        single, layer = self._player.current, self._player.current.layers[self._layer]
        if rect.w > _PLOT_FROM_WIDTH:
            rect, plot = rect.columns(Grow(_EQUATION_WEIGHT), GROW, gap=ROW_GAP)
        elif rect.h > _PLOT_BELOW_FROM_HEIGHT and len(layer.z) <= _MOST_ROWS_WITH_ROOM:
            rect, plot = rect.rows(GROW, _PLOT_HEIGHT, gap=ROW_GAP)
        else:
            return rect
        plot = plot.centred(_PLOT_WIDTH, _PLOT_HEIGHT)
        draw_activation(canvas, plot, single.before.net.activation, layer.z.tolist())
        return rect
