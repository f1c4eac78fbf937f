"""The first rows of a table, under each column's name and role. It moves sideways by the column."""

from collections.abc import Callable
from functools import partial

from game.dialogs.preview_words import end_of
from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import line_height, text_width, wrapped
from game.engine.geometry import GROW, Point, Rect, clamp
from game.engine.node import Node
from game.engine.theme import (
    BODY,
    CAPTION_HEIGHT,
    CONTROL,
    MAP_RADIUS,
    MEDIUM_GAP,
    SMALL_NUMBER,
    SMALL_RADIUS,
    STRONG,
    TEXT_GAP,
    TICK,
    TINY_GAP,
    Color,
    faded,
    mixed,
)
from game.files.columns import Unused
from game.files.numbers import is_number
from game.files.proposal import Proposal, Role
from game.widgets.button import Pressable
from game.widgets.icons import draw_icon
from game.widgets.popup import Item, Menu

MOST_ROWS, ROW_HEIGHT = 14, 32
_NARROWEST, _WIDEST, _WIDEST_STRETCHED = 132, 250, 420
_NAME_LINES, _LONGEST_SHOWN = 2, 200
_ARROW_ROOM, _ARROW_SIZE = 26, 9
_TARGET_TINT, _RULE_OPACITY, _MARK_OPACITY, _RULE = 0.1, 0.45, 0.2, 1
_REASONS = {
    Unused.ID: "an id",
    Unused.MOSTLY_EMPTY: "mostly empty",
    Unused.CONSTANT: "all the same",
    Unused.DATES: "dates",
    Unused.FREE_TEXT: "free text",
    Unused.MARKED: "so the file says",
    Unused.GIVEAWAY: "gives it away",
}


class _RoleChooser(Pressable):
    def __init__(self, grid: PreviewGrid, column: int) -> None:
        super().__init__(f"preview.column.{column + 1}", self._open)
        self._grid, self._column = grid, column

    @property
    def _role(self) -> Role:
        return self._grid.proposal().role_of(self._column)

    def tooltip(self) -> str:
        return self._grid.table.name(self._column)

    def _open(self) -> None:
        def item(role: Role) -> Item:
            choose = partial(self._grid.choose, self._column, role)
            is_free = self._role is not Role.TARGET or role is Role.TARGET
            return Item(role.name.lower(), role.value, choose, role is self._role, enabled=is_free)

        self.router.open(Menu(self, [*map(item, Role)]))

    def key(self, chord: str) -> bool:
        if chord in ("left", "right"):
            return self._grid.focus_column(self._column + (1 if chord == "right" else -1))
        return super().key(chord)

    def draw(self, canvas: Canvas) -> None:
        theme, rect, role = canvas.theme, self.rect, self._role
        fill, ink, style = {
            Role.TARGET: (theme.text, theme.panel, STRONG),
            Role.INPUT: (mixed(theme.control, theme.line, _RULE_OPACITY), theme.text, BODY),
            Role.UNUSED: (faded(theme.text, 0), theme.muted, BODY),
        }[role]
        canvas.box(rect, self.lit(fill, canvas))
        if role is Role.UNUSED:
            canvas.outline(rect, theme.line, width=_RULE)
        canvas.label(role.value, rect.trim(left=TEXT_GAP, right=_ARROW_ROOM), style, ink)
        draw_icon(
            canvas, "down", rect.right - _ARROW_ROOM / 2 - TINY_GAP, rect.cy, ink, _ARROW_SIZE
        )


