"""A network with its optimizer's memory: what the rest of the app trains with."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.net import training
from game.net.evaluation import Inputs
from game.net.jitter import SIDE, Jitter, StandIns
from game.net.lanes import Doubles, Floats
from game.net.layout import CHUNK, Net, layout_for
from game.net.losses import Objective, goal_of
from game.net.matrices import zero_blocks
from game.net.network import Network
from game.net.optimizers import OPTIMIZER_CODES
from game.net.soundness import LARGEST_INPUT, is_sound
from game.net.training import NO_LEAD, Rows, Rule

REVISION = 2  # raise it whenever the arithmetic changes: stored runs then no longer replay

# The parameters, first memory and second memory as little-endian float32, and the count of steps.
type State = tuple[bytes, int]
_STORED = np.dtype("<f4")
_NO_RECORD = zero_blocks(0)


class Dials(NamedTuple):
    objective: Objective
    optimizer: str
    rate: float
    momentum: float
    batch: int
    l2: float
    l1: float
    dropout: float
    shuffle: bool
    key: int  # with the epoch, decides the shuffle, the dropout and the jitter
    jitter: float = 0.0  # from 0 to 1, for pictures


class Examples:
    """Rows of inputs X, each with its answer y: a class's index, or a standardised number."""

    def __init__(
        self, X: ArrayLike, y: ArrayLike, stand_ins: Callable[[], StandIns | None] = lambda: None
    ) -> None:
        self.inputs, self.y, self._stand_ins = Inputs(X), np.array(y), stand_ins
        if self.y.shape != (len(self.inputs),):
            raise ValueError("each row of inputs needs one answer")
        self._answers = self.y.astype(np.float32)
        self._order = np.arange(len(self.y), dtype=np.int64)

    def __len__(self) -> int:
        return len(self.y)

    @functools.cached_property
    def by_answer(self) -> NDArray[np.intp]:
        """The rows, from the highest answer down."""
        return np.argsort(-self.y, kind="stable")

    @functools.cached_property
    def jitter(self) -> Jitter:
        pixels = self.inputs.pixels
        if pixels is None or pixels.shape[1] != SIDE**2:
            raise ValueError("only pictures can be jittered")
        return Jitter(pixels, self._stand_ins())

    def for_kernels(self, net: Network) -> Rows:
        """Only for this package."""
        largest = max(LARGEST_INPUT, self.inputs.largest)
        return Rows(self.inputs.for_kernels(net), self._answers, self._order, largest)


class LayerStep(NamedTuple):
    """One layer's part in a step on one row. The last layer counts as a linear one."""

    inputs: Doubles
    z: Doubles
    outputs: Doubles
    keep: Doubles  # 0 where dropped or switched off
    slope: Doubles
    da: Doubles
    dz: Doubles
    gradient: Doubles  # [neuron, input + 1], with the bias last; before any penalty
    change: Doubles  # likewise


class Step(NamedTuple):
    sound: bool
    layers: list[LayerStep]


