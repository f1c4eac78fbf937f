"""One neuron of a net that reads pictures: its sum, what excites it, and who needs it."""

import math
from collections.abc import Callable

import numpy as np

from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import abridged, abridged_apart, fits
from game.engine.geometry import GROW, Rect
from game.engine.motion import Memo, Throttled
from game.engine.node import Node
from game.engine.theme import (
    BAR_RADIUS,
    BODY,
    CAPTION_HEIGHT,
    GAP,
    LARGE,
    LINE_HEIGHT,
    ROW_GAP,
    SMALL_GAP,
    SMALL_NUMBER,
    STRONG,
    TICK,
    TINY_GAP,
)
from game.experiment.edits import SwitchNeuron
from game.experiment.explaining import pull_on_pixels, recalls_of, sample_rows, with_all_on
from game.experiment.stages import Part, Stages
from game.net.activations import ACTIVATIONS
from game.panels.context import Context
from game.panels.panel import Panel
from game.views import Array
from game.views.names import part_title
from game.views.palette import palette_for
from game.views.pictures.sheet import PIXELS, PictureSheet, against_the_strongest
from game.views.snapshot import Snapshot
from game.widgets.button import Button, row_width, show_row
from game.widgets.figures import percent, rounded
from game.widgets.scroll import Scroll

_HEAD, _SIGN_WIDTH, _LARGEST_TILE, _FAVOURITES, _SEARCHED = 34, 26, 150, (8, 2), 2000
_NARROWEST_IN_COLUMNS, _RECALL_LINE, _RECALL_BAR, _FIGURES_WIDTH = 760, 24, 10, 150
_NAME_SHARE, _WORTH_NAMING, _LOOK_EVERY = 0.25, 0.005, 0.5


