"""One round: scout, learn, fly, debrief. The truth reaches the net only as reports."""

import math
from typing import Any, Literal

import numpy as np

from game.data.weather.reports import class_of, grades_for, reports_of
from game.experiment.edits import AddRow
from game.experiment.run import Run
from game.experiment.settings import DEFAULTS
from game.experiment.workspace import Workspace
from game.flight.aircraft import SPEED, Aircraft, bearing
from game.flight.autopilot import route_for
from game.flight.debrief import Debrief, best_flight
from game.flight.missions import Mission
from game.net.chance import stream

BRAINS: dict[str, dict[str, Any]] = {
    "small": {"h": (3,), "l2": 0.003},
    "medium": {"h": (8, 8), "l2": 0.003},
    "large": {"h": (16, 16, 16), "l2": 0.001},
}
CAUTIONS = {"bold": 0.8, "normal": 0.5, "careful": 0.2}
LEARNING_EPOCHS = 300
STEP = 1 / 60
TANK = 36.0  # km
_DIALS = {"act": "tanh", "opt": "adam", "lr": 0.01, "b": 1000}
_EPOCHS_A_STEP, _STEPS_A_PLAN, _REPORT_EVERY_KM, _LANDING_KM = 2, 15, 0.6, 0.25


class Round:
    def __init__(self, mission: Mission) -> None:
        self.mission, self.budget = mission, mission.budget
        self.phase: Literal["scout", "learn", "fly", "debrief"] = "scout"
        self._luck = stream(mission.seed, "wrong reports")
        given = [self._report_from(x, y) for x, y in self._first_places()]
        reports = reports_of([each.values for each in given], [each.grade for each in given])
        values = _DIALS | BRAINS[mission.brain] | {"seed": mission.seed}
        self.workspace = Workspace(Run(DEFAULTS.changed(values), reports), "game")
        self.plane = Aircraft(position=mission.start, heading=bearing(mission.start, mission.goal))
        self.track = [mission.start]
        self.route = np.array([mission.start, mission.goal])
        self.rough_track: list[tuple[float, float]] = []
        self.in_rough = False
        self.debrief: Debrief | None = None
        self._steps, self._owed = 0, 0.0
        self._planned: object = None
        self._at_take_off = self.run

    def _first_places(self) -> list[list[float]]:
        """Both airports, and the rest anywhere."""
        mission = self.mission
        elsewhere = stream(mission.seed, "first reports").uniform(
            -4.8, 4.8, (mission.reports - 2, 2)
        )
        return np.vstack([mission.start, mission.goal, elsewhere]).tolist()

    def _report_from(self, x: float, y: float) -> AddRow:
        severity = self.mission.severity(np.array([[x, y]]))
        rough = (severity > 0) ^ (self._luck.uniform() < self.mission.noise)
        grade = int(grades_for(rough, severity)[0])
        return AddRow((round(x, 3), round(y, 3)), int(class_of(grade)), grade)

    @property
    def run(self) -> Run:
        return self.workspace.run

    @property
    def brain(self) -> str | None:
        return next(
            (name for name, values in BRAINS.items() if values["h"] == self.run.settings.hidden),
            None,
        )

    @property
    def epochs_left(self) -> int:
        """Each new report or dial change is followed by a full spell of learning."""
        run = self.run
        return (
            0
            if run.diverged
            else max(0, max([0, *run.history.edit_epochs[-1:]]) + LEARNING_EPOCHS - run.epoch)
        )

    @property
    def rough_km(self) -> float:
        return len(self.rough_track) * SPEED * STEP

    @property
    def is_asking(self) -> bool:
        return self.phase in ("scout", "learn")

    def ask(self, x: float, y: float) -> bool:
        """Spends one of the budget on a report from there."""
        allowed = self.budget > 0 and self.is_asking
        if allowed:
            self.budget -= 1
            self.run.edit(self._report_from(x, y))
        return allowed

    def choose_brain(self, name: str) -> None:
        self.workspace.change(BRAINS[name])

    def choose_caution(self, name: str) -> None:
        self.run.threshold = CAUTIONS[name]

    def advance(self) -> None:
        """On to the next phase."""
        if self.phase == "scout":
            self.phase = "learn"
        elif self.phase == "learn":
            self.run.train(self.epochs_left)
            self._plan()
            self.plane.heading = bearing(self.plane.position, self.plane.ahead_on(self.route)[0])
            self.phase, self._at_take_off = "fly", self.run.fork()

    def tick(self, seconds: float) -> bool:
        """In steps of one length, so that the frame rate cannot change a flight."""
        steps, self._owed = divmod(self._owed + seconds / STEP + 1e-6, 1)
        moving = self.phase == "fly" or (self.phase == "learn" and self._planned != self._forecast)
        for _ in range(int(steps)):
            self._steps += 1
            if self.phase == "learn" and self.epochs_left:
                self.run.train(min(_EPOCHS_A_STEP, self.epochs_left))
                moving = True
            elif self.phase == "fly":
                self._fly()
            if self.phase in ("learn", "fly") and self._steps % _STEPS_A_PLAN == 0:
                self._plan()
        return moving

    @property
    def _forecast(self) -> object:
        return self.run.version, self.run.threshold

    def _plan(self) -> None:
        if self._planned != self._forecast:
            keep = self.route if self.phase == "fly" else None
            self.route = route_for(
                self.run, self.mission.bump_cost, self.plane.position, self.mission.goal, keep
            )
        self._planned = self._forecast

    def _fly(self) -> None:
        plane, mission, before = self.plane, self.mission, self.plane.flown
        self.route = plane.ahead_on(self.route)
        plane.fly(STEP, self.route[0])
        if math.dist(plane.position, self.track[-1]) > 0.08:
            self.track.append(plane.position)
        self.in_rough = bool(mission.severity(np.array([plane.position]))[0] > 0)
        if self.in_rough:
            self.rough_track.append(plane.position)
        if plane.flown // _REPORT_EVERY_KM > before // _REPORT_EVERY_KM:
            self.run.edit(self._report_from(*plane.position))
        if not self.run.diverged and self._steps % 2:
            self.run.train(_EPOCHS_A_STEP)
        left = math.dist(plane.position, mission.goal)
        if left < _LANDING_KM or plane.flown >= TANK:
            self.phase, self.in_rough = "debrief", False
            self.debrief = Debrief(
                mission,
                best_flight(mission),
                plane.flown + left,
                self.rough_km,
                plane.flown < TANK,
                self.budget,
                self.run,
                self._at_take_off,
            )
