"""Pages through the log book."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.geometry import GROW, Rect
from game.engine.gpu import Sheet
from game.engine.node import Overlay
from game.engine.theme import (
    BODY,
    CONTROL,
    DIALOG_RADIUS,
    HEADING,
    LINE_HEIGHT,
    MAP_RADIUS,
    MEDIUM_GAP,
    PROSE,
    ROW_GAP,
    SCREEN_MARGIN,
    STRONG,
    TICK,
    faded,
)
from game.errors import UserError
from game.experiment.settings import DEFAULTS, FIELDS, Group, Settings
from game.files.logbook import CAPACITY, Entry, LogBook, Notes
from game.files.setup_string import read_setup
from game.widgets.button import Button, show_row
from game.widgets.dialog import VEIL_OPACITY, Message
from game.widgets.figures import figure, percent
from game.widgets.popup import draw_sheet

_SLIDE_SECONDS = 3.0
_SIZE, _EMPTY_SIZE, _PADDING = (1700, 1000), (620, 240), (24, 18)
_CLOSE_ROOM, _FOOT_GAP, _PAGE_GAP = 60, 12, 20
_NOTES_HEIGHT, _NARROWEST_IN_BOLD, _LONGEST_SETTINGS = 96, 620, 400
_TURNS = {"left": -1, "pageup": -1, "right": 1, "pagedown": 1}


def _described(notes: Notes) -> tuple[str, str]:
    """Returns an entry's two captions: its results, and its settings."""
    results = f"Epoch {notes.epoch:,} · training loss {figure(notes.loss)}"
    if notes.held_loss is not None:
        results += f" · held out {figure(notes.held_loss)}"
    try:
        settings = Settings.of(read_setup(notes.setup))
    except UserError:
        return results, notes.setup
    words = [
        notes.source or FIELDS["w"].show(settings.source),
        f"{FIELDS['h'].show(settings.hidden)} {settings.activation}",
    ]
    for key, field in FIELDS.items():
        changed = settings.get(key) != DEFAULTS.get(key) and key not in ("w", "h", "act")
        if changed or (field.group is Group.DIAL and key not in ("l1", "drop")):
            words.append(f"{field.label.lower()} {field.show(settings.get(key))}")
    if notes.accuracy is not None:
        results += f" · {percent(notes.accuracy)} of training correct"
    return results, " · ".join(words)