class Trainer:
    """Trains its network in place."""

    def __init__(self, net: Network) -> None:
        self.net = net
        self._layout = layout_for(net.widths, CHUNK)
        self._net: Net = net.for_kernels()
        self._memory = zero_blocks(2 * self._layout.parameter_blocks)  # first, and then second
        self._steps = 0

    def save(self) -> State:
        memories = self._memory.take(self._layout.memory_places)
        return self.net.parameters().tobytes() + memories.tobytes(), self._steps

    def restore(self, state: State) -> None:
        stored, count = np.frombuffer(state[0], _STORED), len(self._layout.places)
        if len(stored) != 3 * count:
            raise ValueError("the state is of a network of another shape")
        self.net.set_parameters(stored[:count])
        self._memory.ravel()[self._layout.memory_places] = stored[count:]
        self._steps = int(state[1])

    def copy(self) -> Trainer:
        twin = Trainer(self.net.copy())
        twin._memory[:], twin._steps = self._memory, self._steps
        return twin

    def __deepcopy__(self, _memo: Any) -> Trainer:
        return self.copy()

    def forget(self) -> None:
        """Clears the optimizer's memory."""
        self._memory[:], self._steps = 0, 0

    def is_sound(self) -> bool:
        return is_sound(self._net, self._memory, LARGEST_INPUT)

    def memory(self) -> tuple[list[tuple[Floats, Floats]], list[tuple[Floats, Floats]]]:
        """Views of the first and the second memory, each shaped like the layers' (W, b)."""
        first, second = map(self._layout.weights_and_biases, np.split(self._memory, 2))
        return first, second

    def train(
        self,
        examples: Examples,
        dials: Dials,
        first_epoch: int,
        epochs: int,
        lead: int | None = None,
    ) -> int:
        """Returns the epochs done. Fewer than asked means that the next one diverges."""
        before = self._backup()
        done = self._run(examples, dials, first_epoch, epochs, lead)
        if done < epochs:
            self._go_back(before)
            self._run(examples, dials, first_epoch, done, lead)
        return done

    def step(self, examples: Examples, dials: Dials, epoch: int, lead: int) -> Step:
        """Takes the first step of an epoch that the row `lead` opens, unless it diverges."""
        before, record = self._backup(), np.zeros_like(self._memory)
        sound = self._run(examples, dials, epoch, 1, lead, record) == 1
        gradients, changes = map(self._with_biases, np.split(record, 2))
        z, a, keep, slope, da, dz = (
            [_finite(rows[0]) for rows in self._layout.values(self._net.work, name, 1)]
            for name in ("z", "a", "keep", "slope", "da", "dz")
        )
        a[-1], da[-1] = z[-1].copy(), dz[-1].copy()
        keep[-1][:] = slope[-1][:] = 1
        inputs = [_finite(examples.inputs.take(lead)), *a[:-1]]
        parts = zip(inputs, z, a, keep, slope, da, dz, gradients, changes, strict=True)
        layers = [LayerStep(*part) for part in parts]
        if not sound:
            self._go_back(before)
        return Step(sound, layers)

    def gradient(self, examples: Examples, objective: Objective) -> list[Doubles]:
        """Each layer's mean ∂L/∂W, as [neuron, input + 1], with no penalty and no dropout."""
        one_batch = Dials(objective, "sgd", 0, 0, max(1, len(examples)), 0, 0, 0, False, 0)
        record = np.zeros_like(self._memory)
        self.copy()._run(examples, one_batch, 0, 1, None, record)
        return self._with_biases(record)

    def _run(
        self,
        examples: Examples,
        dials: Dials,
        first_epoch: int,
        epochs: int,
        lead: int | None,
        record: Floats = _NO_RECORD,
    ) -> int:
        if lead is not None and not 0 <= lead < len(examples):
            raise IndexError(f"there is no row {lead}")
        rows, rule = examples.for_kernels(self.net), _rule_of(dials)

        def run(rows: Rows, epoch: int, count: int, lead: int) -> int:
            done, self._steps = training.train(
                self._net, self._memory, self._steps, rule, rows, epoch, count, lead, record
            )
            return done

        first_epoch, leader = int(first_epoch), NO_LEAD if lead is None else int(lead)
        if not dials.jitter:
            return run(rows, first_epoch, int(epochs), leader)
        for epoch in range(first_epoch, first_epoch + epochs):
            # A lead row is on show, and so it is left as it is.
            X = examples.jitter.table_for(rule.key, epoch, float(dials.jitter), leader)
            if not run(rows._replace(X=X), epoch, 1, leader):
                return epoch - first_epoch
            leader = NO_LEAD
        return epochs

    def _backup(self) -> tuple[Floats, Floats, int]:
        return self._net.parameters.copy(), self._memory.copy(), self._steps

    def _go_back(self, backup: tuple[Floats, Floats, int]) -> None:
        self._net.parameters[:], self._memory[:], self._steps = backup
        self._net.work[:] = 0  # NaN spreads to the padding too

    def _with_biases(self, buffer: Floats) -> list[Doubles]:
        return [_finite(np.column_stack(pair)) for pair in self._layout.weights_and_biases(buffer)]


@functools.lru_cache(maxsize=32)
def _rule_of(dials: Dials) -> Rule:
    """Each dial gets one type, as any other would compile the kernel again."""
    if dials.batch < 1:
        raise ValueError("a batch needs at least one row")
    return Rule(
        goal_of(dials.objective),
        OPTIMIZER_CODES[dials.optimizer],
        float(dials.rate),
        float(dials.momentum),
        int(dials.batch),
        float(dials.l2),
        float(dials.l1),
        float(dials.dropout),
        bool(dials.shuffle),
        int(dials.key),
    )


def _finite(values: NDArray[Any]) -> Doubles:
    """What a diverging net overflowed to can still be drawn."""
    return np.nan_to_num(values).astype(float)
