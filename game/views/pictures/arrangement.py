"""Where everything is in the diagram of a net that reads pictures."""

import math
from functools import lru_cache

import numpy as np

from game.engine.geometry import GROW, Grow, Point, Rect, clamp
from game.engine.theme import LINE_HEIGHT, SMALL_GAP
from game.views import Array
from game.views.wiring import bent

_PICTURE_SHARE, _PICTURE_SIDES, _FUNNEL_SHARE = 0.19, (48, 150), 0.06
_LARGEST_TILE, BAR_ROOM, _TILE_GAP_SHARE = 130, 12, 0.07
_TILES_SHARE, _ROW_SHARE, _LARGEST_DOT, OUTPUT_HEIGHT = 0.72, 0.09, 20, 38
_WIDEST_OUTPUT, _REACH, _BEND = 130, 4, bent(np.linspace(0, 1, 14))


def _tile_cells(rect: Rect, count: int, below: float) -> list[Rect]:
    """The largest squares that fit, each with room `below` it, in full rows where that is close."""

    def pitch(columns: int) -> float:
        return min(rect.w / columns, rect.h / math.ceil(count / columns) - below, _LARGEST_TILE)

    columns = max(range(1, count + 1), key=lambda n: (pitch(n) * (1 if count % n else 1.15), n))
    step, rows = max(4.0, pitch(columns)), math.ceil(count / columns)
    side, left = step * (1 - _TILE_GAP_SHARE), rect.cx - step * columns / 2
    down = min(rect.h / rows, 1.25 * step + below)
    top = rect.y + (rect.h - down * rows) / 2
    return [
        Rect(round(left + n % columns * step), round(top + n // columns * down), *[round(side)] * 2)
        for n in range(count)
    ]


def _row_cells(rect: Rect, count: int, widest: float) -> list[Rect]:
    return rect.centred(count * widest, rect.h).grid(count, 1)


class Arrangement:
    """The picture at the top, the first layer as pictures, later ones as dots, then the answers."""

    def __init__(self, rect: Rect, widths: tuple[int, ...], classes: int, round_ends: bool) -> None:
        side = clamp(rect.h * _PICTURE_SHARE, *_PICTURE_SIDES)
        top, funnel, body = rect.rows(side, rect.h * _FUNNEL_SHARE, GROW)
        self.picture, self.funnel, (_, first, *deeper) = top.square(), funnel, widths
        self.has_templates = not deeper
        if self.has_templates:
            self.cells = [_tile_cells(body, first, BAR_ROOM + LINE_HEIGHT)]
            return
        share = max(_TILES_SHARE / 2, _TILES_SHARE - _ROW_SHARE * (len(deeper) - 1))
        tiles, rest = body.rows(Grow(share), Grow(1 - share, OUTPUT_HEIGHT))
        self.cells = [_tile_cells(tiles, first, BAR_ROOM)]
        rest, foot = rest.rows(GROW, OUTPUT_HEIGHT)
        for index, width in enumerate(deeper[:-1], 1):
            y = rest.y + rest.h * index / len(deeper)
            cells = _row_cells(
                Rect.around(rest.cx, y, rest.w, _LARGEST_DOT), width, 2 * _LARGEST_DOT
            )
            self.cells.append([cell.inset(min(1.5, cell.w / 8), 0).square() for cell in cells])
        outputs = _row_cells(foot, classes, 1.3 * OUTPUT_HEIGHT if round_ends else _WIDEST_OUTPUT)
        outputs = [cell.inset(SMALL_GAP / 2, 0) for cell in outputs]
        self.cells.append([cell.square() for cell in outputs] if round_ends else outputs)

    def wire(self, layer: int, source: int, neuron: int) -> Array:
        above, below = self.cells[layer - 1][source], self.cells[layer][neuron]
        start = np.array([above.cx, above.bottom + (BAR_ROOM / 2 if layer == 1 else 0)])
        return start + ((below.cx, below.y) - start) * _BEND

    def pick(self, at: Point) -> tuple[int, int] | None:
        """A layer, and a neuron of it."""
        for layer, cells in enumerate(self.cells):
            for neuron, cell in enumerate(cells):
                if cell.inset(-1, -_REACH).contains(at):
                    return layer, neuron
        return None


arrangement_for = lru_cache(maxsize=6)(Arrangement)
