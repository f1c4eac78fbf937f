"""The figures that a lesson can quote and test."""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np

from game.experiment.diagnosis import dead_neurons, gradient_sizes, reliance_on
from game.experiment.explaining import sample_rows
from game.experiment.inference import evenly_along
from game.experiment.learner import Learner
from game.experiment.line_ups import MOST
from game.experiment.measures import measure, outputs_of
from game.experiment.pass_steps import PHASES
from game.experiment.single_pass import SinglePass
from game.experiment.stages import Stages
from game.modes.mode_set import ModeSet
from game.modes.single_pass.narration import largest_of
from game.net.evaluation import Inputs, Trace
from game.widgets.digits import fine
from game.widgets.figures import figure, percent, quantity

_ALIKE_DECIMALS, _FLAT, _MOST_SAMPLED = 4, 0.01, 500


class Moment:
    """A moment is the app as it stood, kept so that later steps can compare with it."""

    def __init__(self, modes: ModeSet, before: Moment | None, keep: bool = False) -> None:
        self.run, self.before = modes.workspace.run.fork() if keep else modes.workspace.run, before
        self.training, self.held = self.run.measures.training, self.run.measures.held
        self._view = modes.selection.slice
        inquiry, is_pictures = modes.inference.inquiry, self.run.data.schema.is_pictures
        self.waypoint, self.route = None if is_pictures else inquiry.waypoint, inquiry.route
        pad = modes.selection.pad
        self.pad_chances = None if pad.stages is None else pad.stages.outputs[0].copy()
        self.nudges = pad.fooling.steps if pad.fooling else None
        in_pass = modes.current.name == "pass" and self.run.can_train
        self.single: SinglePass | None = modes.single_pass.player.current if in_pass else None
        self.runners: list[tuple[float, float, float]] = []
        if modes.current.name == "race" and self.run.can_train:
            for runner in modes.race.race.runners:
                reached = runner.reached(modes.race.setup.target)
                epochs = math.inf if reached is None else reached
                accuracy = runner.run.measures.training.quality or 0
                self.runners.append((epochs, runner.losses[runner.run.epoch], accuracy))

    @cached_property
    def weights(self) -> np.ndarray:
        return np.concatenate([layer.W.ravel() for layer in self.run.net.layers])

    def chances_at(self, points: np.ndarray) -> np.ndarray:
        """Of the class to catch; or the number."""
        task = self.run.data.task
        return Stages(self._view.inputs_at(points), task).send(self.run.net).outputs[:, task.catch]

    def midway_loss(self) -> float | None:
        """Returns the loss of the net halfway between this moment's and the one before."""
        if self.before is None or self.before.run.net.widths != self.run.net.widths:
            return None
        between = (self.run.net.parameters() + self.before.run.net.parameters()) / 2
        return measure(Learner(self.run.learner.conditions, between), 0.5).training.loss

    def largest_rise(self) -> float:
        """Returns the most that the training loss has ever gone up, along its curve."""
        _, losses = self.run.history.curve(self.run.epoch)
        return float(np.fmax.reduce(np.diff(losses[:, 0]), initial=0))


type Fact = Callable[[Moment], float | None]


def _of_classes(fact: Fact) -> Fact:
    return lambda moment: None if moment.run.data.task.is_number else fact(moment)


def _sureness(moment: Moment) -> float | None:
    chances = outputs_of(moment.run.data.task, moment.run.measures.scores)
    return float(chances.max(axis=1).mean()) if len(chances) else None


def _saturated(moment: Moment) -> float | None:
    """The share of the first layer's sums at which the activation is all but flat."""
    learner = moment.run.learner
    if not learner.conditions.settings.hidden:
        return None
    rows = sample_rows(moment.run.data, _MOST_SAMPLED)
    return float(
        np.mean(Trace(Inputs(learner.inputs.take(rows))).send(learner.net).slope[0] < _FLAT)
    )


def _reliance(moment: Moment) -> float | None:
    schema = moment.run.data.schema
    if schema.is_pictures:
        return None
    return max(reliance_on(moment.run.learner, range(len(schema.columns))))


def _of_pass(read: Callable[[SinglePass], float]) -> Fact:
    return lambda moment: read(moment.single) if moment.single else None


def _of_runner(index: int, which: int) -> Fact:
    return lambda moment: moment.runners[index][which] if index < len(moment.runners) else None


def _truth_after(single: SinglePass) -> float:
    scores = single.measured[1].scores[single.row : single.row + 1]
    return float(outputs_of(single.data.task, scores)[0, single.truth])


