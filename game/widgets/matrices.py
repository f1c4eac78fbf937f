"""An equation of matrices. Large ones show a corner, and can be panned."""

from collections.abc import Sequence
from itertools import pairwise, product
from typing import Any, NamedTuple

from numpy.typing import NDArray

from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Point, Rect
from game.engine.motion import Memo
from game.engine.node import ARROWS, Node
from game.engine.theme import BODY, THIN_LINE, TICK, Style, faded
from game.widgets.digits import Rounded

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SIZES = (36, 30, 26, 22, 20, 18, 16)
_CAPTION, _DOTS = 26, 22
_SMALLEST_ON_ONE_LINE, _MOST_WHOLE, _MOST_CORNER_COLUMNS = 22, 17, 9
_OPERATOR_ROOM, _DIGIT_WIDTH, _CELL_PADDING, _CELL_HEIGHT = 0.7, 0.6, 0.42, 1.24  # in type sizes
_BRACKET, _LINE_GAP, _MOST_AIR, _CAPTION_MIDDLE, _NARROWEST_WITH_ORIGIN = 6, 3, 20, 12, 260
_DOTS_BEFORE, _DOTS_AFTER, _DOTS_IN_CELL = 9, 12, 0.6
_LIT_OPACITY, _LIT_RADIUS, _DIVIDER_INSET = 0.16, 5, 3
_DRAG_PER_COLUMN, _DRAG_PER_ROW = 50, 22


class Matrix(NamedTuple):
    """One named matrix of an equation, and how to write it."""

    name: str
    numbers: Rounded
    ink: str = "text"  # a colour of the theme, or "sign"
    row: int | None = None  # highlighted
    column: int | None = None
    divided: bool = False  # a line before the last column

    @property
    def values(self) -> NDArray[Any]:
        """A vector stands as a column."""
        return self.numbers.values.reshape(len(self.numbers.values), -1)

    @property
    def caption(self) -> str:
        if not self.numbers.power:
            return self.name
        return f"{self.name}  ×10{str(self.numbers.power).translate(_SUPERSCRIPTS)}"

    def cells(self, rows: slice = slice(None), columns: slice = slice(None)) -> list[list[str]]:
        seen = self.numbers._replace(values=self.values[rows, columns])
        decimals = max(0, seen.decimals)
        return [
            [f"{v:.{decimals}f}".replace("-", "−") for v in row] for row in seen.mantissas.tolist()
        ]


Term = Matrix | str


class _Placed(NamedTuple):
    """Where a term stands, and how many of its rows and columns show."""

    rect: Rect
    rows: int = 0
    columns: int = 0
    cell: Point = (0, 0)
    body_width: float = 0  # from bracket to bracket


def _measure(term: Term, size: float, most: tuple[int, int]) -> _Placed:
    if isinstance(term, str):
        return _Placed(Rect(0, 0, text_width(term, Style("text", size)) + size * _OPERATOR_ROOM, 0))
    height, width = term.values.shape
    rows, columns = min(height, most[0]), min(width, most[1])
    digits = len(f"{abs(term.numbers.mantissas).max():.{max(0, term.numbers.decimals)}f}") + 1
    cell = (size * (_DIGIT_WIDTH * digits + _CELL_PADDING), size * _CELL_HEIGHT)
    body = columns * cell[0] + (_DOTS if columns < width else 0) + 2 * _BRACKET
    caption = text_width(f"{term.caption}  {height}×{width}", BODY) - _BRACKET
    lines = rows + 1 if rows < height else rows  # the last holds the dots
    rect = Rect(0, 0, max(body, caption), _CAPTION + lines * cell[1])
    return _Placed(rect, rows, columns, cell, body)


