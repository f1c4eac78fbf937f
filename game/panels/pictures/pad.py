"""The pad, the net's answer for what is on it, and ways to question that answer."""

from collections.abc import Callable
from functools import partial

import numpy as np

from game.data.digits import DIGITS
from game.data.drawings import DRAWN
from game.data.wording import row_title
from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import abridged, abridged_apart
from game.engine.geometry import GROW, Rect
from game.engine.theme import (
    BODY,
    CAPTION_HEIGHT,
    CONTROL,
    GAP,
    LINE_HEIGHT,
    MEDIUM_GAP,
    SMALL_GAP,
    SMALL_RADIUS,
    TICK,
    TINY_GAP,
)
from game.experiment.edits import RemoveRows
from game.net.network import MAX_CLASSES
from game.panels.context import Context
from game.panels.panel import Panel
from game.panels.pictures.surface import Surface
from game.views.graticule import draw_tag
from game.views.pictures.bars import bar_cells, draw_answer, draw_bars, draw_class_names
from game.widgets.button import Button, Pressable, action_button, show_row
from game.widgets.popup import Item, Menu

_ANSWER_HEIGHTS, _LEAST_BARS, _TALLEST_BARS, _LEAST_BESIDE = (40, 62), 34, 260, 300
_NOTE_RISE, _NAME_IN_NOTE, _ROOMY_FROM_HEIGHT, _NAME_MARGIN = 20, 110, 600, 24


class _Bar(Pressable):
    """Lies over a class's bar."""

    def __init__(self, context: Context, index: int) -> None:
        tip = "See which pixels argue for this answer, and which against"
        super().__init__(f"pad.bar.{index + 1}", partial(context.selection.pad.explain, index), tip)
        self._pad, self._index = context.selection.pad, index

    def draw(self, canvas: Canvas) -> None:
        self.draw_glow(canvas, self.rect, SMALL_RADIUS)
        if self._pad.explained == self._index:
            canvas.outline(self.rect.inset(-2), canvas.theme.gold, SMALL_RADIUS + 2)


