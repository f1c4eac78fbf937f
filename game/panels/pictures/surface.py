"""The square to draw on."""

import moderngl
import numpy as np

from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import Point, Rect, clamp
from game.engine.gpu import Sheet
from game.engine.node import Node
from game.engine.theme import MAP_RADIUS, PROSE, Theme, mixed
from game.experiment.explaining import evidence_for
from game.experiment.pad import Place
from game.net.batches import ink_of
from game.net.jitter import SIDE
from game.panels.context import Context
from game.views import Array

_PEN_SHARE, _NEUTRAL_INK, _HINT_INSET = 0.062, 0.3, 24


def _smoothed(stroke: list[Place]) -> Array:
    """Each corner is cut, as in Chaikin's method, so that a quick stroke shows no kinks."""
    points = np.array(stroke)
    if len(points) < 3:
        return points[[0, -1]]
    cuts = np.stack([3 * points[:-1] + points[1:], points[:-1] + 3 * points[1:]], axis=1) / 4
    return np.vstack([points[:1], cuts.reshape(-1, 2)[1:-1], points[-1:]])


def _coloured(theme: Theme, ink: Array, evidence: Array | None) -> Array:
    """[y, x, RGBA] as bytes, from the bottom up."""
    paper, pen = np.array(theme.ground), np.array(theme.text)
    if evidence is None:
        colors = paper + (pen - paper) * ink[:, None]
    else:
        neutral = (
            paper + (np.array(mixed(theme.ground, theme.text, _NEUTRAL_INK)) - paper) * ink[:, None]
        )
        full = np.where(evidence[:, None] > 0, theme.blue, theme.orange)
        depth = np.sqrt(np.abs(evidence) / (np.abs(evidence).max() or 1))[:, None]
        colors = neutral + (full - neutral) * depth
    return (colors.reshape(SIDE, SIDE, 4)[::-1] * 255).round()


class Surface(Node):
    id, cursor = "pad", "cross"
    focusable = keeps_swipes = True

    def __init__(self, context: Context, explains: bool = True) -> None:
        """Where several nets are shown, it `explains` none."""
        self._explains = explains
        self._context, self._pad, self._sheet = context, context.selection.pad, Sheet()

    @property
    def _explained(self) -> int | None:
        return self._pad.explained if self._explains else None

    def draw(self, canvas: Canvas) -> None:
        pad, rect, theme = self._pad, self.rect, canvas.theme
        canvas.card(rect, theme.ground, MAP_RADIUS)
        if pad.prepared is None:
            inner = rect.inset(_HINT_INSET)
            canvas.paragraph("Draw here", inner, PROSE, theme.muted, CENTRE, middle=True)
            return
        with canvas.clipped(rect.inset(2)):
            if pad.strokes and self._explained is None and not pad.fooling:
                for stroke in pad.strokes:
                    points = (_smoothed(stroke) * rect.w + (rect.x, rect.y)).tolist()
                    canvas.line(*map(tuple, points), color=theme.text, width=rect.w * _PEN_SHARE)
            else:
                left, top, side = (rect.w * share for share in pad.prepared.frame)
                canvas.image(self._texture(canvas), Rect(rect.x + left, rect.y + top, side, side))

    def _texture(self, canvas: Canvas) -> moderngl.Texture:
        pad, run, explained = self._pad, self._context.run, self._explained
        key = (pad.version, canvas.theme, explained, None if explained is None else run.version)
        if self._sheet.holds != key and pad.pixels is not None:
            evidence = None
            if pad.stages is not None and explained is not None:
                evidence = evidence_for(run.net, pad.stages, explained)
            self._sheet.upload(
                canvas.gpu, _coloured(canvas.theme, ink_of(pad.pixels), evidence), key
            )
            is_plain = explained is None and not pad.fooling
            self._sheet.texture.filter = (moderngl.LINEAR if is_plain else moderngl.NEAREST,) * 2
        return self._sheet.texture

    def _place(self, at: Point) -> Place:
        x, y, side, _ = self.rect
        return clamp((at[0] - x) / side, 0, 1), clamp((at[1] - y) / side, 0, 1)

    def tooltip(self) -> str:
        return "← and → step through pictures. Delete clears." if self.router.by_keyboard else ""

    def press(self, at: Point) -> bool:
        self._pad.begin_stroke(self._place(at))
        return True

    def drag(self, at: Point) -> None:
        self._pad.extend_stroke(self._place(at))

    def key(self, chord: str) -> bool:
        if chord in ("left", "right"):
            self._pad.step(1 if chord == "right" else -1)
        return chord in ("left", "right")
