"""Inference: the weights are frozen, and the net is asked for an answer."""

from functools import partial

from game.engine.canvas import Canvas
from game.engine.geometry import GROW, Grow, Rect, clamp
from game.engine.node import ARROWS
from game.engine.theme import GAP, PADDING, TICK, TRANSPORT_WIDTH
from game.experiment.inquiry import Inquiry
from game.modes.inference.answer import AnswerPanel
from game.modes.inference.form import Form
from game.modes.inference.map_panel import WaypointMap
from game.modes.inference.route_profile import RouteProfile
from game.modes.mode import Mode, bar_halves, is_portrait
from game.panels.context import Context
from game.panels.network import NetworkPanel
from game.panels.pictures.inspector import PictureInspector
from game.panels.pictures.network import PictureNetwork, pad_flow
from game.panels.pictures.pad import PadPanel
from game.panels.transport import Transport
from game.views.walk_diagram import WalkDiagram

_KEY_STEP = 0.2
_POSED_ROUTE = ((-4.4, -3.2), (-1.5, -0.4))  # leads to the waypoint, in pictures
_ALL_STAGES = 99  # more than any net has
_NARROWEST_BAR, _BAR_HEIGHT, _TALL_BAR_HEIGHT, _TALL_BAR_FROM_HEIGHT = 300, 150, 180, 860
_CALL_SHARE, _NARROWEST_CALL, _WIDEST_CALL = 0.22, 270, 420
_MAP_SHARE, _MAP_EXTRA_HEIGHT, _TRANSPORT_HEIGHT = 0.55, 92, 130
_STACKED_BELOW_WIDTH, _STACKED_CALL_WIDTH, _STACKED_MAP_WEIGHT = 1150, 300, 1.1
_ASKING_SHARE, _ASKING_WIDTHS, _FORM_SHARE, _SLICE_EXTRA_HEIGHT = 0.26, (300, 460), 0.45, 100
_PORTRAIT_CALL_WIDTH, _PORTRAIT_MAP_WEIGHT, _PAD_SHARE, _NETWORK_WEIGHT = 330, 1.2, 0.34, 1.9


class _WaypointDiagram(WalkDiagram):
    def __init__(self, context: Context, inquiry: Inquiry) -> None:
        super().__init__(context.snapshot, context.selection.select)
        self._inquiry, self.focusable = inquiry, False  # the arrows are the waypoint's

    def draw_over(self, canvas: Canvas) -> None:
        inquiry, last = self._inquiry, self.wiring.last
        stages = inquiry.stages()
        values = [stages[stage][0] for stage in range(last + 1)]
        reached = last if inquiry.stage is None else min(last, inquiry.stage)
        self.draw_forward(canvas, values, reached, inquiry.progress)


