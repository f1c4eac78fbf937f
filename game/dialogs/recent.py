"""The recent runs, as cards. A click on one brings it back."""

import math
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

import moderngl
import numpy as np

from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Rect
from game.engine.motion import Memo
from game.engine.node import Node
from game.engine.theme import BODY, GAP, PROSE, STRONG, TICK, TINY_GAP
from game.experiment.measures import outputs_of
from game.experiment.settings import FIELDS, Settings
from game.files.recent import RecentRun
from game.files.run_notes import THUMBNAIL_PICTURES, RunNotes, Thumbnail
from game.files.setup_string import read_setup
from game.views.curve import forecast_lines
from game.views.graticule import map_axes
from game.views.markers import row_markers
from game.views.pictures.sheet import PIXELS, PictureSheet
from game.views.shading import FieldSheet, field_of, shade_forecast
from game.widgets.button import Pressable
from game.widgets.dialog import DIALOG_PADDING, Answer, Dialog
from game.widgets.figures import percent

_CARD_WIDTH, _CARD_HEIGHT, _GAP, _PADDING = 430, 156, 12, 10
_MOST_COLUMNS, _CARD_RADIUS, _DOT_RADIUS = 3, 11, 2.4


def _when(saved: datetime) -> str:
    local, today = saved.astimezone(), datetime.now().astimezone()
    days = (today.date() - local.date()).days
    if days == 0:
        return f"Today, {local:%H:%M}"
    if days == 1:
        return f"Yesterday, {local:%H:%M}"
    if local.year == today.year:
        return f"{local.day} {local:%B}, {local:%H:%M}"
    return f"{local.day} {local:%B %Y}"


def _progress(notes: RunNotes) -> str:
    if notes.lineage.end == 0:
        return "An opened model" if notes.lineage.from_model else "Not trained yet"
    if notes.epoch < notes.lineage.end:
        return f"Epoch {notes.epoch:,} of {notes.lineage.end:,}"
    return f"Epoch {notes.epoch:,}"


def _score(notes: RunNotes) -> str:
    """Says how well a run did: on held-out rows if any, as it can learn the rest by heart."""
    if notes.quality is None or not (notes.lineage.end or notes.lineage.from_model):
        return ""
    if notes.is_number:
        shown = notes.quality if notes.held_quality is None else notes.held_quality
        return f"explains {percent(shown)}"
    if notes.held_quality is None:
        return f"{percent(notes.quality)} correct"
    return f"test score {percent(notes.held_quality)}"


