"""The diagram of a net that reads pictures. Each first-layer neuron is a picture of its weights."""

from collections.abc import Callable

import numpy as np

from game.engine import meshes
from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import abridged_apart, fits, line_height, text_height
from game.engine.geometry import GROW, Point, Rect, clamp
from game.engine.motion import Memo
from game.engine.node import ARROWS, Node
from game.engine.theme import (
    BAR_RADIUS,
    BOLD_LINE,
    GAP,
    LINE_HEIGHT,
    SMALL_GAP,
    STRONG,
    THIN_LINE,
    TICK,
    Color,
    faded,
    mixed,
)
from game.experiment.stages import Part
from game.views import Array
from game.views.names import part_title
from game.views.palette import palette_for
from game.views.pictures.arrangement import BAR_ROOM, Arrangement, arrangement_for
from game.views.pictures.flow import VOTES, Flow, Wire, strongest_wires
from game.views.pictures.sheet import PIXELS, PictureSheet, against_the_strongest
from game.views.shutter import Shutter
from game.views.snapshot import Snapshot

_BAR_HEIGHT, _BAR_DROP, _THICKEST_WIRE, _THINNEST_WIRE, _WIRE_OPACITY = 5, 3, 5, 1, 0.85
_OFF_OPACITY, _CROSS_INSET, _OUTLINE_GAP, _CORNER_SHARE, _FLASH_STRIDE = 0.8, 0.3, 2.5, 0.16, 211
_KEY = ("ink on blue: for", "on orange: against", "blank: unused")
_TINT, _LONGEST_ROUND_NAME = 0.45, 2


