"""Play, pause and pace, for everything that runs against the clock."""

import math

SPEEDS = (1, 3, 10, 30, 60, 200, 1000, 5000, math.inf)
WALK_SPEEDS = (0.25, 0.5, 1, 2, 4, 10)
DEFAULT_SPEED = 60
_FLAT_OUT = 10**9
_STEP_SECONDS = 2.4


class Pace:
    """A speed, by default in epochs a second, which turns time into whole epochs."""

    choices: tuple[float, ...] = SPEEDS

    def __init__(self, speed: float = DEFAULT_SPEED) -> None:
        self.speed = speed
        self._fraction = 0.0

    def name_of(self, speed: float) -> str:
        if math.isinf(speed):
            return "Flat out"
        return "1 epoch/s" if speed == 1 else f"{speed:,.0f} epochs/s"

    def shift(self, steps: int) -> str:
        """Moves to a neighbouring speed, and returns its name."""
        index = self.choices.index(self.speed) + steps
        self.speed = self.choices[max(0, min(index, len(self.choices) - 1))]
        return self.name_of(self.speed)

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


class Playback:
    """Something that plays at a pace until it is paused, or reaches the epoch to stop at."""

    def __init__(self, pace: Pace) -> None:
        self.pace = pace
        self.playing = False
        self.stop_at: int | None = None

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
