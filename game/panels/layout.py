"""Which panels are in front, and their switches."""

from dataclasses import dataclass, field

from game.experiment.survey import SliceAxes


@dataclass
class Layout:
    """How the user has arranged the panels of one set of modes."""

    tab: str | None = None  # None, or one that is not there: each mode shows what suits it
    enlarged: str | None = None
    presented: dict[str, list[str]] = field(default_factory=dict)  # for each mode, when presenting
    pilot_view: bool = False
    gradient_bars: bool = False
    weights: bool = False  # printed on the wires
    shares: bool = False  # each neuron's part in a curve
    axes: SliceAxes = "run"  # of the loss landscape
    strip: str = "columns"  # or "filmstrip": which of the two is shown where there are many columns
    latest: str | None = None  # the tab or the strip, whichever was asked for last

    def show_tab(self, panel: str) -> None:
        self.latest = panel
        if panel in ("columns", "filmstrip"):
            self.strip = panel
        else:
            self.tab = panel

    def toggle_enlarged(self, panel: str) -> None:
        self.enlarged = None if self.enlarged else panel

    def shrink(self) -> None:
        self.enlarged = None

    def toggle_presented(self, mode: str, panel: str) -> None:
        """Adds a panel to those presented, or removes it. There are always one or two."""
        others = [other for other in self.presented[mode] if other != panel]
        if panel in self.presented[mode]:
            self.presented[mode] = others or [panel]
        else:
            self.presented[mode] = [*others[:1], panel]

    def toggle_pilot_view(self) -> None:
        self.pilot_view = not self.pilot_view

    def toggle_gradient_bars(self) -> None:
        self.gradient_bars = not self.gradient_bars

    def toggle_weights(self) -> None:
        self.weights = not self.weights

    def toggle_valleys(self) -> None:
        self.axes = "run" if self.axes == "pair" else "pair"

    def toggle_shares(self) -> None:
        self.shares = not self.shares

    def reset_switches(self) -> None:
        self.axes = "run"
        self.pilot_view = self.gradient_bars = self.weights = self.shares = False
