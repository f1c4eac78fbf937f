"""The example that a single pass follows: a picture of it, its loss, and a choice of others."""

from game.data.wording import row_name, target_text
from game.engine.canvas import Canvas
from game.engine.fonts import abridged, largest_fitting
from game.engine.geometry import GROW, Rect
from game.engine.motion import Memo
from game.engine.theme import (
    BODY,
    CONTROL,
    GAP,
    ROW_GAP,
    SMALL_GAP,
    STRONG,
    TICK,
    Color,
    Style,
    Theme,
)
from game.experiment.measures import Tally
from game.experiment.pass_player import PassPlayer
from game.modes.single_pass.loss_bars import LossBars, draw_loss_bars, loss_bars
from game.modes.single_pass.narration import before_and_after
from game.panels.context import Context
from game.panels.panel import Panel
from game.widgets.button import action_button, show_row
from game.widgets.figures import figure, percent, quantity

_NARROWEST_FACTS, _SHORTEST_FACTS = 220, 130
_LINE_HEIGHT, _FEWEST_LINES, _LOSS_SIZES = 26, 3, (20, 18, 16)


def _standing(tally: Tally) -> str:
    if tally.rmse is None:
        return f"Training: {percent(tally.accuracy)} correct"
    return f"Typical error {quantity(tally.rmse)}"


class ExamplePanel(Panel):
    note_after = ""  # once the weights have changed

    def __init__(self, context: Context, player: PassPlayer) -> None:
        super().__init__(context, "map")
        self.player = player
        self._bars: Memo[LossBars] = Memo()
        self._picks = [
            action_button(context.actions, f"pass.{name}", name.capitalize())
            for name in ("worst", "easiest")
        ]

    def draw_example(self, canvas: Canvas, rect: Rect) -> None:
        raise NotImplementedError

    def draw_more(self, canvas: Canvas, rect: Rect) -> None:
        """In any room that is left."""
        single = self.player.current
        draw_loss_bars(canvas, rect, self._bars.get(single, lambda: loss_bars(single)))

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        if rect.w > rect.h:
            sky, facts = rect.columns(min(rect.h, rect.w - _NARROWEST_FACTS), GROW, gap=GAP)
        else:
            sky, facts = rect.rows(min(rect.w, rect.h - _SHORTEST_FACTS), GROW, gap=ROW_GAP)
        self.draw_example(canvas, sky.square())
        if not self.bare:
            facts, picks = facts.rows(GROW, CONTROL, gap=ROW_GAP)
            show_row(self, canvas, picks, self._picks)
        lines = self._lines(canvas.theme, facts.w)
        lines = lines[: max(_FEWEST_LINES, int(facts.h / _LINE_HEIGHT))]
        written = facts._replace(h=min(facts.h, len(lines) * _LINE_HEIGHT))
        for (text, style, color), line in zip(lines, written.grid(1, len(lines)), strict=True):
            canvas.label(text, line, style, color)
        self.draw_more(canvas, facts.trim(top=written.h + SMALL_GAP))

    def _lines(self, theme: Theme, width: float) -> list[tuple[str, Style, Color]]:
        """The most needed first. There are as many at every stage, so that nothing moves."""
        single, phase = self.player.current, self.player.step.phase
        data, at_start = single.data, single.measured[0]
        name = f"{row_name(data.schema, single.row_id)} · {target_text(data, single.row)}"
        loss, note = f"Loss {figure(at_start.losses[single.row])}", ""
        if phase in ("update", "rest"):
            losses = (float(each.losses[single.row]) for each in single.measured)
            loss, note = "Loss {} → {}".format(*before_and_after(*losses)), self.note_after
        loss_line = (loss, largest_fitting(loss, _LOSS_SIZES, width), theme.violet)
        if phase in ("sample", "forward"):  # a class may be about to work it out
            loss_line = ("Its loss is yet to come", BODY, theme.muted)
        return [
            (abridged(name, STRONG, width), STRONG, theme.gold),
            loss_line,
            (f"Epoch {single.epoch:,}", TICK, theme.muted),
            (_standing(at_start.training), TICK, theme.muted),
            (note, TICK, theme.gold),
        ]
