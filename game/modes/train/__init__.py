"""Train: the main screen."""

import math
import time
from collections.abc import Sequence

from game.data.weather.reports import is_air
from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Grow, Rect, clamp
from game.engine.retained import Retained
from game.engine.theme import BAR_PADDING, GAP, HEADING, MEDIUM_GAP, ROW_GAP
from game.experiment.new_rows import random_row
from game.modes.mode import (
    SIDE_BAR_FROM_ASPECT,
    SIDE_BAR_WIDTH,
    TRAINING_SECONDS,
    Mode,
    bar_halves,
    is_portrait,
)
from game.modes.train.coach import CoachLine, coach_place
from game.modes.train.columns import Columns
from game.modes.train.filmstrip import Filmstrip
from game.modes.train.landscape import LossMap, LossTerrain
from game.modes.train.map_panel import TrainMap
from game.modes.train.mistakes import Mistakes
from game.modes.train.picture_folding import PictureFolding
from game.modes.train.picture_mistakes import PictureMistakes
from game.modes.train.readouts import Readouts
from game.modes.train.timeline import Timeline
from game.panels.context import Context
from game.panels.controls import Controls
from game.panels.inspector import Inspector
from game.panels.network import NetworkPanel
from game.panels.pictures.inspector import PictureInspector
from game.panels.pictures.network import PictureNetwork, pad_flow
from game.panels.pictures.pad import PadPanel
from game.panels.transport import Transport
from game.views.relief import Relief

_TABS = {
    "controls": "Dials",
    "network": "Net",
    "mistakes": "Mistakes",
    "inspector": "Inspect",
    "filmstrip": "Folding",
    "loss2d": "Contours",
    "loss3d": "Terrain",
}
_CONTROLS_WIDTH = 320
_CONTROLS_TABBED_BELOW_WIDTH, _NETWORK_TABBED_BELOW_WIDTH = 1200, 678
_PORTRAIT_MAP, _NETWORK_AND_TABS = Grow(1.3), (Grow(1.3, 310), Grow(1, 352))
_NARROWEST_MAP, _MAP_EXTRA_HEIGHT = 380, 94  # its title and tools make the panel taller than wide
_SLICE_EXTRA_HEIGHT, _COLUMNS_HEIGHT, _COLUMNS_SHARE = 74, 262, 0.33
_NARROW_SIDE, _WIDE_SIDE, _WIDE_SIDE_FROM_WIDTH = 420, 760, 1300
_SHORTEST_FILM, _FILM_HEIGHT, _TALL_FILM_HEIGHT, _PORTRAIT_FILM_HEIGHT = 140, 150, 194, 170
_TALL_FILM_FROM_HEIGHT, _THUMBNAILS_ACROSS, _FILM_EXTRA_HEIGHT = 680, 7, 80
_PAD_SHARES, _THREE_ACROSS_FROM_WIDTH, _NETWORK_BESIDE_FROM_WIDTH = (0.47, 0.32), 1240, 820
_FOLDING_BELOW_FROM_HEIGHT, _FOLDING_EXTRA_HEIGHT = 700, 70
_BAR_HEIGHT, _TALL_BAR_HEIGHT, _TALL_BAR_FROM_HEIGHT = 140, 164, 860
_TWO_ROW_BAR_FROM_HEIGHT, _TWO_ROW_BAR_GAP, _WIDE_BAR_FROM_WIDTH = 200, 40, 1200
_BAR_TRANSPORT_WIDTH = 444  # which leaves room for five figures beside it
_SIDE_BAR_ROWS = (44, 170, GROW, 112)
_BAR_ENDS, _WIDE_BAR_ENDS = (256, 286), (330, 370)  # the transport's width, and the readouts'


