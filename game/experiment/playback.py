"""Play, pause and pace, for everything that runs against the clock."""

import math
import time
from collections.abc import Callable

from game.data.dataset import Dataset

SPEEDS = (1, 4, 10, 30, 60, 200, 1000, 5000, math.inf)
WALK_SPEEDS = (0.25, 0.5, 1, 2, 4, 10)
DEFAULT_SPEED = 60
_MANY_PICTURES, _MANY_PICTURES_SPEED = 2000, 4
_FLAT_OUT = 10**9
_STEP_SECONDS = 2.4
_INTEREST, _MOST_OVERDRAWN_SECONDS = 2.0, 0.12  # interest keeps long frames rare


def is_many_pictures(data: Dataset) -> bool:
    return data.schema.is_pictures and len(data) >= _MANY_PICTURES


def speed_for(data: Dataset) -> float:
    """An epoch of many pictures teaches so much that it would all be over in a second."""
    return _MANY_PICTURES_SPEED if is_many_pictures(data) else DEFAULT_SPEED


class Pace:
    """A speed, by default in epochs a second, which turns time into whole epochs."""

    choices: tuple[float, ...] = SPEEDS

    def __init__(self, speed: float = DEFAULT_SPEED) -> None:
        self.speed = speed
        self._fraction, self._usual = 0.0, float(DEFAULT_SPEED)

    def suit(self, data: Dataset) -> None:
        """A chosen speed holds until the data is of a kind that needs another."""
        if speed_for(data) != self._usual:
            self.speed = self._usual = speed_for(data)

    def name_of(self, speed: float) -> str:
        if math.isinf(speed):
            return "Flat out"
        return "1 epoch/s" if speed == 1 else f"{speed:,.0f} epochs/s"

    def short_name_of(self, speed: float) -> str:
        return self.name_of(speed) if math.isinf(speed) else f"{speed:,.0f}/s"

    def shift(self, steps: int) -> str:
        """Moves to a neighbouring speed, and returns its name."""
        index = self.choices.index(self.speed) + steps
        self.speed = self.choices[max(0, min(index, len(self.choices) - 1))]
        return self.name_of(self.speed)

    def idle(self, seconds: float) -> None:
        """Time passes while an epoch is still being worked on. At most the next one falls due."""
        if not math.isinf(self.speed):
            self._fraction = min(1.0, self._fraction + self.speed * seconds)

    def due(self, seconds: float) -> int:
        """Epochs that go undone for lack of time are not owed later: training just slows."""
        if math.isinf(self.speed):
            return _FLAT_OUT
        whole, self._fraction = divmod(self._fraction + self.speed * seconds + 1e-9, 1)
        return int(whole)


class _WalkingPace(Pace):
    """A speed as a multiple of one step in `_STEP_SECONDS`."""

    choices = WALK_SPEEDS

    def name_of(self, speed: float) -> str:
        return f"Speed ×{speed:g}"

    def short_name_of(self, speed: float) -> str:
        return f"×{speed:g}"


class Playback:
    """Something that plays at a pace until it is paused, or reaches the epoch to stop at."""

    def __init__(self, pace: Pace) -> None:
        self.pace = pace
        self.playing = False
        self.stop_at: int | None = None
        self._overdrawn = 0.0

    def toggle(self) -> None:
        self.playing = not self.playing

    def pause(self) -> None:
        self.playing = False

    def epochs_due(self, seconds: float, epoch: int) -> int:
        """What `seconds` of play are worth from `epoch` on, up to the stop."""
        due = self.pace.due(seconds)
        if self.stop_at is not None and self.stop_at > epoch:
            return min(due, self.stop_at - epoch)
        return due

    def within(self, deadline: float, work: Callable[[float], object]) -> None:
        """One epoch of a large table outlasts a frame's budget. The next frames pay it back."""
        spare = deadline - time.perf_counter()
        if self._overdrawn > spare:
            self._overdrawn -= spare
            return
        work(deadline - self._overdrawn)
        late = time.perf_counter() - deadline + self._overdrawn
        self._overdrawn = min(max(0.0, _INTEREST * late), _MOST_OVERDRAWN_SECONDS)

    def pause_at_stop(self, epoch: int) -> None:
        if epoch == self.stop_at:
            self.pause()


class Walk(Playback):
    """Playback in slow steps. Paused, the step on screen still plays to its end."""

    least_paused_speed = 0.0

    def __init__(self, speed: float) -> None:
        super().__init__(_WalkingPace(speed))
        self.progress = 1.0  # through the current step

    def forward(self) -> None:
        """Begins the next step."""
        raise NotImplementedError

    def tick(self, seconds: float) -> bool:
        """Returns whether anything moved."""
        if self.progress >= 1 and not self.playing:
            return False
        speed = self.pace.speed if self.playing else max(self.least_paused_speed, self.pace.speed)
        self.progress = min(1.0, self.progress + seconds * speed / _STEP_SECONDS)
        if self.playing and self.progress >= 1:
            self.forward()
        return True
