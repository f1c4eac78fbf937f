"""The steps that a single pass is shown in."""

from typing import NamedTuple

from game.experiment.single_pass import SinglePass

PHASES = {
    "sample": ("sample",),
    "forward": ("sum", "activate", "probabilities"),
    "loss": ("loss",),
    "backward": ("signal", "gradient", "pull", "gate"),
    "update": ("update",),
    "rest": ("rest",),
}


class PassStep(NamedTuple):
    kind: str
    layer: int

    @property
    def phase(self) -> str:
        return next(phase for phase, kinds in PHASES.items() if self.kind in kinds)


def steps_for(layers: int) -> list[PassStep]:
    last = layers - 1
    steps = [PassStep("sample", 0)]
    for layer in range(layers):
        steps += [
            PassStep("sum", layer),
            PassStep("activate" if layer < last else "probabilities", layer),
        ]
    steps += [PassStep("loss", last), PassStep("signal", last)]
    for layer in range(last, 0, -1):
        steps += [PassStep("gradient", layer), PassStep("pull", layer), PassStep("gate", layer - 1)]
    return [*steps, PassStep("gradient", 0), PassStep("update", last), PassStep("rest", last)]


class PassPosition(NamedTuple):
    """How far a single pass has come."""

    single: SinglePass
    steps: list[PassStep]
    number: int  # of the current step
    progress: float  # through it

    @property
    def step(self) -> PassStep:
        return self.steps[self.number]

    def has_reached(self, kind: str, layer: int) -> bool:
        return PassStep(kind, layer) in self.steps[: self.number + 1]
