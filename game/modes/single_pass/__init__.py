"""Single pass: one training step, number by number."""

from functools import partial

from game.engine.canvas import Canvas
from game.engine.fonts import even_width, largest_fitting
from game.engine.geometry import GROW, Grow, Rect, clamp
from game.engine.motion import Memo
from game.engine.theme import BAR_PADDING, CONTROL, GAP, MEDIUM_GAP, ROW_GAP, TINY_GAP, WIDE_GAP
from game.errors import UserError
from game.experiment.pass_player import PassPlayer
from game.experiment.pass_steps import PHASES, PassStep
from game.experiment.stages import Stages
from game.modes.mode import SIDE_BAR_FROM_ASPECT, SIDE_BAR_WIDTH, Mode, is_portrait
from game.modes.single_pass.calculation import Calculation
from game.modes.single_pass.map_panel import PassMap
from game.modes.single_pass.narration import narrate
from game.modes.single_pass.picture_panel import PassPicture
from game.panels.context import Context
from game.panels.inspector import Inspector
from game.panels.network import NetworkPanel
from game.panels.pictures.inspector import PictureInspector
from game.panels.pictures.network import PictureNetwork
from game.panels.transport import Transport
from game.views.pass_diagram import PassDiagram
from game.views.pictures.flow import Flow, pass_flow
from game.views.snapshot import Snapshot
from game.widgets.button import Button, show_row

_SHORT_OF_THE_END = 0.01  # of a step, so that a picture shows that step and not the next
_CALCULATION_WIDTH, _WIDE_CALCULATION_WIDTH, _WIDEST_SMALL_LAYER = 720, 1110, 5
_CALCULATION_SHARE, _WIDE_CALCULATION_SHARE, _PORTRAIT_CALCULATION_WEIGHT = 0.45, 0.59, 1.15
_NETWORK_WIDTH, _MAP_BESIDE_FROM_WIDTH = 482, 600
_NARROWEST_MAP, _WIDEST_MAP, _PORTRAIT_MAP_WIDTH, _STACKED_MAP_HEIGHT = 240, 300, 330, 210
_BAR_HEIGHT, _NARROW_BAR_HEIGHT, _PORTRAIT_BAR_HEIGHT = 148, 210, 250
_NARROW_BELOW_WIDTH, _TWO_ROW_BAR_FROM_HEIGHT, _CHIPS_FROM_WIDTH = 1180, 160, 900
_TRANSPORT_HEIGHT, _TRANSPORT_WIDTH, _LONG_TRANSPORT_WIDTH, _STEP_BUTTON_WIDTH = 54, 400, 560, 116
_NARRATION_SIZES, _BAR_NARRATION_SIZES = (30, 26, 22), (22, 20, 18, 16)
_TALL_TRANSPORT_HEIGHT = 112
_NARRATION_WEIGHT, _NARRATION_OVERHANG = 1.15, 6


