"""Between two days, and at the end: the reveal, and what to do next."""

from collections.abc import Sequence
from functools import partial

from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import even_width, largest_fitting
from game.engine.geometry import GROW, Rect
from game.engine.motion import Memo
from game.engine.node import Node
from game.engine.theme import (
    GAP,
    HEADING,
    LARGE,
    PADDING,
    SUBHEADING,
    WIDE_GAP,
)
from game.flight.shift.days import day_of
from game.flight.shift.parts import Part, settings_for
from game.flight.shift.state import Loss
from game.modes.fly.shift import reveal
from game.modes.fly.shift.part_icons import draw_part
from game.modes.fly.shift.session import Session
from game.texts import counted, texts
from game.widgets.button import Button, Pressable, show_row

_MARGIN, _ROOMY_FROM_HEIGHT, _WIDEST_CHOICES = 28, 1000, 1240
_HEIGHTS, _ROOMY_HEIGHTS = (52, 64, 124), (76, 84, 156)  # the heading, the words and the choices
_TITLES, _WORDS, _ABOUTS = (44, 36, 28, 24), (26, 22, 20, 18), (22, 20, 18, 16)
_BUTTON_HEIGHT, _NAME_HEIGHT, _WIDEST_BUTTONS = 60, 40, 760
_ON_GUARD_SECONDS = 0.8  # a tap that was meant for the map must not choose a part


class _PartCard(Pressable):
    def __init__(self, session: Session, part: Part) -> None:
        def is_ready() -> bool:
            return session.clock - session.stopped_at > _ON_GUARD_SECONDS

        super().__init__(f"shift.part.{part}", partial(session.begin_day, part), enabled=is_ready)
        self._part, state = part, session.shift.state
        self._name, self._about = texts("shift")["parts"][part]
        if part in ("neurons", "layer"):
            before, after = (
                sum(settings_for(parts, 0).hidden) for parts in (state.parts, [*state.parts, part])
            )
            self._name += f": {before} → {after}" + (" neurons" if part == "layer" else "")

    def key(self, chord: str) -> bool:
        """Space is the pause key, and is often pressed just as a day ends."""
        return chord == "space" or super().key(chord)

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        canvas.box(self.rect, self.lit(theme.raised, canvas), PADDING, theme.line, 2)
        longest = max((about for _, about in texts("shift")["parts"].values()), key=len)
        inner = self.rect.inset(PADDING)
        icon, words = inner.columns(min(inner.h, inner.w / 4), GROW, gap=GAP)
        draw_part(canvas, icon.square(), self._part)
        name, about = words.centred(words.w, _HEIGHTS[2] - PADDING).rows(_NAME_HEIGHT, GROW)
        canvas.label(self._name, name, largest_fitting(self._name, _WORDS, name.w, font="bold"))
        canvas.paragraph(
            self._about, about, largest_fitting(longest, _ABOUTS, about.w, about.h), theme.muted
        )


class Dusk(Node):
    id = "shift.dusk"

    def __init__(self, session: Session, endings: Sequence[Button]) -> None:
        self._session, self._endings, self._reveal = session, endings, reveal.Reveal(session)
        self._cards: Memo[list[Pressable]] = Memo()

    @property
    def _choices(self) -> Sequence[Pressable]:
        session, shift = self._session, self._session.shift
        if shift.state.loss:
            return self._endings

        def cards() -> list[Pressable]:
            onward = Button(
                "shift.onward",
                "On to the next day",
                partial(session.begin_day, None),
                kind="primary",
                style=SUBHEADING,
            )
            return [_PartCard(session, part) for part in shift.offer()] or [onward]

        return self._cards.get((shift, shift.state.day), cards)

    def default_focus(self) -> Node | None:
        return self._choices[0]

    def draw(self, canvas: Canvas) -> None:
        rect, state = self.rect.inset(_MARGIN), self._session.shift.state
        head, words, choices = _ROOMY_HEIGHTS if self.rect.h > _ROOMY_FROM_HEIGHT else _HEIGHTS
        if state.loss:
            words, choices = words + choices - _BUTTON_HEIGHT, _BUTTON_HEIGHT
        across, others = rect.w > rect.h, head + words + choices + 3 * GAP
        width = max(1, min(rect.w, reveal.width_for(rect.h - others, across)))
        maps = reveal.height_for(width, across)
        rows = rect.centred(width, maps + others).rows(head, maps, words, choices, gap=GAP)
        self._reveal.draw(canvas, rows[1], across)
        if state.loss:
            self._draw_ending(canvas, rows, state.loss)
        else:
            self._draw_offer(canvas, rows)

    def _draw_heading(self, canvas: Canvas, rect: Rect, title: str, note: str) -> None:
        used = canvas.label(note, rect, LARGE, canvas.theme.muted, RIGHT)
        room = rect.trim(right=used + GAP)
        canvas.label(title, room, largest_fitting(title, _TITLES, room.w, font="bold"))

    def _draw_offer(self, canvas: Canvas, rows: Sequence[Rect]) -> None:
        (head, _, words, foot), state, choices = rows, self._session.shift.state, self._choices
        coffee = counted(state.cups, "1 coffee left", "{count} coffees left")
        self._draw_heading(
            canvas, head, f"Dusk, day {state.day}", f"{state.landed:,} landed · {coffee}"
        )
        bulletin = "Tomorrow: " + texts("shift")["weather"][day_of(state.day + 1).weather]
        lines = [(bulletin + " Choose a part." * (len(choices) > 1), canvas.theme.gold)]
        if state.spill:
            cause = texts("shift")["causes"]["shaken"][state.spill.cause][0]
            lines.insert(0, (f"A coffee spilled at the ring: {cause.lower()}.", canvas.theme.teal))
        for (text, color), line in zip(lines, words.grid(1, len(lines)), strict=True):
            style = largest_fitting(text, _WORDS, line.w, line.h)
            canvas.paragraph(text, line, style, color, CENTRE, middle=True)
        cells = foot.centred(_WIDEST_CHOICES * len(choices) / 2, foot.h).grid(
            len(choices), 1, WIDE_GAP
        )
        for choice, cell in zip(choices, cells, strict=True):
            self.show(choice, canvas, cell)

    def _draw_ending(self, canvas: Canvas, rows: Sequence[Rect], loss: Loss) -> None:
        (head, _, words, foot), session, said = rows, self._session, texts("shift")
        state, airport = session.shift.state, session.shift.airports[loss.airport].name
        best = (
            "your best yet"
            if state.landed > session.to_beat
            else f"your best is {session.to_beat:,}"
        )
        note = f"Day {state.day} · {state.landed:,} landed · {best} · code {state.code}"
        self._draw_heading(canvas, head, said["endings"][loss.kind].format(airport=airport), note)
        cause, why = said["causes"][loss.kind][loss.cause]
        name, about = words.centred(_WIDEST_CHOICES, words.h).rows(words.h / 3, GROW)
        canvas.label(f"At the ring: {cause.lower()}", name, HEADING, canvas.theme.teal, CENTRE)
        style = largest_fitting(why, _WORDS, about.w, about.h)
        about = about.centred(even_width(why, style, about.w) + 1, about.h)
        canvas.paragraph(why, about, style, align=CENTRE)
        show_row(self, canvas, foot.centred(_WIDEST_BUTTONS, foot.h), self._endings, gap=GAP)