class TrainMode(Mode):
    name, title, about = "train", "Train", "watch the net learn"
    has_pad = True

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
            Mistakes(context),
            Columns(context),
        )
        pad = context.selection.pad
        self.add_picture_panels(
            PadPanel(context),
            PictureNetwork(context, context.snapshot, pad_flow(context)),
            PictureInspector(context, context.snapshot, lambda: pad.stages),
            PictureFolding(context),
            PictureMistakes(context),
            without=("columns",),
        )
        workspace = context.workspace
        self._transport = Retained(Transport(context.actions, "", lambda: workspace, "Train"))
        self._controls, self._readouts = (
            Retained(self.controls),
            Readouts(context, self._open_mistakes),
        )
        self._coach = CoachLine(context)
        self._tabs = self.tab_buttons(_TABS)

        def has_trained() -> bool:
            return context.run.epoch > 0

        add = self.add_action
        add("play", "Train or pause", workspace.toggle, "space")
        add("back", "Back one epoch", lambda: workspace.step(-1), "left", enabled=has_trained)
        add("forward", "On one epoch", lambda: workspace.step(1), "right")
        add("gradients", "Gradient bars on or off", context.layout.toggle_gradient_bars, "shift+g")
        add("reset", "New starting weights on the same data", workspace.reset, "r")
        add("faster", "Train faster", lambda: context.app.say(workspace.pace.shift(1)), "up")
        add("slower", "Train slower", lambda: context.app.say(workspace.pace.shift(-1)), "down")
        add(
            "random",
            "Add one example at a random place",
            lambda: context.edit(random_row(context.run, context.selection.slice)),
            enabled=lambda: not self.on_pictures,
        )
        add("shares", "Each neuron's share of a curve", context.layout.toggle_shares, "n")
        add(
            "valleys",
            "Slice the terrain through this net and the one before Reset",
            context.layout.toggle_valleys,
            enabled=lambda: workspace.last_net is not None,
        )
        add(
            "best",
            "Go to the best held-out epoch",
            self._go_to_best,
            "shift+b",
            enabled=self._has_best,
        )
        add(
            "fold",
            "Fold the map from stage to stage",
            self.filmstrip.toggle,
            "f",
            enabled=lambda: workspace.ready and not self.on_pictures,
        )

    def _open_mistakes(self) -> None:
        layout = self.context.layout
        self.bring("mistakes")
        if layout.enlarged:
            layout.shrink()
            layout.toggle_enlarged("mistakes")
        self.context.app.describe("readouts", False)

    def _has_best(self) -> bool:
        return self.context.run.history.best_held_epoch(self.context.run.end) is not None

    def _go_to_best(self) -> None:
        run = self.context.run
        self.context.workspace.seek(run.history.best_held_epoch(run.end) or 0)

    def leave(self) -> None:
        self.context.workspace.pause()

    def tick(self, seconds: float) -> bool:
        workspace = self.context.workspace
        moving = self.filmstrip.tick(seconds) or workspace.playing
        moving |= self._map.editor.tick() | self.context.selection.pad.tick(seconds)
        budget = 2 * TRAINING_SECONDS if math.isinf(workspace.pace.speed) else TRAINING_SECONDS
        workspace.work(seconds, time.perf_counter() + budget)
        return moving

    def arrange(self, canvas: Canvas, rect: Rect) -> None:
        bar_height = _TALL_BAR_HEIGHT if rect.h > _TALL_BAR_FROM_HEIGHT else _BAR_HEIGHT
        has_columns = self.context.selection.slice.is_partial
        if self.on_pictures:
            self._arrange_for_pictures(canvas, rect, bar_height)
            return
        if is_portrait(rect):
            bar_height = 2 * (bar_height - ROW_GAP)
            film_height: float = _COLUMNS_HEIGHT if has_columns else _PORTRAIT_FILM_HEIGHT
            heights = (_PORTRAIT_MAP, GROW, film_height, bar_height)
            sky, middle, film, bar = rect.rows(*heights, gap=GAP)
            self._show_controls(canvas, sky._replace(w=_CONTROLS_WIDTH))
            self.show_panel(canvas, "map", sky.trim(left=_CONTROLS_WIDTH + GAP))
            self._show_details(canvas, middle, [])
        else:
            tabbed = ["controls"] if rect.w < _CONTROLS_TABBED_BELOW_WIDTH else []
            if not tabbed:
                self._show_controls(canvas, rect._replace(w=_CONTROLS_WIDTH))
                rect = rect.trim(left=_CONTROLS_WIDTH + GAP)
            top, bar = rect.rows(GROW, bar_height, gap=GAP)
            least_side = _NARROW_SIDE if top.w < _WIDE_SIDE_FROM_WIDTH else _WIDE_SIDE
            extra = _MAP_EXTRA_HEIGHT + (_SLICE_EXTRA_HEIGHT if has_columns else 0)
            map_width = clamp(top.h - extra, _NARROWEST_MAP, top.w - least_side)
            sky, side = top.columns(map_width, GROW, gap=GAP)
            self.show_panel(canvas, "map", sky)
            tallest = _TALL_FILM_HEIGHT if side.h > _TALL_FILM_FROM_HEIGHT else _FILM_HEIGHT
            wanted = side.w / _THUMBNAILS_ACROSS + _FILM_EXTRA_HEIGHT
            film_height = clamp(wanted, _SHORTEST_FILM, tallest)
            if has_columns:
                film_height = min(_COLUMNS_HEIGHT, side.h * _COLUMNS_SHARE)
            details, film = side.rows(GROW, film_height, gap=GAP)
            self._show_details(canvas, details, tabbed)
        self.show_panel(canvas, self.context.layout.strip if has_columns else "filmstrip", film)
        self._show_coach(canvas, film)
        self._show_bottom(canvas, bar)

    def _arrange_for_pictures(self, canvas: Canvas, rect: Rect, bar_height: float) -> None:
        tabbed = ["mistakes", "inspector", "loss2d", "loss3d"]
        if is_portrait(rect):
            upper, side, bar = rect.rows(GROW, GROW, 2 * (bar_height - ROW_GAP), gap=GAP)
            self._show_controls(canvas, upper._replace(w=_CONTROLS_WIDTH))
            pad = upper.trim(left=_CONTROLS_WIDTH + GAP)
        else:
            if rect.w < _CONTROLS_TABBED_BELOW_WIDTH:
                tabbed.insert(0, "controls")
            else:
                self._show_controls(canvas, rect._replace(w=_CONTROLS_WIDTH))
                rect = rect.trim(left=_CONTROLS_WIDTH + GAP)
            top, bar = rect.rows(GROW, bar_height, gap=GAP)
            share = _PAD_SHARES[top.w >= _THREE_ACROSS_FROM_WIDTH]
            pad, side = top.columns(top.w * share, GROW, gap=GAP)
        self.show_panel(canvas, "map", pad)
        if side.w >= _NETWORK_BESIDE_FROM_WIDTH:
            network, side = side.columns(GROW, GROW, gap=GAP)
            self.show_panel(canvas, "network", network)
        else:
            tabbed.insert(0, "network")
        if side.h >= _FOLDING_BELOW_FROM_HEIGHT:
            side, folding = side.rows(
                GROW, min(side.w / 3 + _FOLDING_EXTRA_HEIGHT, side.h / 3), gap=GAP
            )
            self.show_panel(canvas, "filmstrip", folding)
        else:
            tabbed.append("filmstrip")
        layout = self.context.layout
        wanted = (layout.latest, layout.tab, "network", "mistakes")
        self._show_tabbed(canvas, side, tabbed, wanted)
        self._show_coach(canvas, side)
        self._show_bottom(canvas, bar)

    def _show_coach(self, canvas: Canvas, over: Rect) -> None:
        if self._coaching and not canvas.frame.still and self._coach.has_advice(canvas):
            self.show(self._coach, canvas, coach_place(over))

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
        """Shows the network and the tabbed panels. Whatever has no room of its own is a tab."""
        if rect.w >= _NETWORK_TABBED_BELOW_WIDTH:
            network, rect = rect.columns(*_NETWORK_AND_TABS, gap=GAP)
            self.show_panel(canvas, "network", network)
        else:
            tabbed = [*tabbed, "network"]
        names = [*tabbed, "mistakes", "inspector", "loss2d", "loss3d"]
        view = self.context.selection.slice
        usual = "loss3d" if is_air(view.schema.task) or view.is_curve else "mistakes"
        self._show_tabbed(canvas, rect, names, (self.context.layout.tab, "network", usual))

    def _show_tabbed(
        self, canvas: Canvas, rect: Rect, names: list[str], wanted: Sequence[str | None]
    ) -> None:
        """In front is the first of those `wanted` that has a tab here."""
        names = [name for name in names if name not in self.router.hidden] or names
        current = next((name for name in wanted if name in names), None) or names[0]
        tabs = [self._tabs[name] for name in names]
        if current == "controls":
            self.controls.tabs = tabs
            self.show(self.controls, canvas, rect)
        else:
            self.show_panel(canvas, current, rect, tabs)

    def _show_transport(self, canvas: Canvas, rect: Rect) -> None:
        workspace = self.context.workspace
        shows = (workspace.playing, workspace.pace.speed, workspace.run.epoch > 0)
        self._transport.show(self, canvas, rect, shows)

    def _show_bottom(self, canvas: Canvas, rect: Rect) -> None:
        canvas.card(rect, canvas.theme.panel)
        inner = rect.inset(*BAR_PADDING)
        if inner.h > _TWO_ROW_BAR_FROM_HEIGHT:
            timeline, lower = inner.rows(GROW, GROW, gap=ROW_GAP)
            transport, readouts = lower.columns(GROW, GROW, gap=_TWO_ROW_BAR_GAP)
        else:
            left, right = _WIDE_BAR_ENDS if inner.w > _WIDE_BAR_FROM_WIDTH else _BAR_ENDS
            transport, timeline, readouts = inner.columns(left, GROW, right, gap=GAP)
        self._show_transport(canvas, transport)
        self.show_panel(canvas, "timeline", timeline)
        self.show(self._readouts, canvas, readouts)

    def arrange_large(self, canvas: Canvas, rect: Rect, names: list[str]) -> None:
        """A square picture that is alone takes the whole height, with the bar beside it."""
        if names == ["filmstrip"] and self.context.workspace.purpose == "lesson":
            self.show_panel(canvas, "filmstrip", rect)  # it has a transport of its own
            return
        is_map = not (self.on_pictures or self.context.selection.slice.is_curve)
        is_square = names in (["loss2d"], ["loss3d"]) or (names == ["map"] and is_map)
        if not is_square or rect.w < rect.h * SIDE_BAR_FROM_ASPECT:
            super().arrange_large(canvas, rect, names)
            return
        stage, bar = rect.columns(GROW, SIDE_BAR_WIDTH, gap=MEDIUM_GAP)
        self.show_panel(canvas, names[0], stage)
        canvas.card(bar, canvas.theme.panel)
        epoch, readouts, _, transport = bar.inset(*BAR_PADDING).rows(*_SIDE_BAR_ROWS, gap=ROW_GAP)
        canvas.label(f"Epoch {self.context.run.epoch:,}", epoch, HEADING, canvas.theme.gold)
        self.show(self._readouts, canvas, readouts)
        self._show_transport(canvas, transport)

    def draw_bar(self, canvas: Canvas, rect: Rect) -> None:
        transport, readouts = bar_halves(rect, _BAR_TRANSPORT_WIDTH)
        self._show_transport(canvas, transport)
        self.show(self._readouts, canvas, readouts)
