"""The things a person can do to a run. With its start, they are the run's whole history."""

from dataclasses import replace

import msgspec

from game.experiment.conditions import Conditions
from game.experiment.learner import Learner
from game.experiment.settings import described
from game.weather.reports import Reports, tail_number

LARGEST_HAND_WEIGHT = 100.0


class Edit(msgspec.Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    def describe(self) -> str:
        raise NotImplementedError

    def changed(self, conditions: Conditions) -> Conditions:
        return conditions

    def touch(self, learner: Learner) -> None:
        """Change the weights or the optimizer's memory."""

    def target(self) -> object | None:
        """A later edit of the same target, in the same epoch, makes this one redundant."""
        return None


class SetDial(Edit, frozen=True, tag="dial"):
    key: str
    value: int | float | str

    def describe(self) -> str:
        return described({self.key: self.value})

    def changed(self, conditions: Conditions) -> Conditions:
        return replace(conditions, settings=conditions.settings.changed({self.key: self.value}))

    def touch(self, learner: Learner) -> None:
        if self.key == "opt":
            learner.forget()

    def target(self) -> object:
        return self.key


class ReportEdit(Edit, frozen=True):
    def edited(self, reports: Reports) -> Reports:
        raise NotImplementedError

    def changed(self, conditions: Conditions) -> Conditions:
        return replace(conditions, reports=self.edited(conditions.reports))


class AddReport(ReportEdit, frozen=True, tag="add"):
    value: tuple[float, float]
    grade: int

    def describe(self) -> str:
        return "Report added"

    def edited(self, reports: Reports) -> Reports:
        return reports.adding(self.value, self.grade)


class MoveReport(ReportEdit, frozen=True, tag="move"):
    report: int
    value: tuple[float, float]

    def describe(self) -> str:
        return f"{tail_number(self.report)} moved"

    def edited(self, reports: Reports) -> Reports:
        return reports.moving(self.report, self.value)

    def target(self) -> object:
        return ("report", self.report)


class FlipReport(ReportEdit, frozen=True, tag="flip"):
    report: int

    def describe(self) -> str:
        return f"{tail_number(self.report)} flipped"

    def edited(self, reports: Reports) -> Reports:
        return reports.flipping(self.report)


class RemoveReports(ReportEdit, frozen=True, tag="remove"):
    reports: tuple[int, ...]

    def describe(self) -> str:
        return "Report removed" if len(self.reports) == 1 else "Reports removed"

    def edited(self, reports: Reports) -> Reports:
        return reports.without(self.reports)


class SetWeight(Edit, frozen=True, tag="weight"):
    layer: int
    source: int  # an input of the layer, or BIAS
    neuron: int
    value: float

    def describe(self) -> str:
        return "Weight set by hand"

    def touch(self, learner: Learner) -> None:
        learner.net.weights[self.layer, self.source, self.neuron] = self.value

    def target(self) -> object:
        return (self.layer, self.source, self.neuron)


class SwitchNeuron(Edit, frozen=True, tag="switch"):
    layer: int
    neuron: int
    on: bool

    def describe(self) -> str:
        return f"Neuron switched {'on' if self.on else 'off'}"

    def changed(self, conditions: Conditions) -> Conditions:
        place, off = {(self.layer, self.neuron)}, conditions.switched_off
        return replace(conditions, switched_off=off - place if self.on else off | place)


class Lead(Edit, frozen=True, tag="lead"):
    """The epoch that starts here opens with this report as a batch of its own."""

    report: int

    def describe(self) -> str:
        return f"Single pass on {tail_number(self.report)}"

    def target(self) -> object:
        return "lead"


AnyEdit = (
    SetDial | AddReport | MoveReport | FlipReport | RemoveReports | SetWeight | SwitchNeuron | Lead
)
