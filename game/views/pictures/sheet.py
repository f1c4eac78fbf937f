"""Many small pictures in one draw: of ink, or of weights."""

from collections.abc import Callable, Sequence

import moderngl
import numpy as np

from game.engine.canvas import Canvas
from game.engine.geometry import Rect
from game.engine.gpu import Sheet
from game.engine.motion import Memo
from game.engine.theme import Color
from game.net.batches import ink_of
from game.net.jitter import SIDE
from game.views import Array
from game.views.tiles import draw_tiles, packed_tiles

PIXELS = SIDE**2
_FULL_COLOUR_RANK = 0.997  # the few weights beyond it would leave all the others faint


def against_the_strongest(pictures: Array) -> Array:
    """From about −1 to 1, on one scale, so that a weak picture looks weak."""
    sizes = np.abs(pictures).ravel()
    rank = int(_FULL_COLOUR_RANK * (len(sizes) - 1))
    return pictures / max(float(np.partition(sizes, rank)[rank] or sizes.max()), 1e-30)


class PictureSheet:
    """It holds one set of pictures, and so serves one call in a frame."""

    def __init__(self, sharp: bool = False) -> None:
        """If `sharp`, each pixel is a square."""
        self._sheet, self._sharp = Sheet(1, "f4"), sharp
        self._packed: Memo[bytes] = Memo()

    def draw(
        self, canvas: Canvas, key: object, pictures: Callable[[], Array], cells: Sequence[Rect],
        high: Color | Sequence[Color], paper: Color | None = None,
    ) -> None:  # fmt: skip
        """`pictures` gives [picture, pixel], from −1 to 1, and `key` stands for them."""
        if not cells:
            return
        if self._sheet.holds != (key, len(cells)):
            values = np.reshape(pictures(), (-1, SIDE, SIDE))[:, ::-1].reshape(-1, SIDE)
            texture = self._sheet.upload(canvas.gpu, values, (key, len(cells)))
            texture.filter = (moderngl.NEAREST if self._sharp else moderngl.LINEAR,) * 2

        def pack() -> bytes:
            centres = np.array([(cell.cx, cell.cy) for cell in cells])
            return packed_tiles(centres, min(cells[0][2:]), high)

        tiles = self._packed.get((cells, high), pack)
        draw_tiles(canvas, self._sheet, tiles, paper or canvas.theme.ground)

    def draw_ink(
        self, canvas: Canvas, key: object, pixels: Array, cells: Sequence[Rect],
        paper: Color | None = None,
    ) -> None:  # fmt: skip
        """`pixels` are bytes. Cells beyond them stay empty."""
        cells = cells[: len(pixels)]
        self.draw(canvas, key, lambda: ink_of(pixels), cells, canvas.theme.text, paper)
