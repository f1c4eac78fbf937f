"""The example that a single pass follows: a picture of it, its loss, and a choice of others."""

from game.data.wording import row_name, target_text
from game.engine.canvas import Canvas
from game.engine.fonts import abridged
from game.engine.geometry import GROW, Rect
from game.engine.theme import BODY, CONTROL, GAP, NUMBER, ROW_GAP, SMALL_GAP, STRONG, TICK
from game.experiment.measures import Tally
from game.experiment.pass_player import PassPlayer
from game.modes.single_pass.narration import before_and_after
from game.panels.context import Context
from game.panels.panel import Panel
from game.widgets.button import action_button, show_row
from game.widgets.figures import figure, percent, quantity

_NARROWEST_FACTS, _SHORTEST_FACTS, _TALLEST_FACTS = 220, 130, 300
_LINE_HEIGHT, _FEWEST_LINES, _NARROWEST_WITH_LARGE_LOSS = 26, 3, 240


def _standing(tally: Tally) -> str:
    if tally.rmse is None:
        return f"Training: {percent(tally.accuracy)} correct"
    return f"Typical error {quantity(tally.rmse)}"


class ExamplePanel(Panel):
    note_after = ""  # once the weights have changed

    def __init__(self, context: Context, player: PassPlayer) -> None:
        super().__init__(context, "map")
        self.player = player
        self._picks = [
            action_button(context.actions, f"pass.{name}", name.capitalize())
            for name in ("worst", "easiest")
        ]

    def draw_example(self, canvas: Canvas, rect: Rect) -> None:
        raise NotImplementedError

    def draw_more(self, canvas: Canvas, rect: Rect) -> None:
        """In any room that is left."""

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        if rect.w > rect.h:
            sky, facts = rect.columns(min(rect.h, rect.w - _NARROWEST_FACTS), GROW, gap=GAP)
        else:
            sky, facts = rect.rows(min(rect.w, rect.h - _SHORTEST_FACTS), GROW, gap=ROW_GAP)
        self.draw_example(canvas, sky.square())
        self.draw_more(canvas, facts.trim(top=_TALLEST_FACTS + GAP))
        single, theme = self.player.current, canvas.theme
        facts = facts._replace(h=min(facts.h, _TALLEST_FACTS))
        facts, picks = facts.rows(GROW, CONTROL, gap=SMALL_GAP)
        before, after = before_and_after(*(float(m.losses[single.row]) for m in single.measured))
        updated = self.player.step.phase in ("update", "rest")
        data = single.data
        name = f"{row_name(data.schema, single.row_id)} · {target_text(data, single.row)}"
        at_start = single.measured[0]
        loss = f"{before} → {after}" if updated else figure(at_start.losses[single.row])
        if self.player.step.phase in ("sample", "forward"):
            loss = "?"  # a class may be about to work it out
        lines = [
            (abridged(name, STRONG, facts.w), STRONG, theme.gold),
            (loss, NUMBER if facts.w > _NARROWEST_WITH_LARGE_LOSS else TICK, theme.violet),
            ("its loss, before and after" if updated else "its loss", TICK, theme.muted),
            ("", TICK, theme.muted),
            (f"Epoch {single.epoch:,}", BODY, theme.text),
            (_standing(at_start.training), TICK, theme.muted),
            ("", TICK, theme.muted),
            (self.note_after if updated else "", TICK, theme.gold),
        ]
        lines = lines[: max(_FEWEST_LINES, int(facts.h / _LINE_HEIGHT))]
        for (text, style, color), line in zip(lines, facts.grid(1, len(lines)), strict=True):
            canvas.label(text, line, style, color)
        if not self.bare:
            show_row(self, canvas, picks, self._picks)
