"""What every mode has, and how it shows one or two panels large."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from game.desk import Desk
from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.experiment.run import Run
from game.panels.panel import Panel
from game.widgets.button import Button

TRAINING_SECONDS = 0.005  # of each frame; under load, training slows and the frame rate does not


class Mode(Node):
    name = title = about = ""
    bar_height = 62.0

    def __init__(self, desk: Desk) -> None:
        self.desk, self.id = desk, f"{self.name}.mode"
        self.panels: dict[str, Panel] = {}
        self.presented: list[str] = []  # what the presenter layout shows

    def add_panels(self, *panels: Panel) -> None:
        self.panels |= {panel.id: panel for panel in panels}
        self.presented = list(self.panels)[:2]

    def add_action(
        self, name: str, about: str, run: Callable[[], object], *keys: str,
        enabled: Callable[[], bool] = lambda: True,
    ) -> None:  # fmt: skip
        """An action that works in this mode only."""
        self.desk.actions.add(
            name,
            about,
            run,
            *keys,
            enabled=lambda: self.desk.mode == self.name and enabled(),
            group=self.title,
        )

    def tab_buttons(
        self, names: Mapping[str, str], current: Callable[[], str]
    ) -> dict[str, Button]:
        def choose(key: str) -> None:
            self.desk.tab = key
            self.desk.describe(key, False)

        def is_current(key: str) -> bool:
            return current() == key

        return {
            key: Button(f"tab.{key}", name, partial(choose, key), on=partial(is_current, key))
            for key, name in names.items()
        }

    def show_panel(
        self, canvas: Canvas, name: str, rect: Rect, tabs: Sequence[Button] = ()
    ) -> None:
        self.panels[name].tabs = tabs
        self.show(self.panels[name], canvas, rect)

    def bring(self, panel: str) -> None:
        """Makes a panel visible, whatever the layout."""
        self.desk.tab = panel
        if panel in self.panels and panel not in self.presented:
            self.presented = [self.presented[0], panel]

    def dials_desk(self) -> Desk:
        return self.desk

    def subject(self) -> Run:
        """The run that this mode's pictures are of."""
        return self.desk.run

    def pose(self, share: float | None, epoch: int) -> None:
        """Get into place for a picture: a shot, or one a `share` of the way into a clip."""

    def check(self) -> None:
        """Raises a UserError if the mode cannot be entered."""

    def enter(self) -> None: ...

    def leave(self) -> None: ...

    def tick(self, seconds: float) -> bool:
        """Returns whether anything moved."""
        return False

    def draw(self, canvas: Canvas) -> None:
        desk, rect = self.desk, self.rect
        if not desk.large:
            self.arrange(canvas, rect)
            return
        names = [desk.enlarged] if desk.enlarged in self.panels else self.presented
        stage, bar = rect.rows(GROW, self.bar_height * (2 if rect.w < 700 else 1), gap=8)
        cells = stage.grid(len(names), 1, 8) if stage.w > stage.h else stage.grid(1, len(names), 8)
        for name, cell in zip(names, cells, strict=True):
            self.show_panel(canvas, name, cell)
        canvas.card(bar, canvas.theme.panel)
        self.draw_bar(canvas, bar.inset(10, 8))

    def arrange(self, canvas: Canvas, rect: Rect) -> None:
        raise NotImplementedError

    def draw_bar(self, canvas: Canvas, rect: Rect) -> None:
        """The transport in one line, under enlarged panels."""
        raise NotImplementedError


def is_portrait(rect: Rect) -> bool:
    return rect.h > max(0.95 * rect.w, 1100)


def bar_halves(rect: Rect, first: float) -> tuple[Rect, ...]:
    """Side by side, or one over the other on a portrait screen."""
    return rect.rows(GROW, GROW, gap=10) if rect.h > 80 else rect.columns(first, GROW, gap=16)
