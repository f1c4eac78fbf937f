"""A loss survey as heights that ease from one survey to the next."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from game.engine.canvas import Canvas
from game.engine.gpu import Sheet, Uniforms
from game.engine.motion import approach
from game.experiment.plane import weights_now
from game.experiment.run import Run
from game.experiment.survey import SIDE, SliceAxes, Survey, Surveyor
from game.views import Array
from game.widgets.figures import figure, percent

# Height is ln(1 + loss / KNEE): straight near zero, and tall walls do not flatten the valley.
_KNEE = 0.3
_SURVEY_SECONDS = 0.003
_EASE_SECONDS, _SETTLED = 0.45, 0.002
_FLOOR_DEPTH, _FLATTEST, _DOT_RANGE = 0.06, 0.05, (-0.2, 1.2)
_TICK_STEPS, _LIFT_PER_POWER = (1, 1.5, 2, 3, 4, 5, 7), 2.3  # in each power of ten


def _lifted(loss: Any) -> Any:
    return np.log1p(loss / _KNEE)


@cache
def _stretcher(side: int) -> Array:
    """Returns the matrix that stretches `side` samples to the full survey's, by blending."""
    fine = np.linspace(0, side - 1, SIDE)
    return np.array([np.interp(fine, np.arange(side), row) for row in np.eye(side)]).T


class Relief:
    """The loss landscape that the flat and the 3D panels share."""

    def __init__(self) -> None:
        self.surveyor = Surveyor()
        self.sheet = Sheet(1, "f4")
        self.version = 0
        self.is_settled = True
        self.heights: Array = np.zeros((SIDE, SIDE))  # 0 to 1
        self.trails: Array = np.zeros((0, 0, 2))  # [run, point, uv], from 0 to 1; the last is now
        self.dot_heights: Array = np.zeros(0)
        self.window: Array = np.zeros(3)  # the square's corner, and its side
        self.lowest: Array = np.zeros(2)
        self._ground, self._floor, self._top = self.heights, 0.0, 1.0
        self._goal: tuple[Survey, Array] | None = None
        self._updated: object = None

    @property
    def survey(self) -> Survey | None:
        return self.surveyor.latest

    def update(self, canvas: Canvas, runs: Sequence[Run], axes: SliceAxes = "run") -> None:
        frame = canvas.frame
        if self._updated is frame:  # two panels may show one relief
            return
        self._updated = frame
        seconds = _SURVEY_SECONDS if frame.dt else 0
        if frame.effort > 1:
            seconds *= 2
        unlimited = frame.still and not (frame.hurried and self.survey)
        if self.surveyor.work(runs, axes, frame.time, math.inf if unlimited else seconds):
            canvas.again()
        if (survey := self.survey) is None:
            return
        if self._goal is None or self._goal[0] is not survey:
            stretch = _stretcher(survey.side)
            ground = _lifted(survey.losses)
            self._goal = (survey, ground if survey.side == SIDE else stretch @ ground @ stretch.T)
        trails = survey.trails.copy()
        trails[:, -1] = [survey.plane.shares_of(weights_now(run)).clip(0, 1) for run in runs]
        window = np.append(survey.plane.corner, survey.plane.side)
        goals = (self._goal[1], trails, window, survey.lowest())
        if self.trails.shape != trails.shape:
            self._settle(canvas, goals)
        else:
            self._ease(canvas, goals)
        losses = [run.measures.training.loss or 0 for run in runs]
        self.dot_heights = self.height_of(np.array(losses))

    def _ease(self, canvas: Canvas, goals: Sequence[Array]) -> None:
        pairs = list(zip(goals, (self._ground, self.trails, self.window, self.lowest), strict=True))
        gap = max(np.abs(goal - shown).max() for goal, shown in pairs)
        self.is_settled = bool(gap <= _SETTLED)
        if not self.is_settled:
            share = approach(canvas, _EASE_SECONDS)
            self._settle(canvas, [shown + (goal - shown) * share for goal, shown in pairs])
            canvas.again()
        elif gap:
            self._settle(canvas, goals)

    def _settle(self, canvas: Canvas, values: Sequence[Array]) -> None:
        self._ground, self.trails, self.window, self.lowest = values
        # The floor lies a little under the lowest ground, so that a shallow valley still has depth.
        low, high = float(self._ground.min()), float(self._ground.max())
        self._floor = max(0.0, low - _FLOOR_DEPTH * (high - low)) if len(self.trails) == 1 else 0.0
        self._top = max(high, self._floor + _FLATTEST)
        self.heights = (self._ground - self._floor) / (self._top - self._floor)
        self.sheet.upload(canvas.gpu, self.heights)
        self.version += 1

    def height_of(self, loss: Any) -> Any:
        above_floor = _lifted(np.maximum(loss, 0)) - self._floor
        return np.clip(above_floor / (self._top - self._floor), *_DOT_RANGE)

    def ground_at(self, shares: Array) -> Array:
        """Returns the terrain's height under points of the square."""
        at = shares.clip(0, 1 - 1e-9) * (SIDE - 1)
        cell = at.astype(int)
        u, v, du, dv = cell[..., 0], cell[..., 1], at[..., 0] % 1, at[..., 1] % 1
        h = self.heights
        near = h[v, u] + (h[v, u + 1] - h[v, u]) * du
        return near + (h[v + 1, u] + (h[v + 1, u + 1] - h[v + 1, u]) * du - near) * dv

    def loss_ticks(self, least_gap: float) -> list[tuple[float, str]]:
        """Returns round losses as heights and labels, at least `least_gap` apart."""
        found: list[tuple[float, str]] = []
        powers = range(-2, 2 + int(self._top / _LIFT_PER_POWER))
        for loss in (0, *(m * 10.0**e for e in powers for m in _TICK_STEPS)):
            height = (math.log1p(loss / _KNEE) - self._floor) / (self._top - self._floor)
            lowest = found[-1][0] + least_gap if found else 0
            if lowest <= height <= 1:
                found.append((height, f"{loss:g}" if loss < 1e4 else figure(loss)))
        return found

    def uniforms(self, canvas: Canvas) -> Uniforms:
        theme = canvas.theme
        colors = {"low_color": theme.low, "middle_color": theme.middle, "high_color": theme.high}
        return {**colors, "heights": self.sheet.texture, "samples": (SIDE, SIDE)}

    @property
    def is_whole(self) -> bool:
        return self.survey is not None and self.survey.plane.is_whole

    def axis_names(self) -> tuple[str, str]:
        if self.is_whole:
            return "weight", "bias"
        return ("PC₁", "PC₂") if self.survey and self.survey.plane.explained else ("d₁", "d₂")

    def caption(self, started: bool) -> str:
        survey = self.survey
        if survey and not survey.is_whole:
            grid = f"{survey.side}×{survey.side}"
            if survey.sampled < survey.rows:
                return f"Coarse: {grid}, {survey.sampled:,} of {survey.rows:,} examples"
            return f"Coarse: {grid}"
        if self.is_whole:
            return "One weight and one bias: this is all of it"
        if survey and survey.axes == "pair":
            return "Through 1, the net before Reset, and 2, this one"
        if survey and survey.plane.explained:
            first, second = map(percent, survey.plane.explained)
            return f"PC₁ holds {first} of the path, PC₂ {second}"
        if started:
            return "d₁ along the run · d₂ random"
        return "Two random directions, until it trains"
