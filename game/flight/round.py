"""One round: scout, learn, fly, debrief. The truth reaches the net only as reports."""

import math
from typing import Any, Literal

import numpy as np

from game.data.map import Points
from game.data.weather.reports import class_of, grades_for, reports_of
from game.experiment.edits import AddRow
from game.experiment.run import Run
from game.experiment.settings import DEFAULTS
from game.experiment.workspace import Workspace
from game.flight.aircraft import Aircraft, Place, bearing
from game.flight.autopilot import route_for
from game.flight.debrief import Debrief
from game.flight.flights import bumps_a_km, flight_along
from game.flight.mission_sky import sky_of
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
_EPOCHS_A_STEP, _STEPS_A_PLAN, _REPORT_EVERY_KM, _LANDING_KM = 2, 30, 0.6, 0.25
_STEPS_A_LOOK = 6  # in flight, the air is felt and the net is trained this often
_HISTORY_STRIDE = 64
_REPORTS_WITHIN_KM, _CANDIDATES = 4.8, 8


class Round:
    def __init__(self, mission: Mission, code: int) -> None:
        self.mission, self.budget = mission, mission.budget
        self.sky = sky = sky_of(mission, code)
        self.phase: Literal["scout", "learn", "fly", "debrief"] = "scout"
        self._wrongness = stream(code, "wrong reports").uniform()
        given = [self._report_from(x, y) for x, y in self._first_places().tolist()]
        reports = reports_of([each.values for each in given], [each.grade for each in given])
        values = _DIALS | BRAINS[mission.brain] | {"seed": code}
        self.workspace = Workspace(Run(DEFAULTS.changed(values), reports), "game")
        self._keep_history_light()
        self.plane = Aircraft(position=sky.start, heading=bearing(sky.start, sky.goal))
        self.track = [sky.start]
        self.route = np.array([sky.start, sky.goal])
        self.rough_track: list[Place] = []
        self.in_rough, self.bumps = False, 0.0
        self.debrief: Debrief | None = None
        self._steps, self._owed = 0, 0.0
        self._planned: object = None
        self._at_take_off = self.run

    def _first_places(self) -> Points:
        """Both airports, and the rest spread out, so that luck decides little."""
        places = np.array([self.sky.start, self.sky.goal])
        way = np.linspace(self.sky.start, self.sky.goal)
        shape = (self.mission.reports - len(places), _CANDIDATES, 2)
        for some in _REPORTS_WITHIN_KM * stream(self.sky.code, "reports").uniform(-1, 1, shape):
            gaps = np.linalg.norm(some[:, None] - places, axis=2).min(axis=1)
            gaps *= (
                np.linalg.norm(some[:, None] - way, axis=2).min(axis=1) > self.mission.unflown_km
            )
            places = np.vstack([places, some[gaps.argmax()]])
        return places

    def _report_from(self, x: float, y: float) -> AddRow:
        """Wrong reports come at a steady rate, so that no sky has more than its share."""
        severity = self.sky.severity(np.array([[x, y]]))
        is_wrong, self._wrongness = divmod(self._wrongness + self.mission.noise, 1)
        grade = int(grades_for((severity > 0) ^ bool(is_wrong), severity)[0])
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
    def asked(self) -> int:
        return self.mission.budget - self.budget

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
        self._keep_history_light()

    def _keep_history_light(self) -> None:
        """No chart shows this run's losses, and measuring each epoch costs more than training."""
        if not self.run.end:
            self.run.history.set_stride(_HISTORY_STRIDE)

    def choose_caution(self, name: str) -> None:
        self.run.threshold = CAUTIONS[name]

    def finish_learning(self) -> None:
        self.run.train(self.epochs_left)
        self._plan()

    def advance(self) -> None:
        """On to the next phase."""
        if self.phase == "scout":
            self.phase = "learn"
        elif self.phase == "learn":
            self.finish_learning()
            self.plane.heading = bearing(self.plane.position, self.plane.ahead_on(self.route)[0])
            self._steps = 0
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
            self.route = route_for(self.run, self.plane.position, self.sky.goal, keep)
        self._planned = self._forecast

    def _fly(self) -> None:
        plane, before = self.plane, self.plane.flown
        self.route = plane.ahead_on(self.route)
        plane.fly(STEP, tuple(self.route[0].tolist()))
        if plane.flown // _REPORT_EVERY_KM > before // _REPORT_EVERY_KM:
            self.run.edit(self._report_from(*plane.position))
        if self._steps % _STEPS_A_LOOK == 0:
            self._feel_the_air()
            if not self.run.diverged:
                self.run.train(_STEPS_A_LOOK)
        if math.dist(plane.position, self.sky.goal) < _LANDING_KM or plane.flown >= TANK:
            self._land(plane.flown < TANK)

    def _feel_the_air(self) -> None:
        place = self.plane.position
        rate = float(bumps_a_km(self.sky.severity(np.array([place])))[0])
        self.bumps += rate * math.dist(place, self.track[-1])
        self.in_rough = rate > 0
        self.track.append(place)
        if self.in_rough:
            self.rough_track.append(place)

    def _land(self, arrived: bool) -> None:
        own = flight_along(self.sky, [*self.track, self.sky.goal] if arrived else self.track)
        self.phase, self.in_rough, self.bumps = "debrief", False, own.bumps
        self.debrief = Debrief(
            self.sky, own, self.rough_track, arrived, self.asked, self.run, self._at_take_off
        )
