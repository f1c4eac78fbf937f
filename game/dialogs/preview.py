"""Shows how a table will be read, and lets the user change that before training on it."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

from game.dialogs.preview_grid import ROW_HEIGHT, PreviewGrid
from game.dialogs.preview_words import left_out_words, outcome_words, trouble_words
from game.engine.canvas import RIGHT, Canvas
from game.engine.fonts import abridged, text_height, text_width
from game.engine.geometry import GROW, Rect, clamp
from game.engine.motion import Eased
from game.engine.node import Node, Overlay
from game.engine.theme import (
    BODY,
    CAPTION_HEIGHT,
    CONTROL,
    DIALOG_RADIUS,
    GAP,
    MEDIUM_GAP,
    PROSE,
    SCREEN_MARGIN,
    STRONG,
    SUBHEADING,
    TEXT_GAP,
    TICK,
    WIDE_GAP,
    faded,
)
from game.files.grid import trimmed
from game.files.progress import Watcher
from game.files.proposal import Forecast, Proposal, Role, Trial, try_out
from game.files.questions import NeedsDecimalMark
from game.files.reading import Reading
from game.files.table import NO_HEADER, Parsing
from game.widgets.button import Button, row_width, show_row
from game.widgets.dialog import VEIL_OPACITY
from game.widgets.popup import Dropdown, Item, draw_sheet

_NARROWEST, _WIDEST = 1180, 1720
_TRAIN_WIDTH, _BUTTON_HEIGHT = 170, 52
_NARROWEST_SETTING, _SETTING_HEIGHT = 150, CAPTION_HEIGHT + CONTROL
_DROPDOWN_MARGINS, _MENU_WORDS = 42, 400
_HEADER_CHOICES = 12
_MARKS = {".": "Point: 1.5", ",": "Comma: 1,5"}
_RING = 2


class Worker(Protocol):
    """Does slow work beside the frame loop, and hands back the result."""

    def __call__(
        self, work: Callable[[Watcher], Trial | None], use: Callable[[Trial | None], object]
    ) -> None: ...


class PreviewDialog(Overlay):
    id = "preview"
    dismissible = False  # a stray click beside it must not lose the choices

    def __init__(
        self, trial: Trial, worker: Worker, progress: Callable[[], float | None],
        train: Callable[[Reading], object],
    ) -> None:  # fmt: skip
        """`progress` is the share that the worker has done, while it has long work."""
        self._worker, self._progress, self._train = worker, progress, train
        self.proposal, self._trial = trial.proposal, trial  # the trial lags while it is worked out
        self._grid = PreviewGrid(lambda: self.proposal, self._choose_role)
        self._starts_when_tried = False
        self._take(trial)
        self._shade = Eased(0.0)
        self._settings = {
            "Target": self._menu("target", self._target_name, self._target_items),
            "Forecast as": self._menu("forecast", self._forecast_name, self._forecast_items),
            "Class to catch": self._menu("catch", self._catch_name, self._catch_items),
            "Sheet": self._menu("sheet", self._sheet_name, self._sheet_items),
            "Header row": self._menu("header", self._header_name, self._header_items),
            "Decimal mark": self._menu("decimal", self._decimal_name, self._decimal_items),
        }
        self._tools = [
            Button("preview.all", "All inputs", lambda: self._try(self.proposal.with_all_inputs())),
            Button("preview.none", "No inputs", self._clear_inputs),
        ]
        self._pagers = [self._pager("left", -1), self._pager("right", 1)]
        self._start = Button(
            "preview.yes",
            "Train",
            self._begin,
            kind="primary",
            enabled=self._can_begin,
            style=PROSE,
        )
        self._cancel = Button("preview.no", "Cancel", self.close)

    def _menu(self, key: str, name: Callable[[], str], items: Callable[[], list[Item]]) -> Dropdown:
        def label() -> str:
            return abridged(name() or "–", BODY, menu.rect.w - _DROPDOWN_MARGINS)

        menu = Dropdown(f"preview.{key}", label, items, name, lambda: bool(name()))
        return menu

    def _pager(self, side: str, step: int) -> Button:
        def has_more() -> bool:
            shown = self._grid.in_view
            return shown.start > 0 if step < 0 else shown.stop < self.proposal.table.width

        def turn() -> None:
            self._grid.turn(step)

        tip = "Earlier columns (PageUp)" if step < 0 else "Later columns (PageDown)"
        return Button(f"preview.{side}", "", turn, icon=side, enabled=has_more, tip=tip)

    # Changes

    def _try(self, proposal: Proposal) -> None:
        def work(watcher: Watcher) -> Trial | None:
            return try_out(proposal, watcher) if proposal is self.proposal else None

        def use(trial: Trial | None) -> None:
            if trial and proposal is self.proposal:
                self._take(trial)

        self.proposal = proposal
        self._worker(work, use)

    def _parse(self, parsing: Parsing) -> None:
        before = self.proposal

        def use(trial: Trial | None) -> None:
            if trial and before is self.proposal:
                self._take(trial)

        self._worker(lambda watcher: try_out(before.parsed(parsing, watcher), watcher), use)

    def _take(self, trial: Trial) -> None:
        self.proposal, self._trial = trial.proposal, trial
        if self._grid.table is not trial.proposal.table:
            self._grid = PreviewGrid(lambda: self.proposal, self._choose_role)
        self._grid.left_out = set(trial.reading.left_out.lines if trial.reading else ())
        if self._starts_when_tried:
            self._starts_when_tried = False
            self._begin()

    def _choose_role(self, column: int, role: Role) -> None:
        self._grid.bring_into_view(column)
        self._try(self.proposal.with_role(column, role))

    def _clear_inputs(self) -> None:
        self._try(replace(self.proposal, inputs=frozenset()))

    def _can_begin(self) -> bool:
        return self._trial.reading is not None and self._progress() is None

    def _begin(self) -> None:
        if self._trial.proposal is not self.proposal:
            self._starts_when_tried = True
        elif self._trial.reading:
            self.close()
            self._train(self._trial.reading)

    def closed(self) -> None:
        self._starts_when_tried = False

    def default_focus(self) -> Node | None:
        return self._start if self.router.by_keyboard else None

    def key(self, chord: str) -> bool:
        if chord == "escape":
            self.close()
            return True
        if chord in ("pageup", "pagedown"):
            self._grid.turn(1 if chord == "pagedown" else -1)
            return True
        return chord == "return" and self._start.key(chord)

    # The settings: what each says, which is empty where it does not apply, and what it offers

    def _target_name(self) -> str:
        return self.proposal.table.name(self.proposal.target)

    def _target_items(self) -> list[Item]:
        table, target = self.proposal.table, self.proposal.target
        return [
            _item(c + 1, table.name(c), partial(self._choose_role, c, Role.TARGET), c == target)
            for c in range(table.width)
        ]

    def _forecast(self) -> Forecast:
        reading = self._trial.reading
        is_number = reading is not None and reading.data.task.is_number
        return self.proposal.forecast or (Forecast.NUMBER if is_number else Forecast.CLASSES)

    def _forecast_name(self) -> str:
        return self._forecast().value

    def _forecast_items(self) -> list[Item]:
        proposal = self.proposal
        is_numeric = proposal.table.columns[proposal.target].is_numeric
        return [
            Item(
                each.name.lower(),
                each.value,
                partial(self._try, replace(proposal, forecast=each)),
                each is self._forecast(),
                enabled=is_numeric or each is not Forecast.NUMBER,
            )
            for each in Forecast
        ]

    def _catch_name(self) -> str:
        reading = self._trial.reading
        if reading is None or reading.data.task.is_number:
            return ""
        return reading.data.task.classes[reading.data.task.catch]

    def _catch_items(self) -> list[Item]:
        def choose(kind: str) -> None:
            self._try(replace(self.proposal, catch=kind))

        return [
            _item(number, kind, partial(choose, kind), kind == self._catch_name())
            for number, kind in enumerate(self._trial.kinds, 1)
        ]

    def _sheet_name(self) -> str:
        return self.proposal.table.parsing.sheet or ""

    def _sheet_items(self) -> list[Item]:
        return [
            _item(number, name, partial(self._parse, Parsing(name)), name == self._sheet_name())
            for number, name in enumerate(self.proposal.table.sheets, 1)
        ]

    def _header_name(self) -> str:
        table = self.proposal.table
        if table.grid.declared:
            return ""
        return "None" if table.header_line == NO_HEADER else f"Row {table.header_line}"

    def _header_items(self) -> list[Item]:
        table, labels = self.proposal.table, {NO_HEADER: "None"}
        for index, line in enumerate(table.grid.lines[:-1].tolist()):
            if index >= _HEADER_CHOICES and line > table.header_line:
                break
            labels[line] = f"Row {line}: {', '.join(trimmed(table.grid.row(index)))}"
        return [
            _item(
                line,
                label,
                partial(self._parse, table.parsing._replace(header=line)),
                line == table.header_line,
            )
            for line, label in labels.items()
        ]

    def _decimal(self) -> str | None:
        table = self.proposal.table
        if table.parsing.decimal or self._needs_mark():
            return table.parsing.decimal
        return self._trial.decimal

    def _needs_mark(self) -> bool:
        return isinstance(self._trial.trouble, NeedsDecimalMark)

    def _decimal_name(self) -> str:
        return _MARKS.get(self._decimal() or "", "Choose…")

    def _decimal_items(self) -> list[Item]:
        parsing = self.proposal.table.parsing
        return [
            _item(
                number,
                label,
                partial(self._parse, parsing._replace(decimal=mark)),
                mark == self._decimal(),
            )
            for number, (mark, label) in enumerate(_MARKS.items(), 1)
        ]

    # Layout

    def _shown_settings(self) -> dict[str, Dropdown]:
        hidden = [] if self._sheet_name() else ["preview.sheet"]
        hidden += [] if self._header_name() else ["preview.header", "preview.decimal"]
        return {title: menu for title, menu in self._settings.items() if menu.id not in hidden}

    def _setting_lines(self, width: float) -> int:
        across = max(1, (width + TEXT_GAP) // (_NARROWEST_SETTING + TEXT_GAP))
        return math.ceil(len(self._shown_settings()) / across)

    def _words(self) -> tuple[str, str]:
        reading, trouble = self._trial.reading, self._trial.trouble
        if (share := self._progress()) is not None:
            return "The table is being read.", f"{share * 100:.0f} % is done."
        if reading:
            return outcome_words(reading), left_out_words(reading)
        return "This cannot be trained on yet.", trouble_words(trouble) if trouble else ""

    def _words_width(self, width: float) -> float:
        return width - _TRAIN_WIDTH - self._cancel.width - 2 * GAP

    def _heights(self, width: float) -> tuple[float, float]:
        """Of the settings, and of the foot."""
        (headline, details), room = self._words(), self._words_width(width)
        words = text_height(headline, STRONG, room) + text_height(details, BODY, room)
        lines = self._setting_lines(width)
        return lines * _SETTING_HEIGHT + (lines - 1) * MEDIUM_GAP, max(_BUTTON_HEIGHT, words)

    def place(self, screen: Rect) -> Rect:
        screen, margins = screen.inset(SCREEN_MARGIN), 2 * WIDE_GAP
        width = min(screen.w, clamp(self._grid.natural_width + margins, _NARROWEST, _WIDEST))
        parts = (CONTROL, self._grid.natural_height, *self._heights(width - margins))
        height = sum(parts) + GAP * (len(parts) - 1) + margins
        # The top stays put, so that no control moves from under the pointer as the words change.
        top = screen.centred(width, height - parts[-1] + _BUTTON_HEIGHT + ROW_HEIGHT).y
        return screen.centred(width, height)._replace(y=top).kept_inside(screen)

    def draw(self, canvas: Canvas) -> None:
        canvas.veil(canvas.bounds, faded(canvas.theme.ground, self._shade.to(VEIL_OPACITY, canvas)))
        draw_sheet(canvas, self.rect, DIALOG_RADIUS)
        inner = self.rect.inset(WIDE_GAP)
        settings_height, foot_height = self._heights(inner.w)
        head, settings, grid, foot = inner.rows(
            CONTROL, settings_height, GROW, foot_height, gap=GAP
        )
        self._draw_settings(canvas, settings)
        self.show(self._grid, canvas, grid)
        self._draw_head(canvas, head)
        self._draw_foot(canvas, foot)

    def _draw_head(self, canvas: Canvas, rect: Rect) -> None:
        shown, count = self._grid.in_view, self.proposal.table.width
        if len(shown) < count:
            used = show_row(self, canvas, rect, self._pagers, RIGHT).w
            words = f"Columns {shown.start + 1:,}–{shown.stop:,} of {count:,}"
            rect = rect.trim(right=used + TEXT_GAP)
            canvas.label(words, rect, BODY, canvas.theme.muted, RIGHT)
            widest = text_width(f"Columns {count:,}–{count:,} of {count:,}", BODY)
            rect = rect.trim(right=widest + GAP)
        show_row(self, canvas, rect, self._tools, RIGHT)
        canvas.label(
            self.proposal.source, rect.trim(right=row_width(self._tools) + GAP), SUBHEADING
        )

    def _draw_settings(self, canvas: Canvas, rect: Rect) -> None:
        theme, settings = canvas.theme, self._shown_settings()
        lines = self._setting_lines(rect.w)
        places = rect.grid(math.ceil(len(settings) / lines), lines, MEDIUM_GAP)
        for (title, menu), place in zip(settings.items(), places, strict=False):
            caption, control = place.rows(CAPTION_HEIGHT, GROW)
            canvas.label(title, caption, TICK, theme.muted)
            self.show(menu, canvas, control)
            if menu.id == "preview.decimal" and self._needs_mark():
                canvas.outline(control, theme.alert, width=_RING)

    def _draw_foot(self, canvas: Canvas, rect: Rect) -> None:
        theme, (headline, details) = canvas.theme, self._words()
        words, cancel, start = rect.columns(GROW, self._cancel.width, _TRAIN_WIDTH, gap=GAP)
        used = canvas.paragraph(
            headline, words, STRONG, theme.alert if self._trial.trouble else theme.text
        )
        canvas.paragraph(details, words.trim(top=used), BODY, theme.muted)
        for button, place in ((self._cancel, cancel), (self._start, start)):
            self.show(button, canvas, place.trim(top=place.h - _BUTTON_HEIGHT))


def _item(number: int, label: str, act: Callable[[], object], checked: bool) -> Item:
    return Item(str(number), abridged(label, BODY, _MENU_WORDS), act, checked)