FACTS: dict[str, Fact] = {
    "epoch": lambda m: m.run.epoch,
    "loss": lambda m: m.training.loss,
    "held_loss": lambda m: m.held.loss,
    "gap": lambda m: None if m.held.loss is None else m.held.loss - (m.training.loss or 0),
    "accuracy": lambda m: m.training.accuracy,
    "held_accuracy": lambda m: m.held.accuracy,
    "misses": lambda m: m.run.measures.misses,
    "false_alarms": lambda m: m.run.measures.false_alarms,
    "threshold": lambda m: m.run.threshold,
    "sureness": _of_classes(_sureness),
    "error": lambda m: m.training.rmse,
    "held_error": lambda m: m.held.rmse,
    "best_epoch": lambda m: m.run.history.best_held_epoch(m.run.end),
    "largest_rise": Moment.largest_rise,
    "midway_loss": Moment.midway_loss,
    "weight_size": lambda m: float(np.sqrt(np.mean(m.weights.astype(float) ** 2))),
    "idle_weights": lambda m: float(np.mean(abs(m.weights) < 0.01)),
    "dead": lambda m: len(dead_neurons(m.run.learner)),
    "distinct": lambda m: len(np.unique(m.run.net.layers[0].W.round(_ALIKE_DECIMALS), axis=0)),
    "saturated": _saturated,
    "reliance": _reliance,
    "first_gradient": lambda m: gradient_sizes(m.run.learner)[0],
    "last_gradient": lambda m: gradient_sizes(m.run.learner)[-1],
    "waypoint_chance": lambda m: (
        float(m.chances_at(np.array([m.waypoint]))[0]) if m.waypoint else None
    ),
    "route_chance": lambda m: (
        float(m.chances_at(evenly_along(m.route)[0]).max()) if m.route else None
    ),
    "pad_answer": lambda m: None if m.pad_chances is None else int(m.pad_chances.argmax()),
    "pad_chance": lambda m: None if m.pad_chances is None else float(m.pad_chances.max()),
    "nudges": lambda m: m.nudges,
    "chance": _of_classes(_of_pass(lambda s: s.chance)),
    "chance_after": _of_classes(_of_pass(_truth_after)),
    "report_loss": _of_pass(lambda s: s.loss),
    "report_loss_after": _of_pass(lambda s: s.measured[1].losses[s.row]),
    "signal": _of_pass(lambda s: s.signal),
    "signal_size": _of_pass(lambda s: abs(s.signal)),
    "step_size": _of_pass(lambda s: abs(largest_of(s, "change"))),
    "largest_gradient": _of_pass(lambda s: largest_of(s, "gradient")),
    "first_weight_gradient": _of_pass(lambda s: s.layers[0].gradient[0, 0]),
    "silent": _of_pass(lambda s: sum(int((layer.slope == 0).sum()) for layer in s.layers[:-1])),
    "silent_blame": _of_pass(
        lambda s: sum(abs(layer.dz[layer.slope == 0]).sum() for layer in s.layers[:-1])
    ),
    "silent_step": _of_pass(
        lambda s: sum(abs(layer.change[layer.slope == 0]).sum() for layer in s.layers[:-1])
    ),
    "last_input": _of_pass(lambda s: s.layers[-1].inputs[0]),
    "last_sum": _of_pass(lambda s: s.layers[-1].z[0]),
    "last_weight_gradient": _of_pass(lambda s: s.layers[-1].gradient[0, 0]),
    "last_weight_step": _of_pass(lambda s: s.layers[-1].change[0, 0]),
}
for _number in range(MOST):
    for _which, _name in enumerate(("epochs", "loss", "accuracy")):
        FACTS[f"runner{_number + 1}_{_name}"] = _of_runner(_number, _which)
_SHARES = (
    "accuracy", "chance", "chance_after", "threshold", "sureness", "idle_weights", "saturated",
    "reliance",
)  # fmt: skip
_FINE = ("signal", "signal_size", "step_size", "weight_gradient", "weight_step", "largest_gradient")

# No panel prints these, so a lesson that quotes one shows it under this name.
LABELS = {
    "gap": "Gap",
    "sureness": "Mean sureness",
    "largest_rise": "Largest rise",
    "midway_loss": "Loss halfway",
    "weight_size": "Weight size",
    "idle_weights": "Weights near 0",
    "dead": "Dead neurons",
    "distinct": "Different neurons",
    "saturated": "Flat sums",
    "best_epoch": "Best epoch",
    "silent": "Silent neurons",
    "chance_after": "Chance after",
    "chance": "Its chance",
    "report_loss": "Its loss",
    "signal": "Error signal",
}
# These wait until the step is done, and are left out at the stages of a pass that print them.
PRINTED_AT = {
    "chance": ("probabilities", "loss"),
    "report_loss": ("loss", "update"),
    "signal": PHASES["backward"],
    "chance_after": (),
}
# The panel that prints a figure, by the start of its name. The others are under every panel.
_HOMES = {
    "misses": ("mistakes", "call"),
    "false_alarms": ("mistakes", "call"),
    "threshold": ("call",),
    "reliance": ("columns",),
    "first_gradient": ("network",),
    "last_gradient": ("network",),
    "waypoint": ("call",),
    "route": ("call",),
    "runner": ("board",),
    "report_loss": ("map",),
    "chance": ("map",),
    "pad": ("map",),
}


def homes_of(fact: str) -> tuple[str, ...]:
    return next((panels for start, panels in _HOMES.items() if fact.startswith(start)), ())


def spoken(name: str, value: float | None) -> str:
    """Writes a figure as a lesson quotes it."""
    if name.endswith(_SHARES):
        return percent(value)
    if isinstance(value, int):
        return f"{value:,}"
    if name.endswith("error"):
        return quantity(value)
    if name.endswith(_FINE) and value is not None:
        return fine(value).text
    return "never" if value == math.inf else figure(value)