class PictureInspector(Panel):
    title = "Inspector"

    def __init__(
        self, context: Context, snapshot: Callable[[], Snapshot], asked: Callable[[], Stages | None]
    ) -> None:
        """`asked` is the picture whose sum is worked out."""
        super().__init__(context, "inspector")
        self._snapshot, self._asked = snapshot, asked
        self._scroll = Scroll("inspector.neuron", self._draw_content)
        self._sum, self._favourites = PictureSheet(sharp=True), PictureSheet()
        self._sample: Memo[tuple[Array, Stages]] = Memo()
        self._best: Throttled[Array] = Throttled(_LOOK_EVERY)
        self._recalls: Throttled[tuple[Array, Array]] = Throttled(_LOOK_EVERY)
        self._switch = Button(
            "inspector.switch", lambda: "Switch on" if self._is_off() else "Switch off",
            lambda: context.edit(SwitchNeuron(*self._place, on=self._is_off())),
            tip="See which classes suffer without this neuron", style=TICK,
        )  # fmt: skip

    @property
    def _part(self) -> Part:
        """What is selected, or else the first neuron."""
        part = self.context.selection.part
        return part if part and part.kind == "neuron" and part.stage else Part("neuron", 2, 0)

    @property
    def _place(self) -> tuple[int, int]:
        """A lone score serves both of two classes."""
        layer = self._part.layer
        return layer, min(self._part.neuron, self.context.run.net.widths[layer + 1] - 1)

    def _is_off(self) -> bool:
        return self._place in self.context.run.learner.conditions.switched_off

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        context, (head, body) = self.context, rect.rows(_HEAD, GROW, gap=SMALL_GAP)
        is_hidden = self._place[0] < len(context.settings.hidden)
        buttons = [self._switch] if is_hidden and not self.bare else []
        title = part_title(context.settings, context.run.data.schema, self._part)
        room = head.trim(right=row_width(buttons))
        canvas.label(abridged(title, STRONG, room.w), room, STRONG)
        show_row(self, canvas, head, buttons, RIGHT)
        self.show(self._scroll, canvas, body)

    def _draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        shown, wide = self._snapshot(), rect.w > _NARROWEST_IN_COLUMNS
        left, right = rect.columns(GROW, GROW, gap=2 * GAP) if wide else (rect, rect)
        y = end = rect.y
        if shown.learner.conditions.switched_off and len(shown.data):
            end = self._draw_recalls(canvas, right, shown) + ROW_GAP
            y = rect.y if wide else end
        y = self._draw_sum(canvas, left._replace(y=y), shown) + ROW_GAP
        if len(shown.data):
            y = self._draw_favourites(canvas, left._replace(y=y), shown)
        return max(y, end) - rect.y

    def _draw_sum(self, canvas: Canvas, rect: Rect, shown: Snapshot) -> float:
        (layer, neuron), net, asked, theme = self._place, shown.net, self._asked(), canvas.theme
        side = min(_LARGEST_TILE, (rect.w - 2 * _SIGN_WIDTH) // 3)
        row = rect._replace(h=side).centred(3 * side + 2 * _SIGN_WIDTH, side)
        first, times, second, equals, third = row.columns(
            side, _SIGN_WIDTH, side, _SIGN_WIDTH, side
        )

        def pictures() -> Array:
            ink = np.zeros(PIXELS) if asked is None else asked[0][0]
            weights = net.layers[0].W[neuron] if layer == 0 else np.zeros(PIXELS)
            if layer and asked is not None:
                weights = pull_on_pixels(net, asked, layer, np.eye(net.widths[layer + 1])[neuron])
            weights = against_the_strongest(weights)
            return np.array([ink, weights, ink * weights])

        cells, colors = [first, second, third], [theme.text, theme.blue_tile, theme.blue_tile]
        self._sum.draw(canvas, (shown.version, self._place, asked), pictures, cells, colors)
        for sign, cell in (("×", times), ("=", equals)):
            canvas.label(sign, cell, LARGE, theme.muted, CENTRE)
        names = ("picture", "its pull here" if layer else "its weights", "products")
        for name, cell in zip(names, cells, strict=True):
            canvas.text(name, cell.cx, cell.bottom + CAPTION_HEIGHT / 2, TICK, theme.muted, CENTRE)
        words = rect._replace(y=row.bottom + CAPTION_HEIGHT + TINY_GAP)
        return words.y + canvas.paragraph(self._worked(shown, asked), words, BODY, align=CENTRE)

    def _worked(self, shown: Snapshot, asked: Stages | None) -> str:
        if asked is None:
            return "Draw something to see its sum."
        layer, neuron = self._place
        z, bias = (
            float(asked[2 * layer + 1][0, neuron]),
            round(float(shown.net.layers[layer].b[neuron]), 2),
        )
        total = f"its sum is {rounded(z)}"
        if layer == 0:  # from the figures as they are printed, so that a calculator agrees
            sign = "−" if bias < 0 else "+"
            total = (
                f"Σ {rounded(round(z, 2) - bias)} {sign} bias {rounded(abs(bias))} = {rounded(z)}"
            )
        output = float(asked[2 * layer + 2][0, self._part.neuron])
        if layer == len(shown.settings.hidden):
            return f"{total} → {percent(output)}"
        result = "switched off" if self._is_off() else rounded(output)
        return f"{total} → {ACTIVATIONS[shown.settings.activation]} → {result}"

    def _draw_favourites(self, canvas: Canvas, rect: Rect, shown: Snapshot) -> float:
        (layer, neuron), data = self._place, shown.data

        def sample() -> tuple[Array, Stages]:
            pixels = data.values[sample_rows(data, _SEARCHED)]
            return pixels, Stages(pixels, data.task)

        def best() -> Array:
            pixels, stages = self._sample.get(data, sample)
            sums = stages.send(shown.net)[2 * layer + 1][:, neuron]
            return pixels[np.argsort(-sums)[: math.prod(_FAVOURITES)]]

        pixels = self._best.get(canvas, (shown.history, self._place), shown.version, best)
        line = rect._replace(h=CAPTION_HEIGHT)
        canvas.label("What excites it most", line, TICK, canvas.theme.muted)
        row = Rect(rect.x, line.bottom, rect.w, rect.w / _FAVOURITES[0] * _FAVOURITES[1])
        self._favourites.draw_ink(
            canvas, pixels.tobytes(), pixels, row.grid(*_FAVOURITES, TINY_GAP)
        )
        return row.bottom

    def _draw_recalls(self, canvas: Canvas, rect: Rect, shown: Snapshot) -> float:
        theme, off, schema = canvas.theme, shown.learner.conditions.switched_off, shown.data.schema

        def recalls() -> tuple[Array, Array]:
            whole, now = (
                recalls_of(net, shown.learner, shown.settings.threshold)
                for net in (with_all_on(shown.net), shown.net)
            )
            return whole, now

        whole, now = self._recalls.get(canvas, (shown.history, off), shown.version, recalls)
        which = "Held out" if shown.data.held.any() else "Training"
        line = rect._replace(h=LINE_HEIGHT)
        canvas.label(f"{which}, correct: all on → {len(off)} off", line, TICK, theme.muted)
        names = abridged_apart(schema.task.classes, TICK, rect.w * _NAME_SHARE)
        width = (
            TICK.size
            if all(fits(name, TICK, TICK.size) for name in names)
            else rect.w * _NAME_SHARE
        )
        worst = np.argsort(now - whole, kind="stable").tolist()
        suffering = [n for n in worst if whole[n] - now[n] >= _WORTH_NAMING] or worst[:1]
        for index in suffering:
            line = Rect(rect.x, line.bottom, rect.w, _RECALL_LINE)
            name, bar, figures = line.columns(width, GROW, _FIGURES_WIDTH, gap=SMALL_GAP)
            ink, bar = palette_for(theme, schema).inks[index], bar.centred(bar.w, _RECALL_BAR)
            canvas.label(names[index], name, TICK, ink)
            for share, color in (
                (1, theme.control),
                (whole[index], theme.alert),
                (now[index], theme.muted),
            ):
                canvas.box(bar._replace(w=bar.w * float(share)), color, BAR_RADIUS)
            change = f"{percent(whole[index])} → {percent(now[index])}"
            canvas.label(change, figures, SMALL_NUMBER, align=RIGHT)
        return line.bottom