def _flow(
    terms: Sequence[Term], size: float, most: tuple[int, int], room: Rect
) -> list[_Placed] | None:
    """Sets terms along lines that may break before an operator, or returns None if too large."""
    placed = [_measure(term, size, most) for term in terms]
    lines: list[list[int]] = [[]]
    for index, term in enumerate(terms):
        needed = sum(placed[i].rect.w for i in (*lines[-1], index, index + 1) if i < len(terms))
        if isinstance(term, str) and lines[-1] and needed > room.w:
            lines.append([])
        lines[-1].append(index)
    widths = [sum(placed[i].rect.w for i in line) for line in lines]
    heights = [max(placed[i].rect.h for i in line) + _LINE_GAP for line in lines]
    if max(widths) > room.w or sum(heights) > room.h:
        return None
    air = min(_MOST_AIR, (room.h - sum(heights)) / len(lines))
    heights = [height + air for height in heights]
    y = room.cy - sum(heights) / 2
    for line, width, height in zip(lines, widths, heights, strict=True):
        x = room.cx + max(widths) / 2 - width
        for index in line:
            rect = placed[index].rect
            top = y + (height - max(rect.h, _CAPTION)) / 2
            placed[index] = placed[index]._replace(rect=rect.moved(x, top))
            x += rect.w
        y += height
    return placed


def _lay_out(terms: Sequence[Term], room: Rect) -> tuple[float, list[_Placed]]:
    """Picks the largest type that fits whole, or else the smallest with the largest corner."""
    flows = [(size, _flow(terms, size, (_MOST_WHOLE, _MOST_WHOLE), room)) for size in _SIZES]
    whole = [(size, placed) for size, placed in flows if placed]
    for size, placed in whole:
        on_one_line = all(a.rect.x < b.rect.x for a, b in pairwise(placed))
        if on_one_line and size >= _SMALLEST_ON_ONE_LINE:
            return size, placed
    if whole:
        return whole[0]
    corners = product(range(1, _MOST_WHOLE), range(1, _MOST_CORNER_COLUMNS + 1))
    for most in sorted(corners, key=lambda shape: (min(shape), shape[0] * shape[1]))[::-1]:
        if corner := _flow(terms, _SIZES[-1], most, room):
            return _SIZES[-1], corner
    return _SIZES[-1], []