class PictureDiagram(Node):
    id, focusable = "network.diagram", True
    arrangement: Arrangement

    def __init__(
        self,
        snapshot: Callable[[], Snapshot],
        flow: Callable[[], Flow],
        on_select: Callable[[Part | None], object],
    ) -> None:
        self._snapshot, self._flow, self._on_select = snapshot, flow, on_select
        self._picture, self._tiles = PictureSheet(sharp=True), PictureSheet()
        self._shutter, self._steady = Shutter(), (object(), np.zeros((0, PIXELS)))
        self._wires: Memo[bytes] = Memo()

    def draw(self, canvas: Canvas) -> None:
        shown, flow, theme = self._snapshot(), self._flow(), canvas.theme
        chosen, classes = self._chosen(shown), shown.data.task.classes
        if chosen and chosen[0] < len(shown.settings.hidden) and flow.kind == "values":
            flow = flow._replace(wires=_wires_out_of(shown, *chosen), caption="Its weights onwards")
        # Room for the longest caption, so that nothing moves when it changes.
        body, foot = self.rect.rows(GROW, text_height(VOTES, TICK, self.rect.w), gap=SMALL_GAP)
        is_round = max(map(len, classes)) <= _LONGEST_ROUND_NAME
        self.arrangement = arrangement_for(body, shown.net.widths, len(classes), is_round)
        self.cursor = "hand" if self._pointed() else "arrow"
        self._draw_input(canvas, flow)
        key = (tuple(flow.wires), flow.kind, self.arrangement, theme)
        canvas.add("stroke", self._wires.get(key, lambda: self._wire_strokes(canvas, flow)))
        self._draw_tiles(canvas, shown, flow)
        self._draw_levels(canvas, shown, flow)
        self._draw_outputs(canvas, shown, flow)
        for place, color in ((self._pointed(), theme.text), (chosen, theme.gold)):
            if place:
                cell = self.arrangement.cells[place[0]][place[1]]
                radius = cell.w * _CORNER_SHARE if place[0] == 0 else cell.h
                canvas.outline(cell.inset(-_OUTLINE_GAP), color, radius, BOLD_LINE)
        canvas.paragraph(flow.caption, foot, TICK, theme.muted, CENTRE, middle=True)

    def _chosen(self, shown: Snapshot) -> tuple[int, int] | None:
        part = shown.selected
        if part is None or part.kind != "neuron" or part.stage == 0:
            return None
        has_cell = shown.settings.hidden or part.neuron < shown.net.widths[1]
        return (part.layer, part.neuron) if has_cell else None

    def _pointed(self) -> tuple[int, int] | None:
        at = self.router.pointer
        return self.arrangement.pick(at) if at and self.hovered else None

    def _draw_input(self, canvas: Canvas, flow: Flow) -> None:
        theme, box, funnel = canvas.theme, self.arrangement.picture, self.arrangement.funnel
        picture = np.zeros(PIXELS, np.float32) if flow.picture is None else flow.picture
        self._picture.draw(canvas, picture.tobytes(), lambda: picture, [box], theme.text)
        words = Rect(self.rect.x, box.cy - LINE_HEIGHT, box.x - GAP - self.rect.x, 2 * LINE_HEIGHT)
        for text, line in zip(("28 × 28", "784 inputs"), words.grid(1, 2), strict=True):
            if fits(text, TICK, line.w):
                canvas.label(text, line, TICK, theme.muted, RIGHT)
        key = Rect(box.right + GAP, box.y, self.rect.right - box.right - GAP, box.h)
        colors = (theme.blue, theme.orange, theme.muted)
        if flow.tiles is None and fits(max(_KEY, key=len), TICK, key.w):
            lines = key.centred(key.w, len(_KEY) * line_height(TICK)).grid(1, len(_KEY))
            for text, line, color in zip(_KEY, lines, colors, strict=True):
                canvas.label(text, line, TICK, color)
        tiles = self.arrangement.cells[0]
        ends = (tiles[0].x, max(cell.right for cell in tiles))
        for start, end in zip((box.x, box.right), ends, strict=True):
            path = (start, funnel.y + 2), (end, tiles[0].y - SMALL_GAP)
            canvas.line(*path, color=theme.line, width=THIN_LINE)

    def _wire_strokes(self, canvas: Canvas, flow: Flow) -> bytes:
        if not flow.wires:
            return b""
        theme, strengths = canvas.theme, np.array([wire.strength for wire in flow.wires])
        colors = np.where(strengths[:, None] >= 0, theme.blue, theme.orange)
        if flow.kind == "blame":
            colors[:] = theme.violet
        colors[:, 3] = _WIRE_OPACITY
        lines = [self.arrangement.wire(*wire[:3]) for wire in flow.wires]
        return meshes.strokes(lines, _THINNEST_WIRE + _THICKEST_WIRE * abs(strengths), colors)

    def _draw_tiles(self, canvas: Canvas, shown: Snapshot, flow: Flow) -> None:
        theme, cells = canvas.theme, self.arrangement.cells[0]
        key = (shown.version, flow.caption if flow.tiles is not None else "")
        if key != self._steady[0]:
            tiles = against_the_strongest(
                shown.net.layers[0].W if flow.tiles is None else flow.tiles
            )
            is_new_shape = len(tiles) != len(self._steady[1])
            if self._shutter.allows(tiles[:, ::_FLASH_STRIDE], canvas) or is_new_shape:
                self._steady = (key, tiles)
        self._tiles.draw(canvas, self._steady[0], lambda: self._steady[1], cells, theme.blue_tile)
        for layer, neuron in shown.learner.conditions.switched_off:
            cell = self.arrangement.cells[layer][neuron]
            canvas.box(cell, faded(theme.panel, _OFF_OPACITY), cell.w * _CORNER_SHARE)
            x, y, w, h = cell.inset(cell.w * _CROSS_INSET)
            canvas.line((x, y), (x + w, y + h), color=theme.text)
            canvas.line((x, y + h), (x + w, y), color=theme.text)

    def _draw_levels(self, canvas: Canvas, shown: Snapshot, flow: Flow) -> None:
        theme, cells = canvas.theme, self.arrangement.cells
        high, low = (theme.violet,) * 2 if flow.kind == "blame" else (theme.gold, theme.orange)
        for layer, row in enumerate(cells[: max(1, len(cells) - 1)]):
            levels = _levels(flow, layer, len(row))
            if layer:
                colors = [mixed(theme.control, high if v > 0 else low, abs(v)) for v in levels]
                on = shown.net.layers[layer].on > 0
                centres = np.array([(cell.cx, cell.cy) for cell in row])[on]
                fills = np.array(colors)[on]
                canvas.add("marker", meshes.markers(centres, row[0].w / 2, meshes.CIRCLE, fills))
                continue
            for cell, level in zip(row, levels, strict=False):
                bar = Rect(cell.x, cell.bottom + _BAR_DROP, cell.w, _BAR_HEIGHT)
                canvas.box(bar, theme.control, BAR_RADIUS)
                if filled := round(bar.w * abs(level)):
                    canvas.box(bar._replace(w=filled), high if level > 0 else low, BAR_RADIUS)

    def _draw_outputs(self, canvas: Canvas, shown: Snapshot, flow: Flow) -> None:
        theme, schema, cells = canvas.theme, shown.data.schema, self.arrangement.cells[-1]
        inks, levels = (
            palette_for(theme, schema).inks,
            _levels(flow, len(shown.settings.hidden), len(cells)),
        )
        style = STRONG if cells[0].w > 1.5 * STRONG.size else TICK
        names = abridged_apart(schema.task.classes, style, cells[0].w - SMALL_GAP)
        for index, (cell, name, ink) in enumerate(zip(cells, names, inks, strict=False)):
            is_lit = index == flow.lit
            if self.arrangement.has_templates:
                cell = Rect(cell.x, cell.bottom + BAR_ROOM, cell.w, LINE_HEIGHT - 2)
            tint: Color = theme.violet if flow.kind == "blame" else ink
            fill = ink if is_lit else mixed(theme.control, tint, _TINT * abs(levels[index]))
            if is_lit or not self.arrangement.has_templates:
                canvas.box(cell, fill, cell.h)
            canvas.text(name, cell.cx, cell.cy, style, theme.panel if is_lit else ink, CENTRE)

    def tooltip(self) -> str:
        if self.router.by_keyboard:
            return "Arrows choose a neuron."
        shown, place = self._snapshot(), self._pointed()
        return part_title(shown.settings, shown.data.schema, _part(*place)) if place else ""

    def press(self, at: Point) -> bool:
        place = self.arrangement.pick(at)
        is_new = place and place != self._chosen(self._snapshot())
        self._on_select(_part(*place) if place and is_new else None)
        return place is not None

    def key(self, chord: str) -> bool:
        if chord not in ARROWS:
            return False
        (dx, dy), cells = ARROWS[chord], self.arrangement.cells
        layer, neuron = self._chosen(self._snapshot()) or (-dy, -dx)
        layer = int(clamp(layer + dy, 0, len(cells) - 1))
        self._on_select(_part(layer, int(clamp(neuron + dx, 0, len(cells[layer]) - 1))))
        return True


def _part(layer: int, neuron: int) -> Part:
    return Part("neuron", 2 * layer + 2, neuron)


def _levels(flow: Flow, layer: int, count: int) -> list[float]:
    levels: Array | None = flow.levels[layer] if layer < len(flow.levels) else None
    return [*([] if levels is None else levels.tolist()), *[0.0] * count][:count]


def _wires_out_of(shown: Snapshot, layer: int, neuron: int) -> list[Wire]:
    W = shown.net.layers[layer + 1].W
    return strongest_wires(layer + 1, W * (np.arange(W.shape[1]) == neuron))
