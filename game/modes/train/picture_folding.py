"""The classes drawing apart, layer by layer. Each dot is a picture."""

import numpy as np

from game.data.dataset import Dataset
from game.engine import meshes
from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import Point, Rect
from game.engine.motion import Memo
from game.engine.node import Node
from game.engine.theme import CAPTION_HEIGHT, MAP_RADIUS, MEDIUM_GAP, SMALL_GAP, TICK
from game.experiment.explaining import Ring, ring_places, sample_rows
from game.experiment.stages import Stages, last_stage
from game.net.activations import ACTIVATIONS
from game.net.network import Network
from game.panels.context import Context
from game.panels.panel import Panel
from game.views import Array
from game.views.markers import draw_gold_ring
from game.views.palette import palette_for
from game.views.pictures.sheet import PictureSheet

_MOST_DOTS, _DOTS_PER_WIDTH, _SMALLEST_BOX, _NAMED_FROM_WIDTH = 1500, 2.6, 90, 260
_REACH, _SCATTER, _SCATTER_STEPS = 1.3, 0.13, (0.7548776662, 0.5698402910)
_SMALLEST_DOT, _LARGEST_DOT, _WIDTH_PER_RADIUS, _FEW_DOTS = 1.7, 4.5, 110, 60
_POINTER_REACH, _PICTURE_SIDE, _PAD_RING, _NAME_REACH = 14, 84, 7, 0.94


class _Sample:
    def __init__(self, data: Dataset, most: int) -> None:
        self.rows, self._classes = sample_rows(data, most), len(data.task.classes)
        self._stages, self._y = Stages(data.values[self.rows], data.task), data.y[self.rows]
        # Or all the sure ones would be one dot. Two classes span only a line, and need more.
        turn, out = (data.ids[self.rows] * step % 1 for step in _SCATTER_STEPS)
        around = np.column_stack([np.cos(2 * np.pi * turn), np.sin(2 * np.pi * turn)])
        reach = (_SCATTER, 4 * _SCATTER if data.task.is_binary else _SCATTER)
        self._scatter = np.sqrt(out)[:, None] * around * reach
        self._of_pixels = self._view(0)

    def _view(self, stage: int) -> tuple[Ring, Array]:
        values = self._stages[stage] if stage else self._stages.trace.inputs.X
        ring = Ring(values, self._y, self._classes)
        return ring, ring.places_of(values) + self._scatter

    def views(self, net: Network, stages: list[int]) -> list[tuple[Ring, Array]]:
        self._stages.send(net)
        return [self._view(stage) if stage else self._of_pixels for stage in stages]


def _on_screen(places: list[Array], boxes: list[Rect]) -> Array:
    """[stage, picture, xy]"""
    centres = np.array([(box.cx, box.cy) for box in boxes])[:, None]
    return centres + np.array(places) * (1, -1) * boxes[0].w / 2 / _REACH


