"""A slider over a list of stops, or smooth between its ends."""

from collections.abc import Callable, Sequence

import numpy as np

from game.engine.canvas import RIGHT, Canvas
from game.engine.geometry import Point, Rect, clamp
from game.engine.motion import Eased, Memo
from game.engine.node import Node
from game.engine.theme import BAR_RADIUS, BODY, LINE_HEIGHT, NUMBER, QUICK_SECONDS, SMALL_GAP
from game.widgets.button import DISABLED, Live, now

HEIGHT = 58
_KNOB, _TRACK_RISE = 10, 18


class Slider(Node):
    """A knob on a track, under an optional line with its label and value."""

    focusable = True
    cursor = "hand"

    def __init__(
        self,
        node_id: str,
        label: Live[str],
        stops: Live[Sequence[float]],
        value: Callable[[], float],
        change: Callable[[float], object],
        *,
        show: Callable[[float], str] = "{:g}".format,
        tip: Live[str] = "",
        enabled: Live[bool] = True,
        live: Live[bool] = True,
        smooth: bool = False,
    ) -> None:
        """Unless it is `live`, a drag changes nothing until it is released."""
        self.id, self._label, self._stops = node_id, label, stops
        self._value, self._change, self._show = value, change, show
        self._tip, self._enabled, self._live, self._smooth = tip, enabled, live, smooth
        self._pending: float | None = None
        self._knob = Eased(seconds=QUICK_SECONDS)
        self._share: Memo[float] = Memo()

    def tooltip(self) -> str:
        return now(self._tip)

    @property
    def track(self) -> Rect:
        y = self.rect.bottom - _TRACK_RISE if now(self._label) else self.rect.cy
        width = max(1, self.rect.w - 2 * _KNOB)
        return Rect(self.rect.x + _KNOB, y - BAR_RADIUS, width, 2 * BAR_RADIUS)

    def share_of(self, value: float) -> float:
        """Returns how far along the track a value is. One between two stops sits between them."""
        stops = now(self._stops)
        return self._share.get(
            (value, stops), lambda: float(np.interp(value, stops, np.linspace(0, 1, len(stops))))
        )

    def draw(self, canvas: Canvas) -> None:
        theme, track = canvas.theme, self.track
        value = self._value() if self._pending is None else self._pending
        outer = canvas.opacity
        canvas.opacity = outer if now(self._enabled) else min(outer, DISABLED)
        if label := now(self._label):
            line = self.rect._replace(h=LINE_HEIGHT)
            used = canvas.label(self._show(value), line, NUMBER, theme.text, RIGHT)
            canvas.label(label, line.trim(right=used + SMALL_GAP), BODY, theme.muted)
        share = self.share_of(value)
        x = track.x + track.w * (share if self._smooth else self._knob.to(share, canvas))
        whole = track.inset(-_KNOB + 2, 0)
        canvas.box(whole, theme.control, BAR_RADIUS)
        canvas.box(whole._replace(w=x - whole.x), theme.muted, BAR_RADIUS)
        canvas.opacity = outer
        knob = theme.text if now(self._enabled) and outer == 1 else theme.muted
        canvas.dot(x, track.cy, _KNOB + 1 if self.hovered else _KNOB, knob)

    def press(self, at: Point) -> bool:
        if not self.router.touching:  # a finger may be about to scroll instead
            self._slide(at)
        return True

    def drag(self, at: Point) -> None:
        if self.router.dragged or not self.router.touching:
            self._slide(at)

    def release(self, at: Point) -> None:
        self._slide(at)
        pending, self._pending = self._pending, None
        if pending is not None and pending != self._value():
            self._change(pending)

    def cancel(self) -> None:
        self._pending = None

    def _slide(self, at: Point) -> None:
        if not now(self._enabled):
            return
        stops, track = now(self._stops), self.track
        place = clamp((at[0] - track.x) / track.w, 0, 1) * (len(stops) - 1)
        smooth = float(np.interp(place, range(len(stops)), stops))
        value = smooth if self._smooth else stops[round(place)]
        if not now(self._live):
            self._pending = value
        elif value != self._value():
            self._change(value)

    def key(self, chord: str) -> bool:
        if chord not in ("left", "right", "home", "end"):
            return False
        stops, value = now(self._stops), self._value()
        lower = [stop for stop in stops if stop < value]
        higher = [stop for stop in stops if stop > value]
        options = {"left": lower[-1:], "right": higher[:1], "home": lower[:1], "end": higher[-1:]}
        if now(self._enabled) and options[chord]:
            self._change(options[chord][0])
        return True