class PreviewGrid(Node):
    id = "preview.grid"
    keeps_swipes = True

    def __init__(
        self, proposal: Callable[[], Proposal], choose: Callable[[int, Role], object]
    ) -> None:
        self.proposal, self.choose, self.table = proposal, choose, proposal().table
        self.left_out: set[int] = set()  # lines
        self._cells = [series.texts(slice(MOST_ROWS)) for series in self.table.columns]
        self._lines = self.table.lines[:MOST_ROWS].tolist()
        self._gutter = text_width(str(self._lines[-1]), SMALL_NUMBER) + 2 * TEXT_GAP
        self._widths = [self._natural_width(column) for column in range(self.table.width)]
        self._choosers = [_RoleChooser(self, column) for column in range(self.table.width)]
        self._first, self._grab = 0, (0.0, 0)
        pairs = zip(self.table.columns, self._widths, strict=True)
        is_long = any(text_width(each.name, STRONG) > width - 2 * TEXT_GAP for each, width in pairs)
        self._name_height = line_height(STRONG) * (_NAME_LINES if is_long else 1)

    def _natural_width(self, column: int) -> float:
        style = SMALL_NUMBER if self.table.columns[column].is_numeric else BODY
        widest = max(text_width(cell[:_LONGEST_SHOWN], style) for cell in self._cells[column])
        name = text_width(self.table.name(column)[:_LONGEST_SHOWN], STRONG)
        notes = text_width(self._reason(column), TICK)
        return clamp(max(widest, name, notes) + 2 * TEXT_GAP + 1, _NARROWEST, _WIDEST)

    @property
    def natural_width(self) -> float:
        return self._gutter + sum(self._widths) + MEDIUM_GAP

    @property
    def head_height(self) -> float:
        return TEXT_GAP + self._name_height + TINY_GAP + CONTROL + CAPTION_HEIGHT + TINY_GAP

    @property
    def natural_height(self) -> float:
        return self.head_height + len(self._lines) * ROW_HEIGHT + MEDIUM_GAP

    def _fitting(self, columns: range) -> int:
        """How many of them have room."""
        room = self.rect.w - self._gutter - MEDIUM_GAP
        for count, column in enumerate(columns):
            room -= self._widths[column]
            if room < -1:
                return max(1, count)
        return len(columns)

    def _first_to_end_at(self, column: int) -> int:
        return column + 1 - self._fitting(range(column, -1, -1))

    @property
    def in_view(self) -> range:
        first = max(0, min(self._first, self._first_to_end_at(self.table.width - 1)))
        return range(first, first + self._fitting(range(first, self.table.width)))

    def turn(self, step: int) -> None:
        """To the next page of columns, or the one before."""
        shown = self.in_view
        self._first = shown.stop if step > 0 else self._first_to_end_at(max(0, shown.start - 1))

    def bring_into_view(self, column: int) -> None:
        shown = self.in_view
        if column not in shown:
            self._first = column if column < shown.start else self._first_to_end_at(column)

    def focus_column(self, column: int) -> bool:
        if 0 <= column < self.table.width:
            self.bring_into_view(column)
            self.router.focus_on(self._choosers[column])
        return True

    def wheel(self, steps: float) -> bool:
        self._first = self.in_view.start - (steps > 0) + (steps < 0)
        return True

    def press(self, at: Point) -> bool:
        self._grab = (at[0], self.in_view.start)
        return True

    def drag(self, at: Point) -> None:
        x, first = self._grab
        self._first = first + round((x - at[0]) / _NARROWEST)

    def _reason(self, column: int) -> str:
        reason = self.proposal().reasons.get(column)
        return _REASONS[reason] if reason else ""

    def _note(self, column: int) -> str:
        if self.proposal().role_of(column) is Role.UNUSED:
            return self._reason(column) or "your choice"
        return "numbers" if self.table.columns[column].is_numeric else "words"

    def draw(self, canvas: Canvas) -> None:
        theme, rect, shown = canvas.theme, self.rect, self.in_view
        canvas.card(rect, mixed(theme.raised, theme.ground, _RULE_OPACITY), MAP_RADIUS)
        body = rect.trim(top=self.head_height, bottom=MEDIUM_GAP)
        count = min(len(self._lines), int(body.h + 1) // ROW_HEIGHT)
        rows = [Rect(body.x, body.y + n * ROW_HEIGHT, body.w, ROW_HEIGHT) for n in range(count)]
        x, room = rect.x + self._gutter, rect.w - self._gutter - MEDIUM_GAP
        spare = (room - sum(self._widths[column] for column in shown)) / len(shown)
        for column in shown:
            width = min(self._widths[column] + spare, _WIDEST_STRETCHED)
            self._draw_column(canvas, column, Rect(x, rect.y, width, rect.h), rows)
            x += width
        for line, row in zip(self._lines, rows, strict=False):
            canvas.box(row._replace(h=_RULE), faded(theme.line, _RULE_OPACITY), 0)
            gutter = row._replace(w=self._gutter - TEXT_GAP)
            ink = theme.alert if line in self.left_out else theme.muted
            canvas.label(str(line), gutter, SMALL_NUMBER, ink, RIGHT)
            if line in self.left_out:
                ends = (row.x + TINY_GAP, row.cy), (row.right - MEDIUM_GAP, row.cy)
                canvas.line(*ends, color=faded(theme.alert, _RULE_OPACITY), width=_RULE)

    def _draw_column(self, canvas: Canvas, column: int, rect: Rect, rows: list[Rect]) -> None:
        theme, series = canvas.theme, self.table.columns[column]
        role = self.proposal().role_of(column)
        if role is Role.TARGET:
            canvas.box(rect.inset(0, TINY_GAP), faded(theme.text, _TARGET_TINT), SMALL_RADIUS)
        ink, inner = theme.muted if role is Role.UNUSED else theme.text, rect.inset(TEXT_GAP, 0)
        head = inner.trim(top=TEXT_GAP)
        name, chooser, note, _ = head.rows(
            self._name_height + TINY_GAP, CONTROL, CAPTION_HEIGHT, GROW
        )
        _draw_name(canvas, series.name, name.trim(bottom=TINY_GAP), ink)
        self.show(self._choosers[column], canvas, chooser.inset(-TINY_GAP, 0))
        canvas.label(self._note(column), note, TICK, theme.muted)
        style = SMALL_NUMBER if series.is_numeric else BODY
        for index, row in enumerate(rows):
            text, cell = self._cells[column][index], inner._replace(y=row.y, h=row.h)
            is_lost = self._lines[index] in self.left_out
            is_odd = series.gaps[index] or (series.is_numeric and not is_number(text))
            if is_lost and is_odd and role is not Role.UNUSED:
                mark = cell.inset(-TINY_GAP, TINY_GAP)
                canvas.box(mark, faded(theme.alert, _MARK_OPACITY), SMALL_RADIUS)
            canvas.label(text[:_LONGEST_SHOWN], cell, style, theme.muted if is_lost else ink)


def _draw_name(canvas: Canvas, name: str, rect: Rect, ink: Color) -> None:
    """A name too long for two lines keeps its end, where names tend to differ."""
    lines = wrapped(name[:_LONGEST_SHOWN], STRONG, rect.w)
    if len(lines) > _NAME_LINES:
        lines = (lines[0], end_of(name, STRONG, rect.w))
    step = line_height(STRONG)
    for index, line in enumerate(lines):
        top = rect.bottom - (len(lines) - index) * step
        canvas.label(line, Rect(rect.x, top, rect.w, step), STRONG, ink)