class _Spaces(Node):
    id, cursor = "filmstrip.dots", "hand"

    def __init__(self, context: Context) -> None:
        self._context, self._picture = context, PictureSheet()
        self._sample: Memo[_Sample] = Memo()
        self._views: Memo[list[tuple[Ring, Array]]] = Memo()
        self._markers: Memo[bytes] = Memo()
        self._dots: tuple[Array, Array] = (np.zeros(0, int), np.zeros((0, 0, 2)))

    def _stages_shown(self) -> list[int]:
        """Of a deep net, as many as fit, spread from the first to the last."""
        stages = list(range(0, last_stage(self._context.run.net.widths) + 1, 2))
        most = max(2, int(self.rect.w // _SMALLEST_BOX))
        return sorted({stages[round(n)] for n in np.linspace(0, len(stages) - 1, most)})

    def draw(self, canvas: Canvas) -> None:
        run, theme, shown = self._context.run, canvas.theme, self._stages_shown()
        cells = self.rect.grid(len(shown), 1, SMALL_GAP)
        boxes = [cell.trim(bottom=CAPTION_HEIGHT).square() for cell in cells]
        most = int(min(_MOST_DOTS, _DOTS_PER_WIDTH * boxes[0].w))
        sample = self._sample.get((run.data, most), lambda: _Sample(run.data, most))
        key = (run.version, sample, self.rect)
        views = self._views.get(key, lambda: sample.views(run.net, shown))
        self._dots = sample.rows, _on_screen([places for _, places in views], boxes)
        for box, stage in zip(boxes, shown, strict=True):
            canvas.card(box, theme.ground, MAP_RADIUS)
            below = Rect(box.x, box.bottom + 1, box.w, CAPTION_HEIGHT)
            canvas.label(self._name(stage), below, TICK, theme.muted, CENTRE)
        canvas.add(
            "marker", self._markers.get((key, theme), lambda: self._packed(canvas, boxes[0]))
        )
        if boxes[-1].w > _NAMED_FROM_WIDTH:
            self._name_classes(canvas, boxes[-1])
        if (pad := self._context.selection.pad.stages) is not None:
            pairs = zip(views, shown, strict=True)
            places = [ring.places_of(pad[stage]) for (ring, _), stage in pairs]
            for x, y in _on_screen(places, boxes)[:, 0].tolist():
                draw_gold_ring(canvas, x, y, _PAD_RING)
        self._draw_pointed(canvas)

    def _name(self, stage: int) -> str:
        settings = self._context.settings
        if not 0 < stage <= 2 * len(settings.hidden):
            return "chances" if stage else "pixels"
        return f"layer {stage // 2}" if settings.hidden[1:] else ACTIVATIONS[settings.activation]

    def _packed(self, canvas: Canvas, box: Rect) -> bytes:
        (rows, places), data = self._dots, self._context.run.data
        palette, y = palette_for(canvas.theme, data.schema), np.tile(data.y[rows], len(places))
        radius = np.clip(box.w / _WIDTH_PER_RADIUS, _SMALLEST_DOT, _LARGEST_DOT)
        radius *= 2 if len(rows) < _FEW_DOTS else 1
        return meshes.markers(
            places, radius, np.array(palette.shapes)[y], np.array(palette.dots)[y]
        )

    def _name_classes(self, canvas: Canvas, box: Rect) -> None:
        schema = self._context.run.data.schema
        inks, classes = palette_for(canvas.theme, schema).inks, schema.task.classes
        places = ring_places(len(classes)) * (1, -1) * _NAME_REACH * box.w / 2 + (box.cx, box.cy)
        for name, ink, (x, y) in zip(classes, inks, places.tolist(), strict=True):
            if len(name) <= 2:
                canvas.text(name, x, y, TICK, ink, CENTRE)

    def _nearest(self, at: Point | None) -> tuple[int, Array] | None:
        rows, places = self._dots
        if at is None or not places.size:
            return None
        gaps = np.hypot(*(places.reshape(-1, 2) - at).T)
        nearest = int(gaps.argmin())
        if gaps[nearest] > _POINTER_REACH:
            return None
        return int(rows[nearest % len(rows)]), places.reshape(-1, 2)[nearest]

    def _draw_pointed(self, canvas: Canvas) -> None:
        if not (found := self._nearest(self.router.pointer if self.hovered else None)):
            return
        (row, (x, y)), data = found, self._context.run.data
        box = Rect.around(x, y - _PICTURE_SIDE / 2 - _POINTER_REACH, _PICTURE_SIDE)
        box = box.kept_inside(canvas.bounds.inset(MEDIUM_GAP))
        canvas.layer()
        ink = palette_for(canvas.theme, data.schema).inks[data.y[row]]
        canvas.box(box.inset(-3), ink, MAP_RADIUS + 3)
        self._picture.draw_ink(canvas, (data, row), data.values[[row]], [box])

    def press(self, at: Point) -> bool:
        found = self._nearest(at)
        if found and found[0] < len(self._context.run.data):
            self._context.selection.pad.show_row(found[0])
        return found is not None


class PictureFolding(Panel):
    title = "Folding space"

    def __init__(self, context: Context) -> None:
        super().__init__(context, "filmstrip")
        self._spaces = _Spaces(context)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        if len(self.context.run.data):
            self.show(self._spaces, canvas, rect.trim(bottom=-MEDIUM_GAP))
        else:
            self.draw_notice(canvas, rect, "Each picture will be a dot here.")