class Equation(Node):
    """Draws matrices and operators as large as they fit, and pans those that are cut off."""

    keeps_swipes = True

    def __init__(self, node_id: str) -> None:
        self.id = node_id
        self.terms: Sequence[Term] = ()
        self.subject: object = None  # stands for the numbers, whatever is highlighted
        self._layout: Memo[tuple[float, list[_Placed]]] = Memo()
        self._cells: dict[int, Memo[list[list[str]]]] = {}  # those in view, of each term
        self._pan, self._spare = [0.0, 0.0], [0, 0]
        self._last: Point = (0, 0)

    def tooltip(self) -> str:
        return "Drag, or use the arrows, to see the rest." if self.focusable else ""

    def _arrange(self) -> tuple[float, list[_Placed]]:
        """Lays the terms out, and pans to the highlighted entry."""
        size, placed = _lay_out(self.terms, self.rect)
        self._pan = [0.0, 0.0]
        for term, place in zip(self.terms, placed, strict=False):
            if isinstance(term, Matrix):
                needed = (term.column or 0) + 1 - place.columns, (term.row or 0) + 1 - place.rows
                self._pan = [max(pair) for pair in zip(self._pan, needed, strict=True)]
        return size, placed

    def draw(self, canvas: Canvas) -> None:
        terms = self.terms
        size, placed = self._layout.get((self.subject, self.rect), self._arrange)
        self._spare = [0, 0]
        for index, (term, place) in enumerate(zip(terms, placed, strict=False)):
            if isinstance(term, str):
                y = place.rect.y + _CAPTION
                canvas.text(term, place.rect.cx, y, Style("text", size), canvas.theme.muted, CENTRE)
            else:
                self._draw_matrix(canvas, term, index, place, Style("mono", size))
        self.focusable = any(self._spare)
        self.cursor = "move" if self.focusable else "arrow"

    def _draw_matrix(
        self, canvas: Canvas, matrix: Matrix, index: int, place: _Placed, style: Style
    ) -> None:
        theme, (height, width), (cell_w, cell_h) = canvas.theme, matrix.values.shape, place.cell
        spare_columns, spare_rows = spare = width - place.columns, height - place.rows
        self._spare = [max(pair) for pair in zip(self._spare, spare, strict=True)]
        left, top = (min(round(pan), most) for pan, most in zip(self._pan, spare, strict=True))
        seen = slice(top, top + place.rows), slice(left, left + place.columns)
        memo = self._cells.setdefault(index, Memo())
        texts = memo.get((self.subject, seen), lambda: matrix.cells(*seen))
        body = place.rect.trim(top=_CAPTION).centred(place.body_width, place.rect.h)
        shape = f"  {height}×{width}"
        if (top or left) and body.w > _NARROWEST_WITH_ORIGIN:
            shape += f", from {top + 1},{left + 1}"
        x = body.cx - (text_width(matrix.caption, BODY) + text_width(shape, TICK)) / 2
        x += canvas.text(matrix.caption, x, place.rect.y + _CAPTION_MIDDLE, BODY)
        canvas.text(shape, x, place.rect.y + _CAPTION_MIDDLE, TICK, theme.muted)
        for x, inward in ((body.x + 1, _BRACKET), (body.right - 1, -_BRACKET)):
            path = (x + inward, body.y), (x, body.y), (x, body.bottom), (x + inward, body.bottom)
            canvas.line(*path, color=theme.muted, width=THIN_LINE)
        # Dots stand for what is cut off. They move to the front once the end is in view.
        dots_left = left > 0 and left == spare_columns
        dots_above = top > 0 and top == spare_rows
        grid = Rect(body.x + _BRACKET, body.y, place.columns * cell_w, place.rows * cell_h)
        lit = grid = grid.moved(_DOTS if dots_left else 0, cell_h if dots_above else 0)
        if matrix.row is not None:
            lit = lit._replace(y=grid.y + (matrix.row - top) * cell_h, h=cell_h)
        if matrix.column is not None:
            lit = lit._replace(x=grid.x + (matrix.column - left) * cell_w, w=cell_w)
        if (matrix.row, matrix.column) != (None, None) and grid.contains((lit.cx, lit.cy)):
            canvas.box(lit.inset(1, 0), faded(theme.gold, _LIT_OPACITY), _LIT_RADIUS)
        if matrix.divided and left == spare_columns:
            x, span = grid.right - cell_w, grid.inset(_DIVIDER_INSET)
            canvas.line((x, span.y), (x, span.bottom), color=theme.line, width=THIN_LINE)
        margin = style.size * _CELL_PADDING / 2
        for r in range(place.rows):
            y = grid.y + (r + 0.5) * cell_h
            for c in range(place.columns):
                value, x = matrix.values[top + r, left + c], grid.x + (c + 1) * cell_w - margin
                value = value if texts[r][c].strip("−0.") else 0  # a printed zero has no sign
                signed = matrix.ink == "sign" or not value
                ink = theme.sign_color(value) if signed else getattr(theme, matrix.ink)
                canvas.text(texts[r][c], x, y, style, ink, RIGHT)
            if spare_columns:
                x = grid.x - _DOTS_BEFORE if dots_left else grid.right + _DOTS_AFTER
                canvas.text("⋯", x, y, TICK, theme.muted, CENTRE)
        if spare_rows:
            y = grid.y - cell_h / 2 if dots_above else grid.bottom + cell_h / 2
            for c in range(place.columns):
                x = grid.x + (c + _DOTS_IN_CELL) * cell_w
                canvas.text("⋮", x, y, TICK, theme.muted, CENTRE)

    def _move(self, dx: float, dy: float) -> None:
        moves = zip(self._pan, (dx, dy), self._spare, strict=True)
        self._pan = [max(0, min(min(pan, most) + step, most)) for pan, step, most in moves]

    def press(self, at: Point) -> bool:
        self._last = at
        return self.focusable

    def drag(self, at: Point) -> None:
        dx, dy = self._last[0] - at[0], self._last[1] - at[1]
        self._move(dx / _DRAG_PER_COLUMN, dy / _DRAG_PER_ROW)
        self._last = at

    def wheel(self, steps: float) -> bool:
        self._move(0, -steps)
        return self.focusable

    def key(self, chord: str) -> bool:
        if chord in ARROWS:
            self._move(*ARROWS[chord])
        return chord in ARROWS