class _Card(Pressable):
    """One run: a thumbnail of its map, and a few lines about it."""

    def __init__(
        self, node_id: str, run: RecentRun, on_screen: bool, act: Callable[[], object]
    ) -> None:
        notes, self._on_disk = run.notes, run.on_disk
        super().__init__(node_id, act, tip=notes.setup)
        self._notes, self._on_screen = notes, on_screen
        self._field: Memo[moderngl.Texture] = Memo()
        self._settings = Settings.of(read_setup(notes.setup))
        self._pictures = PictureSheet()

    def draw(self, canvas: Canvas) -> None:
        if not self.visible.h:
            return
        theme, face = canvas.theme, self.rect
        if self._on_screen:
            canvas.card(self.rect, theme.gold, _CARD_RADIUS + 1)
            face = self.rect.inset(2)
        canvas.card(face, self.lit(theme.control, canvas), _CARD_RADIUS)
        inner = self.rect.inset(_PADDING)
        picture, words = inner.columns(inner.h, GROW, gap=_GAP + 2)
        if isinstance(thumbnail := self._notes.thumbnail, bytes):
            pixels = np.frombuffer(thumbnail, np.uint8, len(thumbnail) // PIXELS * PIXELS)
            pixels = pixels.reshape(-1, PIXELS)[:THUMBNAIL_PICTURES]
            self._pictures.draw_ink(canvas, thumbnail, pixels, picture.grid(3, 3, 2))
        else:
            self._draw_thumbnail(canvas, picture, thumbnail)
        self._draw_words(canvas, words)

    def _draw_thumbnail(self, canvas: Canvas, rect: Rect, thumbnail: Thumbnail) -> None:
        theme, dots = canvas.theme, np.reshape(thumbnail.dots, (-1, 4))
        view, task, grid = thumbnail.view, thumbnail.schema.task, thumbnail.grid()
        scores = grid.reshape(-1, grid.shape[2])
        if view.is_curve:
            canvas.box(rect, theme.ground)
            with canvas.clipped(rect):
                canvas.add("stroke", forecast_lines(theme, rect, view, outputs_of(task, scores)))
        else:
            field = self._field.get(
                None,
                lambda: FieldSheet().upload(
                    canvas, field_of(task, scores).reshape(*grid.shape[:2], -1)
                ),
            )
            shade_forecast(canvas, rect, field, view.schema, self._settings.threshold)
        places, (y, held) = map_axes(rect).places(dots[:, :2]), dots[:, 2:].T
        y = y if task.is_number else y.astype(int)
        canvas.add("marker", row_markers(theme, view.schema, places, y, held > 0, _DOT_RADIUS))

    def _draw_words(self, canvas: Canvas, rect: Rect) -> None:
        theme, notes, settings = canvas.theme, self._notes, self._settings
        title, progress, net, dials, when = rect.grid(1, 5)
        source = FIELDS["w"].show(settings.source).capitalize()
        canvas.label(notes.lesson or notes.source or source, title, STRONG)
        canvas.label(_progress(notes), progress, BODY)
        layers = FIELDS["h"].show(settings.hidden)
        shape = f"{layers} {settings.activation}" if settings.hidden else layers
        canvas.label(shape, net, TICK, theme.muted)
        rate = f"{FIELDS['opt'].show(settings.optimizer)} {FIELDS['lr'].show(settings.rate)}"
        canvas.label(" · ".join(filter(None, (rate, _score(notes)))), dials, TICK, theme.muted)
        if not self._on_disk:
            canvas.label("Only in this window", when, TICK, theme.alert)
        elif self._on_screen:
            canvas.label("On screen now", when, TICK, theme.gold)
        elif notes.lesson:
            canvas.label(f"{_when(notes.saved)} · lesson", when, TICK, theme.muted)
        else:
            canvas.label(_when(notes.saved), when, TICK, theme.muted)


class RecentDialog(Dialog):
    """A grid of cards, one for each of `runs`."""

    def __init__(
        self, node_id: str, title: str, words: str, runs: Sequence[RecentRun],
        on_screen: Path | None, restore: Callable[[RecentRun], object],
        answers: Sequence[Answer] = (),
    ) -> None:  # fmt: skip
        super().__init__(node_id, title, answers)
        self._words, self._runs, self._on_screen, self._restore = words, runs, on_screen, restore
        self._cards: dict[int, _Card] = {}
        columns = min(len(runs), _MOST_COLUMNS)
        self.width = max(Dialog.width, columns * (_CARD_WIDTH + _GAP) + 2 * DIALOG_PADDING)

    def _choose(self, run: RecentRun) -> None:
        self.close()
        if run.path != self._on_screen:
            self._restore(run)

    def _card(self, index: int) -> _Card:
        if index in self._cards:
            return self._cards[index]
        run, node_id = self._runs[index], f"{self.id}.run.{index + 1}"
        return _Card(node_id, run, run.path == self._on_screen, partial(self._choose, run))

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        heading = canvas.paragraph(self._words, rect, PROSE, canvas.theme.muted) + GAP
        columns = max(1, min(len(self._runs), int((rect.w + _GAP) // (_CARD_WIDTH + _GAP))))
        top, step = rect.y + heading, _CARD_HEIGHT + _GAP
        rows = math.ceil(len(self._runs) / columns)
        # Only the rows in view are laid out, and two more each way for the keyboard to move to.
        first = max(0, int((canvas.clip.y - top) // step) - 2)
        last = int((canvas.clip.bottom - top) // step) + 2
        shown = range(first * columns, min(len(self._runs), (last + 1) * columns))
        self._cards = {index: self._card(index) for index in shown}
        for index, card in self._cards.items():
            row, column = divmod(index, columns)
            line = Rect(rect.x, top + row * step, rect.w, _CARD_HEIGHT)
            parent.show(card, canvas, line.grid(columns, 1, _GAP)[column])
        return heading + rows * step - _GAP + TINY_GAP
