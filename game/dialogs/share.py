"""The setup string, large enough for a class to copy."""

from collections.abc import Callable

from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import text_height
from game.engine.geometry import Rect
from game.engine.node import Node
from game.engine.theme import Style
from game.experiment.run import Run
from game.files.setup_string import left_out, write_setup
from game.widgets.dialog import TEXT, Answer, Dialog


class ShareDialog(Dialog):
    width = 1100.0

    def __init__(self, run: Run, save_experiment: Callable[[], object]) -> None:
        self.setup, missing = write_setup(run.settings), left_out(run)
        self._words = "Ctrl+V in Clear Air gives anyone the same reports, starting weights and run."
        answers: list[Answer] = [("Done", None)]
        if missing:
            self._words = f"This string leaves out {missing}. The experiment file holds everything."
            answers = [("Save the experiment…", save_experiment), ("Done", None)]
        super().__init__("sharing", "Copied to the clipboard", answers)

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        styles = [Style("mono", size) for size in (56, 44, 34, 26)]
        width, room = rect.w - 40, canvas.bounds.h - 380
        style = next((s for s in styles if text_height(self.setup, s, width) <= room), styles[-1])
        plate = rect._replace(h=text_height(self.setup, style, width) + 40)
        canvas.card(plate, canvas.theme.ground)
        canvas.paragraph(self.setup, plate.inset(20), style, canvas.theme.gold, CENTRE)
        below = rect.trim(top=plate.h + 16)
        return plate.h + 24 + canvas.paragraph(self._words, below, TEXT, canvas.theme.muted)
