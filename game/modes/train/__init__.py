"""Train: the main screen."""

import math
import time

from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Grow, Rect, clamp
from game.engine.retained import Retained
from game.engine.theme import BAR_PADDING, GAP, ROW_GAP, TRANSPORT_WIDTH
from game.modes.mode import TRAINING_SECONDS, Mode, bar_halves, is_portrait
from game.modes.train.coach import CoachLine, coach_place
from game.modes.train.filmstrip import Filmstrip
from game.modes.train.landscape import LossMap, LossTerrain
from game.modes.train.map_panel import TrainMap
from game.modes.train.readouts import Readouts
from game.modes.train.timeline import Timeline
from game.panels.context import Context
from game.panels.controls import Controls
from game.panels.inspector import Inspector
from game.panels.network import NetworkPanel
from game.panels.transport import Transport
from game.views.relief import Relief

_TABS = {
    "controls": "Dials",
    "network": "Net",
    "inspector": "Inspect",
    "loss2d": "Contours",
    "loss3d": "Terrain",
}
_CONTROLS = 320


class TrainMode(Mode):
    name, title, about = "train", "Train", "watch the net learn"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.relief, self.filmstrip, self.controls = Relief(), Filmstrip(context), Controls(context)
        network = NetworkPanel(context)
        self._map = TrainMap(context, pointed=lambda: network.diagram.pointed)
        self.add_panels(
            self._map,
            network,
            Inspector(context, context.snapshot),
            self.filmstrip,
            LossMap(context, self.relief),
            LossTerrain(context, self.relief),
            Timeline(context),
        )
        workspace = context.workspace
        self._transport = Retained(Transport(context.actions, "", lambda: workspace, "Train"))
        self._controls, self._readouts = Retained(self.controls), Readouts(context)
        self._coach = CoachLine(context)
        self._tabs = self.tab_buttons(_TABS)
        add = self.add_action
        add("play", "Train or pause", workspace.toggle, "space")
        add(
            "back",
            "Back one epoch",
            lambda: workspace.step(-1),
            "left",
            enabled=lambda: context.run.epoch > 0,
        )
        add("forward", "On one epoch", lambda: workspace.step(1), "right")
        add(
            "gradients",
            "Gradient bars on or off",
            context.layout.toggle_gradient_bars,
            "shift+g",
        )
        add("reset", "New starting weights on the same reports", workspace.reset, "r")
        add("faster", "Train faster", lambda: context.app.say(workspace.pace.shift(1)), "up")
        add("slower", "Train slower", lambda: context.app.say(workspace.pace.shift(-1)), "down")
        add(
            "random",
            "File one report from a random place",
            lambda: context.edit(workspace.random_report()),
        )
        add(
            "fold",
            "Fold the map from stage to stage",
            self.filmstrip.toggle,
            "f",
            enabled=lambda: workspace.ready,
        )

    def leave(self) -> None:
        self.context.workspace.pause()

    def tick(self, seconds: float) -> bool:
        workspace = self.context.workspace
        moving = self.filmstrip.tick(seconds) or workspace.playing
        moving |= self._map.editor.tick()
        workspace.work(
            seconds,
            time.perf_counter() + TRAINING_SECONDS * (2 if math.isinf(workspace.pace.speed) else 1),
        )
        return moving

    def arrange(self, canvas: Canvas, rect: Rect) -> None:
        bar_height = 164 if rect.h > 860 else 140
        if is_portrait(rect):
            sky, middle, film, bar = rect.rows(Grow(1.3), GROW, 170, 2 * bar_height - 20, gap=GAP)
            self._show_controls(canvas, sky._replace(w=_CONTROLS))
            self.show_panel(canvas, "map", sky.trim(left=_CONTROLS + GAP))
            self._show_details(canvas, middle, [])
        else:
            tabbed = ["controls"] if rect.w < 1200 else []
            if not tabbed:
                self._show_controls(canvas, rect._replace(w=_CONTROLS))
                rect = rect.trim(left=_CONTROLS + GAP)
            top, bar = rect.rows(GROW, bar_height, gap=GAP)
            sky, side = top.columns(
                clamp(top.h - 94, 380, top.w - (420 if top.w < 1300 else 760)), GROW, gap=GAP
            )
            self.show_panel(canvas, "map", sky)
            details, film = side.rows(
                GROW, clamp(side.w / 7 + 80, 140, 194 if side.h > 680 else 150), gap=GAP
            )
            self._show_details(canvas, details, tabbed)
        self.show_panel(canvas, "filmstrip", film)
        if self._coaching and not canvas.frame.still and self._coach.has_advice(canvas):
            self.show(self._coach, canvas, coach_place(film))
        self._show_bottom(canvas, bar)

    @property
    def _coaching(self) -> bool:
        workspace = self.context.workspace
        return (
            workspace.ready and workspace.purpose == "own" and self.context.app.preferences().coach
        )

    def _show_controls(self, canvas: Canvas, rect: Rect) -> None:
        self.controls.tabs = ()
        self._controls.show(self, canvas, rect, self.controls.shows)

    def _show_details(self, canvas: Canvas, rect: Rect, tabbed: list[str]) -> None:
        """Whatever has no room of its own joins the tabs."""
        if rect.w >= 650:
            network, rect = rect.columns(Grow(1.3, 310), Grow(1, 324), gap=GAP)
            self.show_panel(canvas, "network", network)
        else:
            tabbed = [*tabbed, "network"]
        names = [*tabbed, "inspector", "loss2d", "loss3d"]
        current = self.context.layout.tab
        if current not in names:
            current = "network" if "network" in names else "loss3d"
        tabs = [self._tabs[name] for name in names]
        if current == "controls":
            self.controls.tabs = tabs
            self.show(self.controls, canvas, rect)
        else:
            self.show_panel(canvas, current, rect, tabs)

    def _show_transport(self, canvas: Canvas, rect: Rect) -> None:
        workspace = self.context.workspace
        self._transport.show(
            self, canvas, rect, (workspace.playing, workspace.pace.speed, workspace.run.epoch > 0)
        )

    def _show_bottom(self, canvas: Canvas, rect: Rect) -> None:
        canvas.card(rect, canvas.theme.panel)
        inner = rect.inset(*BAR_PADDING)
        if inner.h > 200:
            timeline, lower = inner.rows(GROW, GROW, gap=ROW_GAP)
            transport, readouts = lower.columns(GROW, GROW, gap=40)
        else:
            sides = (330, 350) if inner.w > 1200 else (256, 276)
            transport, timeline, readouts = inner.columns(sides[0], GROW, sides[1], gap=GAP)
        self._show_transport(canvas, transport)
        self.show_panel(canvas, "timeline", timeline)
        self.show(self._readouts, canvas, readouts)

    def draw_bar(self, canvas: Canvas, rect: Rect) -> None:
        transport, readouts = bar_halves(rect, TRANSPORT_WIDTH)
        self._show_transport(canvas, transport)
        self.show(self._readouts, canvas, readouts)