class PadPanel(Panel):
    def __init__(
        self, context: Context, teaches: bool = True, is_waiting: Callable[[], bool] = lambda: False
    ) -> None:
        """Where the weights are frozen, nothing is taught. It can be waiting for the answer."""
        super().__init__(context, "map")
        self._teaches, self._is_waiting, self._pad = teaches, is_waiting, context.selection.pad
        self._surface, actions = Surface(context), context.actions
        self._bars = [_Bar(context, index) for index in range(MAX_CLASSES)]
        self._adders = [
            Button(f"pad.add.{n + 1}", partial(self._adder_label, n), partial(self._add, n),
                   tip="Add the drawing to this class", enabled=self._can_teach, style=TICK)
            for n in range(MAX_CLASSES)
        ]  # fmt: skip
        self._clear = action_button(actions, "pad.clear", "Clear")
        self._teach = self._class_menu("teach", "Wrong? Teach it", "It is {}", self._teach_as)
        self._remove = Button("pad.remove", "Remove it", self._remove_row)
        self._fool = self._class_menu("fool", "Make it say…", "Make it say {}", self._pad.fool)
        self._restore = Button("pad.restore", "Undo nudges", partial(self._pad.fool, None))
        self._why = action_button(actions, "pad.why", "Why?", on=lambda: self._pad.explains)
        self._steps = [
            action_button(actions, "pad.previous", icon="left"),
            action_button(actions, "pad.next", icon="right"),
        ]

    @property
    def heading(self) -> str:
        return "Draw a digit" if self.context.run.data.task.classes == DIGITS else "Draw"

    def _class_menu(self, key: str, label: str, item: str, act: Callable[[int], object]) -> Button:
        def open_menu() -> None:
            classes = enumerate(self.context.run.data.task.classes)
            items = [Item(str(n + 1), item.format(name), partial(act, n)) for n, name in classes]
            self.context.app.router.open(Menu(button, items))

        button = Button(
            f"pad.{key}", label, open_menu, enabled=lambda: self._pad.pixels is not None
        )
        return button

    @property
    def _collects(self) -> bool:
        return self._teaches and self.context.run.data.source == DRAWN and not self.bare

    def _can_teach(self) -> bool:
        """A picture of the data may be held out, and a copy of it would spoil the test."""
        return self._pad.pixels is not None and self._pad.row is None

    def _teach_as(self, answer: int) -> None:
        copies = self._pad.teach(answer)
        news = f"Added {copies} times, so that it counts among so many. Watch the answer change."
        self.context.app.say(news if copies > 1 else "Added. Watch the answer change.")

    def _add(self, answer: int) -> None:
        self._pad.teach(answer)
        self._pad.clear()

    def _adder_label(self, index: int) -> str:
        classes, room = self.context.run.data.task.classes, self._adders[index].rect.w
        name = abridged_apart(classes, TICK, max(room - _NAME_MARGIN, TICK.size))[index]
        return f"+ {name}" if room > 2 * _NAME_MARGIN else name

    def _remove_row(self) -> None:
        if (row := self._pad.row) is not None:
            self.context.edit(RemoveRows((int(self.context.run.data.ids[row]),)))
            self._pad.clear()

    def draw_header(self, canvas: Canvas, rect: Rect) -> None:
        if not self.bare:
            show_row(self, canvas, rect.inset(0, 1), [self._clear], RIGHT)

    def draw_body(self, canvas: Canvas, rect: Rect) -> None:
        line = _ANSWER_HEIGHTS[rect.h > _ROOMY_FROM_HEIGHT]
        buttons = 0 if self.bare else CONTROL
        least = line + _LEAST_BARS + LINE_HEIGHT + buttons + 4 * MEDIUM_GAP
        above, beside = min(rect.w, rect.h - least), min(rect.h, rect.w - _LEAST_BESIDE - GAP)
        if beside > above:
            square, rest = rect.columns(beside, GROW, gap=GAP)
            rest = rest.centred(rest.w, least + _TALLEST_BARS)
        else:
            square, rest = rect.rows(max(above, CONTROL), GROW, gap=MEDIUM_GAP)
        self.show(self._surface, canvas, square.square())
        if note := self._note():
            canvas.layer()
            box = self._surface.rect
            draw_tag(canvas, note, box.cx, box.bottom - _NOTE_RISE, box)
        names = CONTROL if self._collects else LINE_HEIGHT
        answer, bars, labels, foot = rest.rows(line, GROW, names, buttons, gap=SMALL_GAP)
        self._draw_answer(canvas, answer)
        self._draw_bars(canvas, bars, labels)
        if not self.bare:
            fooling = self._restore if self._pad.fooling else self._fool
            show_row(self, canvas, foot, [self._why, fooling, *self._steps], gap=SMALL_GAP)

    def _note(self) -> str:
        pad, data = self._pad, self.context.run.data

        def name(index: int) -> str:
            return abridged(data.task.classes[index], TICK, _NAME_IN_NOTE)

        if pad.explained is not None:
            return f"Blue argues for {name(pad.explained)}, orange against"
        if (fooling := pad.fooling) and pad.stages is not None:
            if not fooling.is_over:
                return f"Nudging it towards {name(fooling.answer)}…"
            if fooling.has_worked:
                return f"Fooled in {fooling.steps} nudges" if fooling.steps else "It says so anyway"
            return f"Small nudges do not make it sure of {name(fooling.answer)}"
        if (row := pad.row) is None:
            return ""
        kind = "Held out" if data.held[row] else row_title(data, row)
        return f"{kind} · it is {name(data.y[row])}"

    def _draw_answer(self, canvas: Canvas, rect: Rect) -> None:
        pad, run, theme = self._pad, self.context.run, canvas.theme
        button = None
        if self._teaches and not self.bare and pad.pixels is not None:
            if pad.row is not None:
                button = self._remove if run.data.source else None
            elif not self._collects:
                button = self._teach
        if button:
            rect, place = rect.columns(GROW, button.width - MEDIUM_GAP, gap=TINY_GAP)
            self.show(button, canvas, place.centred(place.w, CONTROL))
        if self._collects and len(np.unique(run.data.y)) < len(run.data.task.classes):
            words = "Draw one, and add it to its class below."
        elif pad.stages is None or pad.answer is None:
            words = "Nothing to read yet"
        elif self._is_waiting():
            words = "Thinking…"
        else:
            lead = "It says" if run.epoch or run.from_model else "It guesses"
            draw_answer(canvas, rect, run.data.schema, pad.answer, pad.stages.outputs[0], lead)
            return
        canvas.paragraph(words, rect, BODY, theme.muted, middle=True)

    def _draw_bars(self, canvas: Canvas, rect: Rect, labels: Rect) -> None:
        data, stages = self.context.run.data, None if self._is_waiting() else self._pad.stages
        count = len(data.task.classes)
        draw_bars(canvas, rect, data.schema, None if stages is None else stages.outputs[0])
        cells = bar_cells(rect, count)
        for bar, cell in zip(self._bars, cells if stages is not None else (), strict=False):
            self.show(bar, canvas, cell)
        if not self._collects:
            draw_class_names(canvas, labels, data.schema)
            return
        for button, cell in zip(self._adders, bar_cells(labels, count), strict=False):
            self.show(button, canvas, cell)
        for cell, drawn in zip(cells, np.bincount(data.y, minlength=count).tolist(), strict=True):
            if cell.h > CAPTION_HEIGHT and cell.w > 2 * _NAME_MARGIN:
                draw_tag(canvas, f"×{drawn}", cell.cx, cell.y + _NOTE_RISE, cell)
