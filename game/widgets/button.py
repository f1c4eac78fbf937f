"""Buttons, rows of them, and switches."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal, TypeAlias, TypeVar

from game.engine.actions import Actions
from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import text_width
from game.engine.geometry import Grow, Point, Rect
from game.engine.motion import Eased
from game.engine.node import Node
from game.engine.theme import BODY, MEDIUM_GAP, RADIUS, Color, Style, faded, mixed
from game.widgets.icons import draw_icon

Value = TypeVar("Value")
Live: TypeAlias = Value | Callable[[], Value]
Kind = Literal["plain", "primary", "ghost"]
DISABLED = 0.38


def now(live: Live[Value]) -> Value:
    return live() if callable(live) else live


class Pressable(Node):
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
        self._glow = Eased(0.0, 0.15)

    @property
    def enabled(self) -> bool:
        return now(self._enabled)

    def tooltip(self) -> str:
        return now(self._tip)

    def lit(self, color: Color, canvas: Canvas) -> Color:
        """The colour, answering the pointer."""
        target = 0.0
        if self.hovered and self.enabled:
            target = 0.18 if self.pressed else 0.09
        glow = self._glow.to(target, canvas)
        return mixed(color, canvas.theme.text, glow) if glow else color

    def draw_glow(self, canvas: Canvas, rect: Rect, radius: float = RADIUS) -> None:
        """For one with no face of its own: a plate that shows only under the pointer."""
        if (glow := self.lit(faded(canvas.theme.text, 0), canvas))[3]:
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
        """What the label needs, with a comfortable margin."""
        label, size = now(self.label), self.style.size
        if not label:
            return size * 2.3
        return text_width(label, self.style) + size * (3.1 if self._icon else 1.6)

    def draw(self, canvas: Canvas) -> None:
        theme, rect, style = canvas.theme, self.rect, self.style
        radius = RADIUS * max(1, style.size / 20)
        if now(self._on):
            fill, ink, style = theme.text, theme.panel, Style("bold", style.size)
        elif self.kind == "primary":
            fill, ink, style = theme.primary, theme.on_primary, Style("bold", style.size)
        elif self.kind == "ghost":
            fill, ink = faded(theme.text, 0), theme.text if self.hovered else theme.muted
        else:
            fill, ink = theme.control, theme.text
        if not self.enabled:
            fill, ink = faded(fill, 0.5), faded(ink, DISABLED)
        if (fill := self.lit(fill, canvas))[3]:
            canvas.box(rect, fill, radius)
        label, icon = now(self.label), now(self._icon)
        if icon:
            shift = (text_width(label, style) + style.size * 0.5) / 2 if label else 0
            draw_icon(canvas, icon, rect.cx - shift, rect.cy, ink, style.size * 0.55)
            rect = rect.trim(left=style.size * 1.5)
        if label:
            canvas.text(label, rect.cx, rect.cy, style, ink, CENTRE, rect.w - 4)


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
    widths = [button.width for button in buttons]
    if align is not None:
        width = min(rect.w, sum(widths) + gap * (len(widths) - 1))
        rect = Rect(rect.x + align * (rect.w - width), rect.y, width, rect.h)
    # Margins give way before labels do.
    sizes = [Grow(1, w - b.style.size * 1.2) for w, b in zip(widths, buttons, strict=True)]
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
    """Tabs: one button for each choice, with the current one lit."""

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
    def __init__(
        self, node_id: str, label: str, on: Live[bool], act: Callable[[], object], tip: str = ""
    ) -> None:
        super().__init__(node_id, act, tip)
        self.label, self._on = label, on
        self._knob = Eased()

    @property
    def width(self) -> float:
        return 52 + text_width(self.label, BODY)

    def draw(self, canvas: Canvas) -> None:
        theme, rect = canvas.theme, self.rect
        on = self._knob.to(float(now(self._on)), canvas)
        track = Rect(rect.x, rect.cy - 12, 42, 24)
        canvas.box(track, self.lit(mixed(theme.line, theme.text, on), canvas), 12)
        canvas.dot(track.x + 12 + 18 * on, rect.cy, 8, mixed(theme.muted, theme.panel, on))
        if self.label:
            canvas.label(self.label, rect.trim(left=52), BODY, mixed(theme.muted, theme.text, on))
