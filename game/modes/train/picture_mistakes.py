"""The confusion table of a net that reads pictures, made of those that it misreads."""

import numpy as np

from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import fits
from game.engine.geometry import GROW, Rect
from game.engine.retained import Retained
from game.engine.theme import CAPTION_HEIGHT, SMALL_RADIUS, TICK, Color, mixed
from game.experiment.run import Run
from game.panels.context import Context
from game.panels.panel import Panel
from game.views import Array
from game.views.confusion import ConfusionTable, Place
from game.views.pictures.sheet import PictureSheet
from game.widgets.button import Button, show_row

_FAINTEST, _STRONGEST, _RIM, _WIDEST_WITHOUT_SHARES, _COUNT_ROOM = 0.16, 0.95, 3.5, 560, 22


def _misread(run: Run, held: bool) -> Array:
    """The surest mistakes first."""
    rows = np.flatnonzero((run.data.held == held) & run.measures.wrong(run.data))
    scores = run.measures.scores[rows]
    return rows[np.argsort(-np.ptp(scores, axis=1) if scores.shape[1] > 1 else -abs(scores[:, 0]))]


class _PictureTable(ConfusionTable):
    """Each wrong cell shows one of its pictures, in a rim that is stronger the more it holds."""

    def __init__(self, panel: PictureMistakes) -> None:
        super().__init__("mistakes.table", panel.show_next)
        self._panel, self._sheet = panel, PictureSheet()

    def choose(self, place: Place | None) -> None:
        self._on_choose(place)  # again, it goes on to the cell's next picture

    def draw_mistakes(self, canvas: Canvas, places: list[Place]) -> None:
        run, theme, counts = self._panel.context.run, canvas.theme, self.counts
        most, cells = max((counts[place] for place in places), default=1), []
        for place in places:
            cell = self.cell(*place).inset(1.5)
            strength = _FAINTEST + (_STRONGEST - _FAINTEST) * (counts[place] - 1) / max(1, most - 1)
            canvas.box(cell, mixed(theme.control, theme.violet, strength), SMALL_RADIUS)
            cell = cell.inset(_RIM - 1.5)
            if cell.w - cell.h > _COUNT_ROOM and fits(str(counts[place]), TICK, cell.w - cell.h):
                cell, count = cell.columns(cell.h, GROW)
                canvas.label(str(counts[place]), count, TICK, _ink_on(canvas, strength), CENTRE)
            cells.append(cell.square())
        pixels = run.data.values[[self._panel.rows_in(place)[0] for place in places]]
        side = min((cell.w for cell in cells), default=0)
        cells = [Rect.around(cell.cx, cell.cy, side) for cell in cells]
        paper = mixed(theme.control, theme.violet, _FAINTEST)
        self._sheet.draw_ink(canvas, pixels.tobytes(), pixels, cells, paper)

    def describe(self, truth: str, answer: str, count: int) -> str:
        return f"It was {truth}, and it said {answer}: {count:,}. Each click puts one on the pad."


def _ink_on(canvas: Canvas, strength: float) -> Color:
    return canvas.theme.panel if strength > 0.6 else canvas.theme.text


class PictureMistakes(Panel):
    title = "Mistakes"

    def __init__(self, context: Context) -> None:
        super().__init__(context, "mistakes")
        self._prefers_held, self._table = True, _PictureTable(self)
        self._retained = Retained(self._table)
        self._known: tuple[object, dict[Place, list[int]]] = (None, {})
        self._which = Button(
            "mistakes.which", self._summary, self._turn, style=TICK, kind="ghost",
            tip="Show the training pictures, or the held-out ones",
        )  # fmt: skip

    @property
    def _held(self) -> bool:
        return self._prefers_held and bool(self.context.run.data.held.any())

    def _turn(self) -> None:
        self._prefers_held = not self._prefers_held

    def _counts(self) -> Array:
        measures = self.context.run.measures
        return np.array((measures.held if self._held else measures.training).confusion)

    def _summary(self) -> str:
        counts = self._counts()
        wrong, rows = counts.sum() - np.trace(counts), counts.sum()
        return (
            f"{wrong:,} of {rows:,} held out" if self._held else f"{wrong:,} of {rows:,} training"
        )

    def rows_in(self, place: Place) -> list[int]:
        run = self.context.run
        if place[0] == place[1]:
            right = (run.data.held == self._held) & ~run.measures.wrong(run.data)
            return np.flatnonzero(right & (run.data.y == place[0])).tolist()
        if self._known[0] != (key := (run.version, run.threshold, self._held)):
            rows, cells = _misread(run, self._held), dict[Place, list[int]]()
            places = zip(
                run.data.y[rows].tolist(), run.measures.answers[rows].tolist(), strict=True
            )
            for row, cell in zip(rows.tolist(), places, strict=True):
                cells.setdefault(cell, []).append(row)
            self._known = (key, cells)
        return self._known[1].get(place, [])

    def show_next(self, place: Place | None) -> None:
        pad, rows = self.context.selection.pad, self.rows_in(place) if place else []
        self._table.chosen = place
        if rows:
            pad.show_row(rows[(rows.index(pad.row) + 1) % len(rows) if pad.row in rows else 0])

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        self._summed_up = len(self.context.run.data) > 0 and self._which.width <= rect.w
        if self._summed_up:
            show_row(self, canvas, rect, [self._which], RIGHT)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        run, table = self.context.run, self._table
        if not len(run.data):
            self.draw_notice(canvas, rect, "There are no mistakes without pictures.")
            return
        if not self._summed_up:
            line, rect = rect.rows(CAPTION_HEIGHT, GROW)
            show_row(self, canvas, line, [self._which], CENTRE)
        table.schema, table.counts = run.data.schema, self._counts()
        table.has_shares = rect.w > _WIDEST_WITHOUT_SHARES
        if table.chosen and (max(table.chosen) >= len(table.counts) or not self._is_current()):
            table.chosen = None
        self._retained.show(
            self, canvas, rect, (run.version, run.threshold, self._held, table.chosen)
        )

    def _is_current(self) -> bool:
        return self._table.focused or self.context.selection.pad.row is not None
