"""An equation of matrices. Large ones show a corner, and can be panned."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from numpy.typing import NDArray

from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Point, Rect
from game.engine.motion import Memo
from game.engine.node import ARROWS, Node
from game.engine.theme import BODY, TICK, Color, Style, faded

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SIZES = (52, 44, 36, 30, 26, 22, 20, 18)
_CAPTION, _DOTS = 26, 22


class Matrix(NamedTuple):
    name: str
    values: NDArray[Any]
    decimals: int
    power: int  # the entries are written in units of this power of ten
    ink: str  # a colour of the theme, or "sign"
    row: int | None = None  # highlighted
    column: int | None = None
    divided: bool = False  # a line before the last column

    @property
    def caption(self) -> str:
        if not self.power:
            return self.name
        return f"{self.name}  ×10{str(self.power).translate(_SUPERSCRIPTS)}"

    def cells(self) -> list[list[str]]:
        scaled = (self.values / 10.0**self.power).round(self.decimals) + 0.0
        return [
            [f"{v:.{self.decimals}f}".replace("-", "−") for v in row] for row in scaled.tolist()
        ]


Term = Matrix | str


class _Placed(NamedTuple):
    rect: Rect
    rows: int = 0
    columns: int = 0
    cell: Point = (0, 0)


def _measure(term: Term, size: float, most: tuple[int, int]) -> _Placed:
    if isinstance(term, str):
        return _Placed(Rect(0, 0, text_width(term, Style("text", size)) + size * 0.7, 0))
    height, width = term.values.shape
    rows, columns = min(height, most[0]), min(width, most[1])
    digits = len(f"{abs(term.values).max() / 10.0**term.power:.{term.decimals}f}") + 1
    cell = (size * (0.6 * digits + 0.42), size * 1.24)
    body = columns * cell[0] + (_DOTS if columns < width else 0) + 12
    caption = text_width(f"{term.caption}  {height}×{width}", BODY) - 6
    return _Placed(
        Rect(0, 0, max(body, caption), _CAPTION + (rows + (rows < height)) * cell[1]),
        rows,
        columns,
        cell,
    )


def _flow(
    terms: Sequence[Term], size: float, most: tuple[int, int], room: Rect
) -> list[_Placed] | None:
    """Terms run along a line, which may break before an operator. None if they do not fit."""
    placed = [_measure(term, size, most) for term in terms]
    lines: list[list[int]] = [[]]
    for index, term in enumerate(terms):
        needed = sum(placed[i].rect.w for i in (*lines[-1], index, index + 1) if i < len(terms))
        if isinstance(term, str) and lines[-1] and needed > room.w:
            lines.append([])
        lines[-1].append(index)
    widths = [sum(placed[i].rect.w for i in line) for line in lines]
    heights = [max(placed[i].rect.h for i in line) + 3 for line in lines]
    if max(widths) > room.w or sum(heights) > room.h:
        return None
    air = min(20, (room.h - sum(heights)) / len(lines))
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
    """As large as fits whole. Failing that, the smallest type and the largest corner."""
    whole = [(size, placed) for size in _SIZES if (placed := _flow(terms, size, (17, 17), room))]
    for size, placed in whole:
        if size >= 22 and all(a.rect.x < b.rect.x for a, b in pairwise(placed)):
            return size, placed  # on one line
    if whole:
        return whole[0]
    corners = sorted(
        ((r, c) for r in range(1, 17) for c in range(1, 10)),
        key=lambda rc: (min(rc), rc[0] * rc[1]),
    )
    for most in reversed(corners):
        if placed := _flow(terms, _SIZES[-1], most, room):
            return _SIZES[-1], placed
    return _SIZES[-1], []


class Equation(Node):
    keeps_swipes = True

    def __init__(self, node_id: str) -> None:
        self.id = node_id
        self.terms: Sequence[Term] = ()
        self.subject: object = None  # stands for the numbers, whatever is highlighted
        self._layout: Memo[tuple[float, list[_Placed]]] = Memo()
        self._cells: Memo[list[list[list[str]]]] = Memo()
        self._pan, self._spare = [0.0, 0.0], [0, 0]
        self._last: Point = (0, 0)

    def tooltip(self) -> str:
        return "Drag, or use the arrows, to see the rest." if self.focusable else ""

    def draw(self, canvas: Canvas) -> None:
        terms = self.terms
        size, placed = self._layout.get(
            (self.subject, self.rect), lambda: _lay_out(terms, self.rect)
        )
        cells = self._cells.get(
            self.subject, lambda: [[] if isinstance(t, str) else t.cells() for t in terms]
        )
        self._spare = [0, 0]
        for term, place, texts in zip(terms, placed, cells, strict=False):
            if isinstance(term, str):
                y = place.rect.y + _CAPTION
                canvas.text(term, place.rect.cx, y, Style("text", size), canvas.theme.muted, CENTRE)
            else:
                self._draw_matrix(canvas, term, texts, place, Style("mono", size))
        self.focusable = any(self._spare)
        self.cursor = "move" if self.focusable else "arrow"

    def _draw_matrix(
        self, canvas: Canvas, matrix: Matrix, texts: list[list[str]], place: _Placed, style: Style
    ) -> None:
        theme, (height, width), (cell_w, cell_h) = canvas.theme, matrix.values.shape, place.cell
        spare = (width - place.columns, height - place.rows)
        self._spare = [max(pair) for pair in zip(self._spare, spare, strict=True)]
        left, top = (min(round(pan), most) for pan, most in zip(self._pan, spare, strict=True))
        body = place.rect.trim(top=_CAPTION)
        body = body.centred(place.columns * cell_w + (_DOTS if spare[0] else 0) + 12, body.h)
        shape = f"  {height}×{width}" + (
            f", from {top + 1},{left + 1}" if (top or left) and body.w > 260 else ""
        )
        x = body.cx - (text_width(matrix.caption, BODY) + text_width(shape, TICK)) / 2
        x += canvas.text(matrix.caption, x, place.rect.y + 12, BODY)
        canvas.text(shape, x, place.rect.y + 12, TICK, theme.muted)
        for edge, inward in ((body.x + 1, 6), (body.right - 1, -6)):
            corners = (
                (edge + inward, body.y),
                (edge, body.y),
                (edge, body.bottom),
                (edge + inward, body.bottom),
            )
            canvas.line(*corners, color=theme.muted, width=1.5)
        # Dots stand for what is cut off. They move to the front once the end is in view.
        dots_first = (bool(spare[0]) and left == spare[0], bool(spare[1]) and top == spare[1])
        grid = Rect(
            body.x + 4 + _DOTS * dots_first[0],
            body.y + cell_h * dots_first[1],
            place.columns * cell_w,
            place.rows * cell_h,
        )
        lit = grid
        if matrix.row is not None:
            lit = lit._replace(y=grid.y + (matrix.row - top) * cell_h, h=cell_h)
        if matrix.column is not None:
            lit = lit._replace(x=grid.x + (matrix.column - left) * cell_w, w=cell_w)
        if (matrix.row, matrix.column) != (None, None) and grid.contains((lit.cx, lit.cy)):
            canvas.box(lit.inset(-2, 0), faded(theme.gold, 0.16), 5)
        if matrix.divided and left == spare[0]:
            x = grid.right - cell_w + 2
            canvas.line((x, grid.y + 3), (x, grid.bottom - 3), color=theme.line, width=1.5)
        for r in range(place.rows):
            y = grid.y + (r + 0.5) * cell_h
            for c in range(place.columns):
                value = matrix.values[top + r, left + c]
                ink: Color = (
                    theme.sign_color(value)
                    if matrix.ink == "sign" or not value
                    else getattr(theme, matrix.ink)
                )
                canvas.text(
                    texts[top + r][left + c], grid.x + (c + 1) * cell_w - 2, y, style, ink, RIGHT
                )
            if spare[0]:
                canvas.text(
                    "⋯",
                    grid.x - 9 if dots_first[0] else grid.right + 12,
                    y,
                    TICK,
                    theme.muted,
                    CENTRE,
                )
        for c in range(place.columns if spare[1] else 0):
            y = grid.y - cell_h / 2 if dots_first[1] else grid.bottom + cell_h / 2
            canvas.text("⋮", grid.x + (c + 0.6) * cell_w, y, TICK, theme.muted, CENTRE)

    def _move(self, dx: float, dy: float) -> None:
        moves = zip(self._pan, (dx, dy), self._spare, strict=True)
        self._pan = [max(0, min(min(pan, most) + step, most)) for pan, step, most in moves]

    def press(self, at: Point) -> bool:
        self._last = at
        return self.focusable

    def drag(self, at: Point) -> None:
        self._move((self._last[0] - at[0]) / 50, (self._last[1] - at[1]) / 22)
        self._last = at

    def wheel(self, steps: float) -> bool:
        self._move(0, -steps)
        return self.focusable

    def key(self, chord: str) -> bool:
        if chord in ARROWS:
            self._move(*ARROWS[chord])
        return chord in ARROWS
