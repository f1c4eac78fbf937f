"""Single pass: one training step, number by number."""

from functools import partial

from game.engine.canvas import Canvas
from game.engine.fonts import largest_fitting
from game.engine.geometry import GROW, Grow, Rect, clamp
from game.engine.motion import Memo
from game.engine.theme import BAR_PADDING, CONTROL, GAP, ROW_GAP, TINY_GAP, WIDE_GAP
from game.errors import UserError
from game.experiment.pass_player import PassPlayer
from game.experiment.pass_steps import PHASES, PassStep
from game.modes.mode import Mode, is_portrait
from game.modes.single_pass.calculation import Calculation
from game.modes.single_pass.map_panel import PassMap
from game.modes.single_pass.narration import narrate
from game.panels.context import Context
from game.panels.inspector import Inspector
from game.panels.network import NetworkPanel
from game.panels.transport import Transport
from game.views.pass_diagram import PassDiagram
from game.views.snapshot import Snapshot
from game.widgets.button import Button, show_row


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
        self._transport = Transport(
            context.actions,
            "pass.",
            lambda: player,
            play="Run",
            back=lambda: "−1 step" if player.index else "Prior epoch",
            forward=lambda: "Next epoch" if player.at_end else "+1 step",
            reset="Undo pass",
            step_width=116,
        )
        self._chips = [
            Button(
                f"phase.{phase}",
                partial(self._chip_label, phase),
                partial(player.go_to_phase, phase),
                on=partial(lambda p: player.step.phase == p, phase),
            )
            for phase in PHASES
        ]
        self._narration: Memo[str] = Memo()

        def can_go_back() -> bool:
            return bool(player.index or context.run.epoch)

        add = self.add_action
        add("pass.play", "Run or pause", player.toggle, "space")
        add("pass.back", "Back one step", partial(self._step, -1), "left", enabled=can_go_back)
        add("pass.forward", "On one step", partial(self._step, 1), "right")
        add("pass.reset", "Undo a whole pass", player.undo_pass, "u", enabled=can_go_back)
        add("pass.worst", "Follow the worst report", partial(player.trace_extreme, True), "w")
        add(
            "pass.easiest",
            "Follow the easiest report",
            partial(player.trace_extreme, False),
            "shift+w",
        )

    def snapshot(self) -> Snapshot:
        """The net as it stands at this step of the pass, and the pass's report."""
        run, player, selected = self.context.run, self.player, self.context.selection.part
        return Snapshot.of(run, player.current.row, selected, learner=player.shown)

    def _chip_label(self, phase: str) -> str:
        return "Rest of epoch" if phase == "rest" and not self.context.large else phase.capitalize()

    def _step(self, direction: int) -> None:
        self.player.pause()
        (self.player.forward if direction > 0 else self.player.back)()

    def check(self) -> None:
        if not self.context.run.can_train:
            raise UserError("A single pass needs a training report. Add one in Train.")

    def enter(self) -> None:
        self.context.selection.select(None)
        self.player.go_to(0)

    def leave(self) -> None:
        self.player.pause()

    def pose(self, share: float | None, epoch: int) -> None:
        player = self.player
        place = (
            player.steps.index(PassStep("gradient", 0)) + 0.99
            if share is None
            else share * (len(player.steps) - 0.01)
        )
        player.go_to(int(place))
        player.progress = place % 1

    def tick(self, seconds: float) -> bool:
        workspace = self.context.workspace
        return workspace.run.can_train and not workspace.replay and self.player.tick(seconds)

    def draw(self, canvas: Canvas) -> None:
        if not self.context.run.can_train:
            self.panels["map"].draw_notice(
                canvas, self.rect, "There is no training report to follow."
            )
            return
        super().draw(canvas)

    def arrange(self, canvas: Canvas, rect: Rect) -> None:
        portrait = is_portrait(rect)
        bar_height = 148
        if rect.w < 1180:
            bar_height = 250 if portrait else 210
        top, bar = rect.rows(GROW, bar_height, gap=GAP)
        if portrait:
            upper, calculation = top.rows(GROW, Grow(1.15), gap=GAP)
            sky, network = upper.columns(330, GROW, gap=GAP)
        else:
            wide = 1110 if max(self.context.run.net.widths) > 5 else 960
            left, calculation = top.columns(GROW, min(wide, top.w * 0.59), gap=GAP)
            if left.w > 600:
                sky, network = left.columns(clamp(left.w - 482, 240, 340), GROW, gap=GAP)
            else:
                network, sky = left.rows(GROW, 210, gap=GAP)
        self.show_panel(canvas, "map", sky)
        self.show_panel(canvas, "network", network)
        self.show_panel(
            canvas, "inspector" if self.context.selection.part else "calculation", calculation
        )
        canvas.card(bar, canvas.theme.panel)
        inner = bar.inset(*BAR_PADDING)
        if inner.h > 160:
            transport, words = inner.rows(54, GROW, gap=ROW_GAP)
        else:
            transport, words = inner.columns(400, GROW, gap=WIDE_GAP)
        self.show(self._transport, canvas, transport)
        chips, line = words.rows(CONTROL, GROW, gap=TINY_GAP)
        show_row(self, canvas, chips, self._chips, 0.0)
        self._narrate(canvas, line, (30, 26, 22))

    def _narrate(self, canvas: Canvas, rect: Rect, sizes: tuple[int, ...]) -> None:
        player = self.player
        text = self._narration.get(
            (player.current, player.step), lambda: narrate(player.current, player.step)
        )
        style = largest_fitting(text, sizes, rect.w, rect.h + 6)
        canvas.paragraph(text, rect, style, middle=True)

    def draw_bar(self, canvas: Canvas, rect: Rect) -> None:
        line, controls = rect.rows(Grow(1.15), GROW, gap=2)
        self._narrate(canvas, line.inset(8, 0), (22, 18))
        if controls.w > 900:
            transport, chips = controls.columns(560, GROW, gap=ROW_GAP)
            self.show(self._transport, canvas, transport)
            show_row(self, canvas, chips, self._chips, gap=TINY_GAP)
        else:
            self.show(self._transport, canvas, controls)
