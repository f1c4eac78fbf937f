"""What every mode has, and how it shows one or two panels large."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.theme import GAP, MEDIUM_GAP, ROW_GAP
from game.experiment.run import Run
from game.panels.context import Context
from game.panels.panel import Panel
from game.widgets.button import Button

TRAINING_SECONDS = 0.005  # of each frame; under load, training slows and the frame rate does not
_ONE_LINE_BAR_FROM_WIDTH, _TWO_LINE_BAR_FROM_HEIGHT, _BAR_INSET = 700, 80, (10, 8)
SIDE_BAR_FROM_ASPECT, SIDE_BAR_WIDTH = 1.6, 330
_PORTRAIT_FROM_ASPECT, _PORTRAIT_FROM_HEIGHT = 0.95, 1100


class Mode(Node):
    """A mode is one screen of panels, with its own layout and actions."""

    name = title = about = ""
    bar_height = 62.0
    has_pad = False  # while the data is pictures

    def __init__(self, context: Context) -> None:
        self.context, self.id = context, f"{self.name}.mode"
        self._panels: dict[str, Panel] = {}
        self._picture_panels: dict[str, Panel] = {}
        self.active = False

    def add_panels(self, *panels: Panel, presented: Sequence[str] = ()) -> None:
        """The presenter layout starts with `presented`, or else with the first two."""
        self._panels |= {panel.id: panel for panel in panels}
        self.usual = list(presented or self._panels)[:2]
        self.context.layout.presented.setdefault(self.name, self.usual)

    def add_picture_panels(self, *panels: Panel, without: Sequence[str] = ()) -> None:
        """While the data is pictures, each takes the place of the panel with its id."""
        kept = {name: panel for name, panel in self._panels.items() if name not in without}
        self._picture_panels = kept | {panel.id: panel for panel in panels}

    @property
    def fills_window(self) -> bool:
        """While it does, it has no panels and the app shows no bar."""
        return False

    @property
    def on_pictures(self) -> bool:
        return bool(self._picture_panels) and self.context.run.data.schema.is_pictures

    @property
    def panels(self) -> dict[str, Panel]:
        return self._picture_panels if self.on_pictures else self._panels

    @property
    def presented(self) -> list[str]:
        names = [name for name in self.context.layout.presented[self.name] if name in self.panels]
        return names or [*self.panels][:1]

    def add_action(
        self, name: str, about: str, run: Callable[[], object], *keys: str,
        enabled: Callable[[], bool] = lambda: True,
    ) -> None:  # fmt: skip
        """Adds an action that works in this mode only."""
        self.context.actions.add(
            name, about, run, *keys, enabled=lambda: self.active and enabled(), group=self.title
        )

    def tab_buttons(self, names: Mapping[str, str]) -> dict[str, Button]:
        """Makes tabs. They are shown on the panel in front, so the one on its own panel is lit."""

        def choose(key: str) -> None:
            self.context.layout.show_tab(key)
            self.context.app.describe(key, False)

        def is_current(key: str) -> bool:
            panel = tabs[key].parent
            return panel is not None and panel.id == key

        tabs: dict[str, Button] = {
            key: Button(f"tab.{key}", name, partial(choose, key), on=partial(is_current, key))
            for key, name in names.items()
        }
        return tabs

    def show_panel(
        self, canvas: Canvas, name: str, rect: Rect, tabs: Sequence[Button] = ()
    ) -> None:
        self.panels[name].tabs = tabs
        self.show(self.panels[name], canvas, rect)

    def bring(self, panel: str) -> None:
        """Makes a panel visible, whatever the layout."""
        self.context.layout.show_tab(panel)
        if panel in self.panels and panel not in self.presented:
            self.context.layout.toggle_presented(self.name, panel)

    def dials_context(self) -> Context:
        """Returns what the drawer of dials works on."""
        return self.context

    def subject(self) -> Run:
        """Returns the run that this mode's pictures are of."""
        return self.context.run

    def pose(self, share: float | None, epoch: int) -> None:
        """Gets into place for a picture: a shot, or one a `share` of the way into a clip."""
        if self.on_pictures and self.context.selection.pad.pixels is None:
            self.context.selection.pad.step(1)

    def check(self) -> None:
        """Raises a UserError if the mode cannot be entered."""

    def enter(self) -> None: ...

    def leave(self) -> None: ...

    def tick(self, seconds: float) -> bool:
        """Returns whether anything moved."""
        return False

    def draw(self, canvas: Canvas) -> None:
        context, rect = self.context, self.rect
        if not context.large:
            self.arrange(canvas, rect)
            return
        enlarged = context.layout.enlarged
        self.arrange_large(canvas, rect, [enlarged] if enlarged in self.panels else self.presented)

    def arrange_large(self, canvas: Canvas, rect: Rect, names: list[str]) -> None:
        """Places one or two panels, over the bar."""
        lines = 2 if rect.w < _ONE_LINE_BAR_FROM_WIDTH else 1
        stage, bar = rect.rows(GROW, self.bar_height * lines, gap=MEDIUM_GAP)
        columns, rows = (len(names), 1) if stage.w > stage.h else (1, len(names))
        cells = stage.grid(columns, rows, MEDIUM_GAP)
        for name, cell in zip(names, cells, strict=True):
            self.show_panel(canvas, name, cell)
        canvas.card(bar, canvas.theme.panel)
        self.draw_bar(canvas, bar.inset(*_BAR_INSET))

    def arrange(self, canvas: Canvas, rect: Rect) -> None:
        """Places the panels, when none is enlarged or presented."""
        raise NotImplementedError

    def draw_bar(self, canvas: Canvas, rect: Rect) -> None:
        """Draws the transport in one line, under enlarged panels."""
        raise NotImplementedError


def is_portrait(rect: Rect) -> bool:
    return rect.h > max(_PORTRAIT_FROM_ASPECT * rect.w, _PORTRAIT_FROM_HEIGHT)


def bar_halves(rect: Rect, first: float) -> tuple[Rect, ...]:
    """Splits a bar side by side, or one half over the other where it has two lines."""
    if rect.h > _TWO_LINE_BAR_FROM_HEIGHT:
        return rect.rows(GROW, GROW, gap=ROW_GAP)
    return rect.columns(first, GROW, gap=GAP)
