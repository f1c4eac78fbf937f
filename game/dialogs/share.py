"""The setup string, large enough for a class to copy."""

from collections.abc import Callable, Sequence

from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import largest_fitting, text_height
from game.engine.geometry import Rect
from game.engine.node import Node
from game.engine.theme import GAP, MEDIUM_GAP, PROSE
from game.experiment.run import Run
from game.files.setup_string import left_out, write_setup
from game.widgets.dialog import Answer, Dialog

_TYPE_SIZES, _PLATE_PADDING, _ROOM_AROUND = (56, 44, 34, 26), 20, 380


class ShareDialog(Dialog):
    """Shows what was copied, as large as it fits, over a sentence on how to use it."""

    width = 1100.0

    def __init__(self, setup: str, words: str, answers: Sequence[Answer] = ()) -> None:
        super().__init__("sharing", "Copied to the clipboard", (*answers, ("Done", None)))
        self.setup, self._words = setup, words

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        theme = canvas.theme
        width, room = rect.w - 2 * _PLATE_PADDING, canvas.bounds.h - _ROOM_AROUND
        style = largest_fitting(self.setup, _TYPE_SIZES, width, room, "mono")
        plate = rect._replace(h=text_height(self.setup, style, width) + 2 * _PLATE_PADDING)
        canvas.card(plate, theme.ground)
        canvas.paragraph(self.setup, plate.inset(_PLATE_PADDING), style, theme.gold, CENTRE)
        height = canvas.paragraph(self._words, rect.trim(top=plate.h + GAP), PROSE, theme.muted)
        return plate.h + GAP + height + MEDIUM_GAP


def share_run(run: Run, save_experiment: Callable[[], object]) -> ShareDialog:
    setup = write_setup(run.settings)
    if missing := left_out(run):
        words = f"This string leaves out {missing}. The experiment file holds everything."
        return ShareDialog(setup, words, [("Save the experiment…", save_experiment)])
    words = "Ctrl+V in Clear Air gives anyone the same data, starting weights and run."
    return ShareDialog(setup, words)


def share_sky(code: int, game: str) -> ShareDialog:
    words = f"For the same sky, type this code in Fly and choose “{game}”."
    return ShareDialog(str(code), words)
