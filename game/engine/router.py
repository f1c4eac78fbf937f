"""Hands each event to a node: the one owner of hit-testing, pointer capture and focus."""

import math
from collections.abc import Callable

from game.engine.canvas import Canvas
from game.engine.events import MOUSE, Contact, Input, Key, Signal, Typed, Wheel
from game.engine.geometry import Point
from game.engine.node import ARROWS, Interaction, Node

SLOP = 8.0  # a press that moves less than this is a click
_RESTING_SECONDS = 0.6


class Router(Interaction):
    def __init__(self, shortcut: Callable[[str], bool], paste: Callable[[], str]) -> None:
        super().__init__(paste)
        self._shortcut = shortcut
        self._root = Node()
        self._root.router = self
        self.last_pressed: Node | None = None
        self.pressed_at: Point = (0, 0)
        self._presses = 0
        self._moved = (0.0, (0.0, 0.0))  # when and where the finger last really moved
        self._partner: tuple[int, Point] | None = None
        self._bystanders: dict[int, Point] = {}  # other fingers, and where they came down
        self._first_reachable = 0

    @property
    def gesture(self) -> int | None:
        """A number for the press that is under way, so that one drag can be one undo."""
        return None if self._finger is None else self._presses

    def compose(self, canvas: Canvas, scene: Node) -> None:
        """Draw the scene and the overlays, and learn where everything is."""
        self.shown, self._first_reachable = [], 0
        self._root.show(scene, canvas, canvas.bounds)
        for overlay in self.overlays[:]:
            canvas.layer()
            canvas.depth += 1
            self._first_reachable = len(self.shown)
            self._root.show(overlay, canvas, overlay.place(canvas.bounds))
        reachable = self.reachable()
        if self.captor is not None and self.captor not in reachable:
            self._let_go()
        if self.focus is None or self.focus not in reachable:
            default = (self.overlays[-1] if self.overlays else scene).default_focus()
            self.focus = default if default and default in reachable else None
        if self.focus is None and self.overlays and self.by_keyboard:
            self.move_focus(1)
            canvas.frame.moving |= self.focus is not None
        changes = self.changes
        self._update_hover()
        canvas.frame.moving |= self.changes != changes

    def reachable(self) -> list[Node]:
        return self.shown[self._first_reachable :]

    def find(self, node_id: str) -> Node | None:
        return next((node for node in reversed(self.shown) if node.id == node_id), None)

    def node_at(self, at: Point) -> Node | None:
        return next((n for n in reversed(self.reachable()) if n.visible.contains(at)), None)

    def handle(self, event: Input) -> None:
        self.changes += not (
            isinstance(event, Contact) and event.phase == "move" and not self.captor
        )
        match event:
            case Contact():
                self._contact(event)
            case Wheel(steps) if self.hover:
                any(node.wheel(steps) for node in self.hover.lineage())
            case Key(chord, True):
                self.held_keys.add(chord.split("+")[-1])
                self._key(chord)
            case Key(chord, False):
                self.held_keys.discard(chord.split("+")[-1])
            case Typed(text) if self.focus:
                self.focus.typed(text)
            case Signal("blur"):
                self._let_go()
                self._finger = self._partner = None
                self.held_keys.clear()
                self._bystanders.clear()
            case Signal("leave") if self.captor is None:
                self.pointer = self.hover = None

    def _contact(self, contact: Contact) -> None:
        phase, at, finger = contact
        if phase == "down":
            if self._finger is None or finger in (self._finger, MOUSE):
                self._press(at, finger)
            elif self._finger == MOUSE:
                return
            elif self.captor and self.captor.pinch(1.0):
                self._partner = (finger, at)
            elif self.captor is None or self.time - self._moved[0] > _RESTING_SECONDS:
                self._press(at, finger)  # the earlier contact was a resting palm
            else:
                self._bystanders[finger] = at
        elif self._partner and finger == self._partner[0]:
            self._pinch(self.pointer, at)
            self._partner = (finger, at) if phase == "move" else None
        elif finger == self._finger or (finger == MOUSE and self._finger is None):
            if phase == "move":
                self._move(at)
            else:
                self._release(at)
        elif phase == "up":
            self._bystanders.pop(finger, None)
        elif math.dist(at, self._bystanders.get(finger, at)) > 3 * SLOP:
            node, resting = self.node_at(at), self.time - self._moved[0] > _RESTING_SECONDS
            if node and node.keeps_swipes and (resting or self._finger is None):
                self._press(at, finger)  # a finger that draws wins over one that rests

    def _press(self, at: Point, finger: int) -> None:
        self._let_go()
        if self._finger is not None and self.touching and self.pointer:
            self._bystanders[self._finger] = self.pointer
        self._bystanders.pop(finger, None)
        self._finger, self._partner, self._moved = finger, None, (self.time, at)
        self.pointer = self.pressed_at = at
        self.dragged = self.by_keyboard = False
        self._presses += 1
        self.focus = None
        target = self.node_at(at)
        if target is None:
            if self.overlays and self.overlays[-1].dismissible:
                self.close(self.overlays[-1])
            return
        self.captor = next((node for node in target.lineage() if node.press(at)), None)
        self.last_pressed = self.captor
        if self.captor and self.captor.takes_focus_on_press:
            self.focus = self.captor
        self._update_hover()

    def _move(self, at: Point) -> None:
        if self._partner:
            self._pinch(at, self._partner[1])
        self.pointer = at
        if math.dist(at, self._moved[1]) > SLOP:
            self._moved = (self.time, at)
        if self.captor is None:
            self._update_hover()
            return
        if not self.dragged and math.dist(at, self.pressed_at) > SLOP:
            self.dragged = True
            self._hand_swipe_to_scroller(self.captor, at)
        if self._partner is None:
            self.captor.drag(at)

    def _hand_swipe_to_scroller(self, captor: Node, at: Point) -> None:
        upright = abs(at[1] - self.pressed_at[1]) > abs(at[0] - self.pressed_at[0])
        scroller = next((node for node in captor.lineage() if node.scrolls), None)
        if self.touching and upright and scroller and not captor.keeps_swipes:
            captor.cancel()
            scroller.press(self.pressed_at)
            self.captor = scroller

    def _pinch(self, first: Point | None, second: Point) -> None:
        if self.captor and self._partner and self.pointer and first:
            before = math.dist(self.pointer, self._partner[1])
            self.captor.pinch(max(math.dist(first, second), 20) / max(before, 20))
            self.dragged = True

    def _release(self, at: Point) -> None:
        captor, self.captor = self.captor, None
        if self.touching:
            self.pointer = None
        if captor:
            captor.release(at)
        self._finger = self._partner = None
        self.still_since = math.inf  # no tooltip for what was just used

    def _let_go(self) -> None:
        captor, self.captor = self.captor, None
        if captor:
            captor.cancel()

    def _update_hover(self) -> None:
        hover = self.captor or (self.node_at(self.pointer) if self.pointer else None)
        if hover is not self.hover:
            self.hover, self.still_since = hover, self.time
            self.changes += 1

    def _key(self, chord: str) -> None:
        if chord in ("tab", "shift+tab"):
            self.move_focus(1 if chord == "tab" else -1)
            return
        start = self.focus or (self.overlays[-1] if self.overlays else None)
        if start and any(node.key(chord) for node in start.lineage()):
            return
        if not self.overlays:
            if self._shortcut(chord):
                return
            if chord == "escape":
                self.focus = None
            elif chord in ARROWS:
                self.move_focus_toward(*ARROWS[chord])
        elif chord == "escape" and self.overlays[-1].dismissible:
            self.close(self.overlays[-1])
        elif chord in ARROWS:
            self.move_focus_toward(*ARROWS[chord])
        elif chord == "f11":
            self._shortcut(chord)

    def move_focus(self, step: int) -> None:
        ring = [node for node in self.reachable() if node.focusable]
        if ring:
            index = ring.index(self.focus) + step if self.focus in ring else min(step, 0)
            self.focus_on(ring[index % len(ring)])

    def move_focus_toward(self, dx: int, dy: int) -> None:
        if self.focus is None:
            self.move_focus(1)
            return
        here, best = self.focus.rect, (math.inf, self.focus)
        for node in self.reachable():
            x, y = node.rect.cx - here.cx, node.rect.cy - here.cy
            ahead, aside = x * dx + y * dy, abs(x * dy + y * dx)
            if node.focusable and ahead > 1 and ahead + 2 * aside < best[0]:
                best = (ahead + 2 * aside, node)
        self.focus_on(best[1])