class LogBookDialog(Overlay):
    """Shows one entry at a time, or two side by side while one is pinned."""

    id = "book.pages"

    def __init__(
        self,
        book: LogBook,
        entries: list[Entry],
        reopen: Callable[[Entry], object],
        save: Callable[[Entry], object],
        say: Callable[[str], object],
    ) -> None:
        self._book, self.entries, self._say = book, entries, say
        self.page, self._slide_left = len(entries) - 1, 0.0
        self._pinned: Entry | None = None
        self._pictures: dict[Path, NDArray[Any]] = {}  # of the entries on show
        self._sheets: dict[Path, Sheet] = {}

        pager = partial(Button, enabled=lambda: len(self.entries) > 1)
        pin_tip = "Keep this one on the left while you turn the pages"
        self._buttons = [
            pager("book.previous", "", lambda: self._turn(-1), icon="left", tip="Earlier (←)"),
            pager("book.next", "", lambda: self._turn(1), icon="right", tip="Later (→)"),
            pager("book.play", "Slideshow", self._play, on=lambda: self._slide_left > 0),
            pager("book.compare", "Compare", self._pin, on=lambda: bool(self._pinned), tip=pin_tip),
            Button("book.save", "Save PNG…", lambda: save(self._entry)),
            Button("book.remove", "Remove", self._ask_remove),
            Button("book.reopen", "Reopen the run", lambda: reopen(self._entry), kind="primary"),
        ]
        self._close = Button("book.close", "", self.close, kind="ghost", icon="close")

    @property
    def _entry(self) -> Entry:
        return self.entries[self.page]

    def _turn(self, pages: int) -> None:
        self.page = (self.page + pages) % max(1, len(self.entries))

    def _play(self) -> None:
        self._slide_left = 0 if self._slide_left else _SLIDE_SECONDS

    def _pin(self) -> None:
        self._pinned = None if self._pinned else self._entry
        if self._pinned:
            self._turn(1)

    def _ask_remove(self) -> None:
        entry = self._entry

        def remove() -> None:
            self._book.remove(entry.path)
            self._drop(entry)

        self._slide_left = 0
        answers = (("Remove", remove), ("Keep", None))
        text = "Its picture and run are deleted."
        self.router.open(Message("remove", "Remove this entry?", text, answers))

    def _drop(self, entry: Entry) -> None:
        self.entries = [other for other in self.entries if other != entry]
        self.page = min(self.page, len(self.entries) - 1)
        self._pinned = None if self._pinned == entry else self._pinned

    def key(self, chord: str) -> bool:
        if chord in _TURNS:
            self._turn(_TURNS[chord])
        return chord in _TURNS

    def place(self, screen: Rect) -> Rect:
        size = _SIZE if self.entries else _EMPTY_SIZE
        return screen.inset(SCREEN_MARGIN).centred(*size)

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        canvas.veil(canvas.bounds, faded(theme.ground, VEIL_OPACITY))
        draw_sheet(canvas, self.rect, DIALOG_RADIUS)
        head, body = self.rect.inset(*_PADDING).rows(CONTROL, GROW, gap=ROW_GAP)
        canvas.label("Log book", head, HEADING)
        if not self.entries:
            text = (
                "Empty so far. The camera on any panel files its picture here, with the run that"
                " made it."
            )
            canvas.paragraph(text, body, PROSE, theme.muted, CENTRE, middle=True)
        else:
            count = f"{self.page + 1} of {len(self.entries)} · room for {CAPACITY}"
            canvas.label(count, head.trim(right=_CLOSE_ROOM), BODY, theme.muted, RIGHT)
            body, foot = body.rows(GROW, CONTROL, gap=_FOOT_GAP)
            shown = self._shown()
            self._sheets = {entry.path: self._sheets.get(entry.path) or Sheet() for entry in shown}
            columns, rows = (len(shown), 1) if body.w > body.h else (1, len(shown))
            for entry, cell in zip(shown, body.grid(columns, rows, _PAGE_GAP), strict=True):
                self._draw_entry(canvas, cell, entry)
            show_row(self, canvas, foot, self._buttons, CENTRE)
        self.show(self._close, canvas, head.trim(left=head.w - CONTROL))

    def _shown(self) -> list[Entry]:
        if not self.entries:
            return []
        return [entry for entry in (self._pinned, self._entry) if entry]

    def tick(self, seconds: float) -> bool:
        if self._slide_left:
            self._slide_left -= seconds
            if self._slide_left <= 0:
                self._slide_left = _SLIDE_SECONDS
                self._turn(1)
        return self._read_pictures()

    def _read_pictures(self) -> bool:
        """Returns whether any was missing. An entry whose picture cannot be read is passed over."""
        paths = {entry.path for entry in self._shown()}
        self._pictures = {path: image for path, image in self._pictures.items() if path in paths}
        missing = [entry for entry in self._shown() if entry.path not in self._pictures]
        for entry in missing:
            try:
                self._pictures[entry.path] = np.asarray(self._book.picture(entry))[::-1]
            except UserError as error:
                self._say(str(error))
                self._drop(entry)
        return bool(missing)

    def _draw_entry(self, canvas: Canvas, rect: Rect, entry: Entry) -> None:
        sheet = self._sheets[entry.path]
        if sheet.holds is None:
            if entry.path not in self._pictures:  # until the next tick
                return
            sheet.upload(canvas.gpu, self._pictures[entry.path], entry.path)
        width, height = sheet.texture.size
        below = MEDIUM_GAP + _NOTES_HEIGHT
        fit = min(rect.w / width, max(1, rect.h - below) / height)
        page = rect.centred(rect.w, height * fit + below)
        picture, notes = page.rows(GROW, _NOTES_HEIGHT, gap=MEDIUM_GAP)
        canvas.image(sheet.texture, picture.centred(width * fit, height * fit), MAP_RADIUS)
        results, settings = _described(entry.notes)
        style = STRONG if rect.w > _NARROWEST_IN_BOLD else TICK
        canvas.label(results, notes._replace(h=LINE_HEIGHT), style, align=CENTRE)
        rest = notes.trim(top=LINE_HEIGHT + 2)
        canvas.paragraph(settings[:_LONGEST_SETTINGS], rest, TICK, canvas.theme.muted, CENTRE)
