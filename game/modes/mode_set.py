"""The five modes around one workspace."""

from collections.abc import Callable
from functools import partial

from game.engine.actions import Actions
from game.experiment.selection import Selection
from game.experiment.workspace import Workspace
from game.files.memory import Scores
from game.modes.fly import FlyMode
from game.modes.fly.shift.session import Session
from game.modes.inference import InferenceMode
from game.modes.mode import Mode
from game.modes.race import RaceMode
from game.modes.single_pass import PassMode
from game.modes.train import TrainMode
from game.panels.context import AppServices, Context
from game.panels.layout import Layout
from game.panels.pictures.actions import add_pad_actions


class ModeSet:
    """A set shares nothing with another but the app, so a lesson can have one of its own."""

    def __init__(
        self,
        app: AppServices,
        scores: Scores,
        keep_scores: Callable[[Scores], object],
        session: Session,
        workspace: Workspace,
        layout: Layout,
    ) -> None:
        self.workspace, self.layout, self.actions = workspace, layout, Actions(app.actions)
        self.selection = Selection(workspace, on_select=partial(layout.show_tab, "inspector"))
        self.context = context = Context(app, workspace, self.selection, layout, self.actions)
        self.train = TrainMode(context)
        self.single_pass = PassMode(context)
        self.inference = InferenceMode(context)
        self.race = RaceMode(context, to_train=partial(self.switch, "train"))
        self.fly = FlyMode(context, scores, keep_scores, session)
        modes = (self.train, self.single_pass, self.inference, self.race, self.fly)
        self.by_name: dict[str, Mode] = {mode.name: mode for mode in modes}
        self.current: Mode = self.train
        self.current.active = True
        add_pad_actions(context, lambda: self.current.has_pad)

    def switch(self, name: str) -> None:
        before, after = self.current, self.by_name[name]
        if after is not before:
            after.check()
            before.leave()
            self.current, before.active, after.active = after, False, True
            self.layout.shrink()
            after.enter()
