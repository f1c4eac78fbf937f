"""The setup string, large enough for a class to copy."""

from collections.abc import Callable, Sequence

from game.engine.canvas import CENTRE, Canvas
from game.engine.fonts import largest_fitting, text_height
from game.engine.geometry import Rect
from game.engine.node import Node
from game.engine.theme import PROSE
from game.experiment.run import Run
from game.files.setup_string import left_out, write_setup
from game.flight.missions import Mission, missions
from game.widgets.dialog import Answer, Dialog


class ShareDialog(Dialog):
    width = 1100.0

    def __init__(self, setup: str, words: str, answers: Sequence[Answer] = ()) -> None:
        super().__init__("sharing", "Copied to the clipboard", (*answers, ("Done", None)))
        self.setup, self._words = setup, words

    def draw_content(self, parent: Node, canvas: Canvas, rect: Rect) -> float:
        width, room = rect.w - 40, canvas.bounds.h - 380
        style = largest_fitting(self.setup, (56, 44, 34, 26), width, room, "mono")
        plate = rect._replace(h=text_height(self.setup, style, width) + 40)
        canvas.card(plate, canvas.theme.ground)
        canvas.paragraph(self.setup, plate.inset(20), style, canvas.theme.gold, CENTRE)
        below = rect.trim(top=plate.h + 16)
        return plate.h + 24 + canvas.paragraph(self._words, below, PROSE, canvas.theme.muted)


def share_run(run: Run, save_experiment: Callable[[], object]) -> ShareDialog:
    setup = write_setup(run.settings)
    if missing := left_out(run):
        words = f"This string leaves out {missing}. The experiment file holds everything."
        return ShareDialog(setup, words, [("Save the experiment…", save_experiment)])
    return ShareDialog(
        setup, "Ctrl+V in Clear Air gives anyone the same reports, starting weights and run."
    )


def share_mission(mission: Mission) -> ShareDialog:
    if mission.id in missions():
        return ShareDialog(
            mission.title, "Everyone who picks this mission in Fly gets the same sky."
        )
    return ShareDialog(
        str(mission.seed), "In Fly, type this seed under Endless weather to get the same sky."
    )