class InferenceMode(Mode):
    name, title, about = "inference", "Inference", "ask the trained net"
    has_pad = True

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.inquiry = inquiry = Inquiry(context.workspace, context.selection)
        self.add_panels(
            WaypointMap(context, inquiry),
            AnswerPanel(context, inquiry),
            NetworkPanel(context, _WaypointDiagram(context, inquiry)),
            RouteProfile(context, inquiry),
            Form(context),
        )
        pad = context.selection.pad
        self.add_picture_panels(
            PadPanel(context, teaches=False, is_waiting=lambda: inquiry.stage is not None),
            PictureNetwork(context, context.snapshot, pad_flow(context, lambda: inquiry.stage)),
            PictureInspector(context, context.snapshot, lambda: pad.stages),
            without=("call", "route", "form"),
        )
        self._transport = Transport(
            context.actions, "inference.", lambda: inquiry, "Run", reset="Finish"
        )
        add = self.add_action
        add("inference.play", "Send the point through the net", inquiry.toggle, "space")
        add("inference.back", "Back one stage", partial(self._step, -1), ",")
        add("inference.forward", "On one stage", partial(self._step, 1), ".")
        add(
            "inference.reset",
            "Skip to the answer",
            partial(self._step, _ALL_STAGES),
            enabled=lambda: inquiry.stage is not None,
        )
        add("inference.waypoint", "Move the point", partial(self._choose, False), "w")
        add("inference.route", "Draw a path, by drag or arrows", partial(self._choose, True), "r")
        for arrow, (dx, dy) in ARROWS.items():
            nudge = partial(self._nudge, dx, -dy)
            add(f"inference.{arrow}", f"Move the point {arrow}", nudge, arrow)

    def _choose(self, routing: bool) -> None:
        self.inquiry.routing = routing
        if routing and not self.on_pictures:
            self.inquiry.route = (self.inquiry.waypoint,)

    def _nudge(self, dx: int, dy: int) -> None:
        if self.on_pictures:
            self.context.selection.pad.step(dx or -dy)
            return
        (x, y), view = self.inquiry.waypoint, self.context.selection.slice
        across, up = (max(_KEY_STEP, axis.whole / axis.scale) for axis in (view.across, view.up))
        self.inquiry.move_to(x + dx * across, y + dy * up)

    def _step(self, by: int) -> None:
        self.inquiry.pause()
        self.inquiry.step(by)

    def enter(self) -> None:
        self.context.selection.select(None)

    def pose(self, share: float | None, epoch: int) -> None:
        super().pose(share, epoch)
        if not self.on_pictures:
            self.inquiry.route = (*_POSED_ROUTE, self.inquiry.waypoint)

    def tick(self, seconds: float) -> bool:
        return self.inquiry.tick(seconds) | self.context.selection.pad.tick(seconds)

    def arrange(self, canvas: Canvas, rect: Rect) -> None:
        if self.on_pictures:
            self._arrange_for_pictures(canvas, rect)
        elif self.context.selection.slice.is_whole_map:
            self._arrange_with_route(canvas, rect)
        else:
            self._arrange_with_form(canvas, rect)

    def _show_transport(self, canvas: Canvas, rect: Rect) -> None:
        canvas.card(rect, canvas.theme.panel)
        self.show(self._transport, canvas, rect.inset(PADDING).centred(rect.w, _TRANSPORT_HEIGHT))

    def _arrange_for_pictures(self, canvas: Canvas, rect: Rect) -> None:
        if is_portrait(rect):
            pad, rest = rect.rows(GROW, GROW, gap=GAP)
        else:
            pad, rest = rect.columns(rect.w * _PAD_SHARE, GROW, gap=GAP)
        network, side = rest.columns(Grow(_NETWORK_WEIGHT), Grow(1, _NARROWEST_BAR / 2), gap=GAP)
        inspector, bar = side.rows(GROW, _BAR_HEIGHT, gap=GAP)
        for name, cell in (("map", pad), ("network", network), ("inspector", inspector)):
            self.show_panel(canvas, name, cell)
        self._show_transport(canvas, bar)

    def _arrange_with_form(self, canvas: Canvas, rect: Rect) -> None:
        width = clamp(rect.w * _ASKING_SHARE, *_ASKING_WIDTHS)
        asking, pictures = rect.columns(width, GROW, gap=GAP)
        wanted = Form.height_for(len(self.context.run.data.schema.columns))
        form, answer = asking.rows(min(wanted, asking.h * _FORM_SHARE), GROW, gap=GAP)
        if is_portrait(rect):
            sky, network, bar = pictures.rows(GROW, GROW, _BAR_HEIGHT, gap=GAP)
        else:
            width = min(pictures.h - _BAR_HEIGHT - _SLICE_EXTRA_HEIGHT, pictures.w * _MAP_SHARE)
            left, network = pictures.columns(max(width, _NARROWEST_BAR), GROW, gap=GAP)
            sky, bar = left.rows(GROW, _BAR_HEIGHT, gap=GAP)
        for name, cell in (("form", form), ("call", answer), ("map", sky), ("network", network)):
            self.show_panel(canvas, name, cell)
        self._show_transport(canvas, bar)

    def _arrange_with_route(self, canvas: Canvas, rect: Rect) -> None:
        height = _TALL_BAR_HEIGHT if rect.h > _TALL_BAR_FROM_HEIGHT else _BAR_HEIGHT
        top, bottom = rect.rows(GROW, height, gap=GAP)
        if is_portrait(rect):
            upper, network = top.rows(Grow(_PORTRAIT_MAP_WEIGHT), GROW, gap=GAP)
            call, sky = upper.columns(_PORTRAIT_CALL_WIDTH, GROW, gap=GAP)
        elif rect.w < _STACKED_BELOW_WIDTH:
            call, right = top.columns(_STACKED_CALL_WIDTH, GROW, gap=GAP)
            sky, network = right.rows(Grow(_STACKED_MAP_WEIGHT), GROW, gap=GAP)
        else:
            side = clamp(top.w * _CALL_SHARE, _NARROWEST_CALL, _WIDEST_CALL)
            map_width = min(top.h - _MAP_EXTRA_HEIGHT, (top.w - side) * _MAP_SHARE)
            call, sky, network = top.columns(side, map_width, GROW, gap=GAP)
        for name, cell in (("call", call), ("map", sky), ("network", network)):
            self.show_panel(canvas, name, cell)
        bar, route = bottom.columns(max(call.w, _NARROWEST_BAR), GROW, gap=GAP)
        self._show_transport(canvas, bar)
        self.show_panel(canvas, "route", route)

    def draw_bar(self, canvas: Canvas, rect: Rect) -> None:
        transport, note = bar_halves(rect, TRANSPORT_WIDTH)
        self.show(self._transport, canvas, transport)
        words = "The weights are frozen. Nothing is learned here."
        canvas.label(words, note, TICK, canvas.theme.muted)
