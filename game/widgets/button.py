"""Buttons, rows of them, and switches."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal

from game.engine.actions import Actions
from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Grow, Point, Rect
from game.engine.motion import Eased
from game.engine.node import Node
from game.engine.theme import (
    BODY,
    MEDIUM_GAP,
    PROSE,
    QUICK_SECONDS,
    RADIUS,
    TINY_GAP,
    Color,
    Style,
    faded,
    mixed,
)
from game.widgets.icons import draw_icon

type Live[Value] = Value | Callable[[], Value]
Kind = Literal["plain", "primary", "ghost"]
DISABLED = 0.38
_DISABLED_FILL, _HOVER_GLOW, _PRESS_GLOW = 0.5, 0.09, 0.18
# A button's parts grow with its type, so these are in type sizes.
_ICON_WIDTH, _ICON_SIZE, _ICON_ROOM, _MARGINS, _SPARE_MARGINS = 2.3, 0.55, 1.5, 1.6, 1.2
_TRACK_WIDTH, _TRACK_HEIGHT, _KNOB, _SWITCH_WIDTH = 42, 24, 8, 52


def now[Value](live: Live[Value]) -> Value:
    """Returns the present value of something given as a value or as a function."""
    return live() if callable(live) else live


class Pressable(Node):
    """Anything that acts on a click, a tap, Enter or Space. A subclass draws it."""

    focusable = True
    cursor = "hand"

    def __init__(
        self,
        node_id: str,
        act: Callable[[], object],
        tip: Live[str] = "",
        enabled: Live[bool] = True,
    ) -> None:
        self.id, self.act, self._tip, self._enabled = node_id, act, tip, enabled
        self._glow = Eased(0.0, QUICK_SECONDS)

    @property
    def enabled(self) -> bool:
        return now(self._enabled)

    def tooltip(self) -> str:
        return now(self._tip)

    def lit(self, color: Color, canvas: Canvas) -> Color:
        """Returns the colour, brightened while the pointer is over this or pressing it."""
        target = 0.0
        if self.hovered and self.enabled:
            target = _PRESS_GLOW if self.pressed else _HOVER_GLOW
        glow = self._glow.to(target, canvas)
        return mixed(color, canvas.theme.text, glow) if glow else color

    def draw_glow(self, canvas: Canvas, rect: Rect, radius: float = RADIUS) -> None:
        """Draws a plate that shows only under the pointer, for a control with no face."""
        glow = self.lit(faded(canvas.theme.text, 0), canvas)
        if glow[3] > 0:
            canvas.box(rect, glow, radius)

    def press(self, at: Point) -> bool:
        return True

    def release(self, at: Point) -> None:
        if self.visible.contains(at) and self.enabled:
            self.act()

    def key(self, chord: str) -> bool:
        if chord in ("return", "space") and self.enabled:
            self.act()
        return chord in ("return", "space")


class Button(Pressable):
    """A label, an icon or both on a plate, which is lit while `on`."""

    def __init__(
        self,
        node_id: str,
        label: Live[str],
        act: Callable[[], object],
        *,
        tip: Live[str] = "",
        enabled: Live[bool] = True,
        on: Live[bool] = False,
        kind: Kind = "plain",
        icon: Live[str] = "",
        style: Style = BODY,
    ) -> None:
        super().__init__(node_id, act, tip, enabled)
        self.label, self._on, self._icon, self.kind, self.style = label, on, icon, kind, style

    @property
    def width(self) -> float:
        """The room that the label needs, with a comfortable margin."""
        label, size = now(self.label), self.style.size
        if not label:
            return size * _ICON_WIDTH
        room = _MARGINS + _ICON_ROOM if self._icon else _MARGINS
        return text_width(label, self.style) + size * room

    def draw(self, canvas: Canvas) -> None:
        theme, rect, style = canvas.theme, self.rect, self.style
        radius = RADIUS * max(1, style.size / PROSE.size)
        if now(self._on):
            fill, ink, style = theme.text, theme.panel, Style("bold", style.size)
        elif self.kind == "primary":
            fill, ink, style = theme.primary, theme.on_primary, Style("bold", style.size)
        elif self.kind == "ghost":
            fill, ink = faded(theme.text, 0), theme.text if self.hovered else theme.muted
        else:
            fill, ink = theme.control, theme.text
        if not self.enabled:
            fill, ink = faded(fill, _DISABLED_FILL), faded(ink, DISABLED)
        fill = self.lit(fill, canvas)
        if fill[3] > 0:
            canvas.box(rect, fill, radius)
        label, icon = now(self.label), now(self._icon)
        if icon:
            shift = (text_width(label, style) + style.size * 0.5) / 2 if label else 0
            draw_icon(canvas, icon, rect.cx - shift, rect.cy, ink, style.size * _ICON_SIZE)
            rect = rect.trim(left=style.size * _ICON_ROOM)
        if label:
            canvas.text(label, rect.cx, rect.cy, style, ink, CENTRE, rect.w - TINY_GAP)


def action_button(
    actions: Actions,
    name: str,
    label: Live[str] = "",
    *,
    on: Live[bool] = False,
    kind: Kind = "plain",
    icon: Live[str] = "",
    style: Style = BODY,
) -> Button:
    """Makes a button that takes its tip, its work and whether it is enabled from an action."""
    return Button(
        name,
        label,
        lambda: actions[name].run(),
        tip=lambda: actions[name].tip,
        enabled=lambda: actions[name].enabled(),
        on=on,
        kind=kind,
        icon=icon,
        style=style,
    )


def row_width(buttons: Sequence[Button], gap: float = MEDIUM_GAP) -> float:
    return sum(button.width for button in buttons) + gap * (len(buttons) - 1)


def show_row(
    parent: Node,
    canvas: Canvas,
    rect: Rect,
    buttons: Sequence[Button],
    align: float | None = None,
    gap: float = MEDIUM_GAP,
) -> Rect:
    """Fills `rect`, or with `align` keeps natural widths. Returns the room used."""
    if parent.router.hidden:
        buttons = [button for button in buttons if button.id not in parent.router.hidden]
    if align is not None:
        width = min(rect.w, row_width(buttons, gap))
        rect = Rect(rect.x + align * (rect.w - width), rect.y, width, rect.h)
    # Margins give way before labels do.
    sizes = [Grow(1, button.width - button.style.size * _SPARE_MARGINS) for button in buttons]
    for button, cell in zip(buttons, rect.columns(*sizes, gap=gap), strict=True):
        parent.show(button, canvas, cell)
    return rect


def choice_buttons(
    prefix: str,
    names: Mapping[str, str],
    current: Callable[[], object],
    choose: Callable[[str], object],
    tips: Mapping[str, str] | None = None,
    style: Style = BODY,
) -> list[Button]:
    """Makes one button for each choice, with the current one lit."""

    def is_current(key: str) -> bool:
        return current() == key

    return [
        Button(
            f"{prefix}.{key}",
            name,
            partial(choose, key),
            tip=tips[key] if tips else "",
            on=partial(is_current, key),
            style=style,
        )
        for key, name in names.items()
    ]


class Switch(Pressable):
    """A sliding on/off switch, with its label to the right."""

    def __init__(
        self, node_id: str, label: str, on: Live[bool], act: Callable[[], object], tip: str = ""
    ) -> None:
        super().__init__(node_id, act, tip)
        self.label, self._on = label, on
        self._knob = Eased()

    @property
    def width(self) -> float:
        return _SWITCH_WIDTH + text_width(self.label, BODY)

    def draw(self, canvas: Canvas) -> None:
        theme, rect = canvas.theme, self.rect
        on = self._knob.to(float(now(self._on)), canvas)
        end = _TRACK_HEIGHT / 2
        track = Rect(rect.x, rect.cy - end, _TRACK_WIDTH, _TRACK_HEIGHT)
        canvas.box(track, self.lit(mixed(theme.line, theme.text, on), canvas), end)
        x = track.x + end + (_TRACK_WIDTH - _TRACK_HEIGHT) * on
        canvas.dot(x, rect.cy, _KNOB, mixed(theme.muted, theme.panel, on))
        if self.label:
            ink = mixed(theme.muted, theme.text, on)
            canvas.label(self.label, rect.trim(left=_SWITCH_WIDTH), BODY, ink)