class PassMode(Mode):
    name, title, about = "pass", "Single pass", "one step, in numbers"
    bar_height = 118.0

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.player = player = PassPlayer(context.workspace)
        diagram = PassDiagram(self.snapshot, lambda: player.position, context.selection.select)
        self.add_panels(
            Calculation(context, player),
            NetworkPanel(context, diagram),
            PassMap(context, player, self.snapshot),
            Inspector(context, self.snapshot),
            presented=("network", "calculation"),
        )
        flows = Memo[Flow]()

        def flow() -> Flow:
            return flows.get((player.current, player.step), lambda: pass_flow(player.position))

        examples = Memo[Stages | None]()

        def example() -> Stages | None:
            return examples.get((player.current, player.shown), lambda: self.snapshot().example)

        self.add_picture_panels(
            PictureNetwork(context, self.snapshot, flow),
            PassPicture(context, player),
            PictureInspector(context, self.snapshot, example),
        )
        self._transport = Transport(
            context.actions,
            "pass.",
            lambda: player,
            play="Run",
            back=lambda: "−1 step" if player.index else "Prior epoch",
            forward=lambda: "Next epoch" if player.at_end else "+1 step",
            reset="Undo pass",
            step_width=_STEP_BUTTON_WIDTH,
        )
        self._short_transport = Transport(
            context.actions, "pass.", lambda: player, "Run", reset="Undo"
        )
        self._chips = [
            Button(
                f"phase.{phase}",
                partial(self._chip_label, phase),
                partial(player.go_to_phase, phase),
                on=partial(self._is_in, phase),
            )
            for phase in PHASES
        ]
        self._narration: Memo[str] = Memo()

        def can_go_back() -> bool:
            return bool(player.index or context.run.epoch)

        add = self.add_action
        add("pass.play", "Run or pause", player.toggle, "space")
        add(
            "pass.back",
            "Back one step",
            partial(self._step, -1),
            "left",
            "pageup",
            enabled=can_go_back,
        )
        add("pass.forward", "On one step", partial(self._step, 1), "right", "pagedown")
        add("pass.reset", "Undo a whole pass", player.undo_pass, "u", enabled=can_go_back)
        add("pass.worst", "Follow the worst example", partial(player.trace_extreme, True), "w")
        add(
            "pass.easiest",
            "Follow the easiest example",
            partial(player.trace_extreme, False),
            "shift+w",
        )

    def snapshot(self) -> Snapshot:
        """Returns the net as it stands at this step of the pass, with the pass's example."""
        run, player, selected = self.context.run, self.player, self.context.selection.part
        row = player.current.row
        values = () if self.on_pictures else run.data.values[row].tolist()
        view = self.context.selection.slice_through(values)
        return Snapshot.of(run, row, selected, learner=player.shown, view=view)

    def _is_in(self, phase: str) -> bool:
        return self.player.step.phase == phase

    def _chip_label(self, phase: str) -> str:
        return "Rest of epoch" if phase == "rest" and not self.context.large else phase.capitalize()

    def _step(self, direction: int) -> None:
        self.player.pause()
        if direction > 0:
            self.player.forward()
        else:
            self.player.back()

    def check(self) -> None:
        if not self.context.run.can_train:
            raise UserError("A single pass needs a training example. Add one in Train.")

    def enter(self) -> None:
        self.context.selection.select(None)
        self.player.go_to(0)

    def leave(self) -> None:
        self.player.pause()

    def pose(self, share: float | None, epoch: int) -> None:
        player = self.player
        if share is None:
            place = player.steps.index(PassStep("verdict", 0)) + 1 - _SHORT_OF_THE_END
        else:
            place = share * (len(player.steps) - _SHORT_OF_THE_END)
        player.go_to(int(place))
        player.progress = place % 1

    def tick(self, seconds: float) -> bool:
        workspace = self.context.workspace
        return workspace.run.can_train and not workspace.replay and self.player.tick(seconds)

    def draw(self, canvas: Canvas) -> None:
        if not self.context.run.can_train:
            words = "There is no training example to follow."
            self.panels["map"].draw_notice(canvas, self.rect, words)
            return
        super().draw(canvas)

    def arrange(self, canvas: Canvas, rect: Rect) -> None:
        portrait = is_portrait(rect)
        bar_height = _BAR_HEIGHT
        if rect.w < _NARROW_BELOW_WIDTH:
            bar_height = _PORTRAIT_BAR_HEIGHT if portrait else _NARROW_BAR_HEIGHT
        top, bar = rect.rows(GROW, bar_height, gap=GAP)
        if portrait:
            upper, calculation = top.rows(GROW, Grow(_PORTRAIT_CALCULATION_WEIGHT), gap=GAP)
            sky, network = upper.columns(_PORTRAIT_MAP_WIDTH, GROW, gap=GAP)
        else:
            # The network is the stage, unless the matrices are too wide to print beside it.
            is_wide = sorted(self.context.run.net.widths)[-2] > _WIDEST_SMALL_LAYER
            width = min(_CALCULATION_WIDTH, top.w * _CALCULATION_SHARE)
            if is_wide:
                width = min(_WIDE_CALCULATION_WIDTH, top.w * _WIDE_CALCULATION_SHARE)
            left, calculation = top.columns(GROW, width, gap=GAP)
            if left.w > _MAP_BESIDE_FROM_WIDTH:
                map_width = clamp(left.w - _NETWORK_WIDTH, _NARROWEST_MAP, _WIDEST_MAP)
                sky, network = left.columns(map_width, GROW, gap=GAP)
            else:
                network, sky = left.rows(GROW, _STACKED_MAP_HEIGHT, gap=GAP)
        self.show_panel(canvas, "map", sky)
        self.show_panel(canvas, "network", network)
        details = "inspector" if self.context.selection.part else "calculation"
        self.show_panel(canvas, details, calculation)
        canvas.card(bar, canvas.theme.panel)
        inner = bar.inset(*BAR_PADDING)
        if inner.h > _TWO_ROW_BAR_FROM_HEIGHT:
            transport, words = inner.rows(_TRANSPORT_HEIGHT, GROW, gap=ROW_GAP)
        else:
            transport, words = inner.columns(_TRANSPORT_WIDTH, GROW, gap=WIDE_GAP)
        self.show(self._transport, canvas, transport)
        chips, line = words.rows(CONTROL, GROW, gap=TINY_GAP)
        show_row(self, canvas, chips, self._chips, 0.0)
        self._narrate(canvas, line, _NARRATION_SIZES)

    def _narrate(self, canvas: Canvas, rect: Rect, sizes: tuple[int, ...]) -> None:
        single, step = self.player.current, self.player.step
        text = self._narration.get((single, step), lambda: narrate(single, step))
        style = largest_fitting(text, sizes, rect.w, rect.h + _NARRATION_OVERHANG)
        canvas.paragraph(text, rect._replace(w=even_width(text, style, rect.w)), style, middle=True)

    def arrange_large(self, canvas: Canvas, rect: Rect, names: list[str]) -> None:
        """The network, or a lone map, needs all the height, so the bar stands beside it."""
        stage = "map" if names == ["map"] else "network"
        if stage not in names or rect.w < rect.h * SIDE_BAR_FROM_ASPECT:
            super().arrange_large(canvas, rect, names)
            return
        others = [name for name in names if name != stage]
        picture, bar = rect.columns(GROW, GROW if others else SIDE_BAR_WIDTH, gap=MEDIUM_GAP)
        self.show_panel(canvas, stage, picture)
        if others:
            other, bar = bar.rows(GROW, self.bar_height, gap=MEDIUM_GAP)
            self.show_panel(canvas, others[0], other)
        canvas.card(bar, canvas.theme.panel)
        height = CONTROL if others else _TALL_TRANSPORT_HEIGHT
        line, transport = bar.inset(ROW_GAP, MEDIUM_GAP).rows(GROW, height, gap=TINY_GAP)
        if not others:
            chips, line = line.rows(2 * CONTROL, GROW, gap=TINY_GAP)
            for chip, cell in zip(self._chips, chips.grid(3, 2, TINY_GAP), strict=True):
                self.show(chip, canvas, cell)
        line = line.inset(TINY_GAP, 0).trim(bottom=_NARRATION_OVERHANG)  # for a lesson's ring
        self._narrate(canvas, line, _BAR_NARRATION_SIZES)
        self.show(self._short_transport, canvas, transport)

    def draw_bar(self, canvas: Canvas, rect: Rect) -> None:
        line, controls = rect.rows(Grow(_NARRATION_WEIGHT), GROW, gap=2)
        line = line.inset(MEDIUM_GAP, 0).trim(bottom=_NARRATION_OVERHANG)
        self._narrate(canvas, line, _BAR_NARRATION_SIZES)
        if controls.w > _CHIPS_FROM_WIDTH:
            transport, chips = controls.columns(_LONG_TRANSPORT_WIDTH, GROW, gap=ROW_GAP)
            self.show(self._transport, canvas, transport)
            show_row(self, canvas, chips, self._chips, gap=TINY_GAP)
        else:
            self.show(self._transport, canvas, controls)
