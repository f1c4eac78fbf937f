"""One quiet line about the run, with a remedy."""

from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Point, Rect
from game.engine.motion import Throttled
from game.engine.node import Node
from game.engine.theme import MEDIUM_GAP, TICK
from game.experiment.coach import Remedy, advise
from game.experiment.settings import described
from game.panels.context import Context
from game.texts import texts
from game.widgets.button import Button
from game.widgets.popup import draw_sheet

_LOOK_EVERY = 1.0  # seconds
_MARGIN, _INSET, _BUTTON_HEIGHT, _CLOSE_WIDTH = 10, (12, 8), 38, 36
_HEIGHT, _NARROW_HEIGHT, _NARROW_BELOW_WIDTH = 58, 84, 600


class CoachLine(Node):
    id = "coach"

    def __init__(self, context: Context) -> None:
        self._context = context
        self._advice: tuple[str, Remedy] | None = None
        self._looks: Throttled[tuple[str, Remedy] | None] = Throttled(_LOOK_EVERY)
        self._dismissed: tuple[object, set[str]] = (None, set())
        self._remedy = Button(
            "coach.remedy", lambda: self._words("remedy"), self._apply, tip=self._change, style=TICK
        )
        self._close = Button(
            "coach.close", "", self._dismiss, icon="close", kind="ghost", tip="Dismiss"
        )

    def _words(self, part: str) -> str:
        return texts("coach")[self._advice[0]][part] if self._advice else ""

    def _change(self) -> str:
        return described(self._advice[1]) if self._advice else ""

    def _apply(self) -> None:
        if self._advice:
            workspace, words = self._context.workspace, self._change()
            playing = workspace.playing
            workspace.change(self._advice[1])
            workspace.playing = playing
            self._context.app.say(f"{words}. Undo takes it back.")

    def _dismiss(self) -> None:
        if self._advice:
            self._dismissed[1].add(self._advice[0])

    def has_advice(self, canvas: Canvas) -> bool:
        run = self._context.run
        if self._dismissed[0] is not run.history.origin:
            self._dismissed = (run.history.origin, set())
        kind = (run.history, run.settings)
        self._advice = self._looks.get(canvas, kind, run.version, lambda: advise(run))
        return self._advice is not None and self._advice[0] not in self._dismissed[1]

    def draw(self, canvas: Canvas) -> None:
        canvas.layer()
        canvas.depth += 1
        draw_sheet(canvas, self.rect)
        inner = self.rect.inset(*_INSET)
        words, remedy, close = inner.columns(GROW, self._remedy.width, _CLOSE_WIDTH, gap=MEDIUM_GAP)
        canvas.paragraph(self._words("text"), words, TICK, canvas.theme.gold, middle=True)
        self.show(self._remedy, canvas, remedy.centred(remedy.w, _BUTTON_HEIGHT))
        self.show(self._close, canvas, close.centred(_CLOSE_WIDTH, _BUTTON_HEIGHT))
        canvas.depth -= 1

    def press(self, at: Point) -> bool:
        return True


def coach_place(over: Rect) -> Rect:
    """Returns the coach's place, along the foot of the panel that it lies over."""
    height = _HEIGHT if over.w > _NARROW_BELOW_WIDTH else _NARROW_HEIGHT
    return over.inset(_MARGIN).trim(top=over.h - 2 * _MARGIN - height)
