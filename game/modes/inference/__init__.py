"""Inference: the weights are frozen, and the net is asked for a call."""

from functools import partial

from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Grow, Rect, clamp
from game.engine.node import ARROWS
from game.engine.theme import GAP, PADDING, TICK, TRANSPORT_WIDTH
from game.experiment.inquiry import Inquiry
from game.modes.inference.call import CallPanel
from game.modes.inference.map_panel import WaypointMap
from game.modes.inference.route_profile import RouteProfile
from game.modes.mode import Mode, bar_halves, is_portrait
from game.panels.context import Context
from game.panels.network import NetworkPanel
from game.panels.transport import Transport
from game.views.walk_diagram import WalkDiagram

_KEY_STEP = 0.2


class _WaypointDiagram(WalkDiagram):
    def __init__(self, context: Context, inquiry: Inquiry) -> None:
        super().__init__(context.snapshot, context.selection.select)
        self._inquiry, self.focusable = inquiry, False  # the arrows are the waypoint's

    def draw_over(self, canvas: Canvas) -> None:
        inquiry, last = self._inquiry, self.wiring.last
        stages = self.shown.stages_at(inquiry.waypoint)
        values = [stages[stage][0] for stage in range(last + 1)]
        self.draw_forward(
            canvas,
            values,
            last if inquiry.stage is None else min(last, inquiry.stage),
            inquiry.progress,
        )


class InferenceMode(Mode):
    name, title, about = "inference", "Inference", "divert or not?"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.inquiry = inquiry = Inquiry(context.workspace)
        self.add_panels(
            WaypointMap(context, inquiry),
            CallPanel(context, inquiry),
            NetworkPanel(context, _WaypointDiagram(context, inquiry)),
            RouteProfile(context, inquiry),
        )
        self._transport = Transport(
            context.actions, "inference.", lambda: inquiry, "Run", reset="Finish"
        )
        add = self.add_action
        add("inference.play", "Send the waypoint through the net", inquiry.toggle, "space")
        add("inference.back", "Back one stage", partial(self._step, -1), ",")
        add("inference.forward", "On one stage", partial(self._step, 1), ".")
        add(
            "inference.reset",
            "Skip to the answer",
            partial(self._step, 99),
            enabled=lambda: inquiry.stage is not None,
        )
        add("inference.waypoint", "Move the waypoint", partial(self._choose, False), "w")
        add("inference.route", "Draw a route, by drag or arrows", partial(self._choose, True), "r")
        for arrow, (dx, dy) in ARROWS.items():
            add(
                f"inference.{arrow}",
                f"Move the waypoint {arrow}",
                partial(self._nudge, dx, -dy),
                arrow,
            )

    def _choose(self, routing: bool) -> None:
        self.inquiry.routing = routing
        if routing:
            self.inquiry.route = (self.inquiry.waypoint,)

    def _nudge(self, dx: int, dy: int) -> None:
        x, y = self.inquiry.waypoint
        self.inquiry.move_to(x + dx * _KEY_STEP, y + dy * _KEY_STEP)

    def _step(self, by: int) -> None:
        self.inquiry.pause()
        self.inquiry.step(by)

    def enter(self) -> None:
        self.context.selection.select(None)

    def pose(self, share: float | None, epoch: int) -> None:
        self.inquiry.route = ((-4.4, -3.2), (-1.5, -0.4), self.inquiry.waypoint)

    def tick(self, seconds: float) -> bool:
        return self.inquiry.tick(seconds)

    def arrange(self, canvas: Canvas, rect: Rect) -> None:
        top, bottom = rect.rows(GROW, 180 if rect.h > 860 else 150, gap=GAP)
        if is_portrait(rect):
            upper, network = top.rows(Grow(1.2), GROW, gap=GAP)
            call, sky = upper.columns(330, GROW, gap=GAP)
        elif rect.w < 1150:
            call, right = top.columns(300, GROW, gap=GAP)
            sky, network = right.rows(Grow(1.1), GROW, gap=GAP)
        else:
            side = clamp(top.w * 0.22, 270, 420)
            call, sky, network = top.columns(
                side, min(top.h - 92, (top.w - side) * 0.55), GROW, gap=GAP
            )
        for name, cell in (("call", call), ("map", sky), ("network", network)):
            self.show_panel(canvas, name, cell)
        bar, route = bottom.columns(max(call.w, 300), GROW, gap=GAP)
        canvas.card(bar, canvas.theme.panel)
        self.show(self._transport, canvas, bar.inset(PADDING).centred(bar.w, 130))
        self.show_panel(canvas, "route", route)

    def draw_bar(self, canvas: Canvas, rect: Rect) -> None:
        transport, note = bar_halves(rect, TRANSPORT_WIDTH)
        self.show(self._transport, canvas, transport)
        canvas.label(
            "The weights are frozen. Nothing is learned here.", note, TICK, canvas.theme.muted
        )
