"""Notices what is worth naming in a run, and knows a remedy for each.

Many troubles end in the same flat loss, so each test asks for evidence of its own cause. Silence
is better than wrong advice.
"""

import math
from bisect import bisect_right
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.data.weather.reports import is_air
from game.experiment.baselines import Baselines, baselines_of
from game.experiment.diagnosis import dead_neurons
from game.experiment.edits import SetDial
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.net.network import Network

type Remedy = dict[str, Any]
_TRAINING, _HELD = 0, 1  # the columns of a loss curve
_SETTLED = 60  # epochs since the start or the latest edit, before anything is judged
_FEWEST_SAMPLES = 8
_FLAT = 0.99  # the last quarter of a flat curve, over the third
_GOOD_ACCURACY = 0.85  # less the label noise
_CLEARLY_WORSE = 0.15  # than a baseline, in the share correct or explained
_FAINT = 0.5  # scores that span less than this leave the whole map one shade
_CRUSHED = 0.4  # the share of their starting size that crushed weights have at most
_MILD = {"l2": 0.001, "l1": 0.0001, "drop": 0.25}  # the most that nearly any net can bear
_JUMP_SAMPLES = 40
_JUMP, _JUMP_SHARE = 0.02, 0.08  # the mean rise from one sample to the next
_MANY_DEAD, _FEWEST_DEAD = 0.4, 3  # a share of the neurons, and a count
_DEEP = 3  # hidden layers
_TIME_TO_MOVE = 200  # epochs
_BARELY = 0.02  # of the first layer's size
_STILL_CLIMBING = 1.02  # from the third quarter of the held-out curve to the last
_CLIMB, _CLIMB_FACTOR = 0.1, 1.25  # above the best held-out loss
_GAP = 1.5  # the held-out loss over the training loss
_L2_DOSES, _FELT_INCREASE = (0.01, 0.03, 0.1), 2.5
_SCALING = ("windowgrad", "adadelta", "adam")  # these turn any steady pull into a full step
_SOUND_RATES = {
    "sgd": (0.01, 0.1),
    "nesterov": (0.01, 0.1),
    "adagrad": (0.03, 0.3),
    "windowgrad": (0.001, 0.01),
    "adam": (0.001, 0.03),
}
_HEAVY_MOMENTUM, _HEAVY_RATES = 0.8, (0.001, 0.01)  # momentum multiplies the step by 1 / (1 − μ)


def _sound_rates(settings: Settings) -> tuple[float, float]:
    """The lowest and highest at which most nets learn. Adadelta ignores the rate."""
    if settings.optimizer in ("sgd", "nesterov") and settings.momentum >= _HEAVY_MOMENTUM:
        return _HEAVY_RATES
    return _SOUND_RATES.get(settings.optimizer, (0, math.inf))


def _recent(run: Run) -> NDArray[np.float64]:
    """Training and held-out losses since the latest edit."""
    epochs, losses = run.history.curve(run.epoch)
    edits = run.history.edit_epochs
    made = bisect_right(edits, run.epoch)
    return losses[epochs >= (edits[made - 1] if made else 0)]


def _quarters(curve: NDArray[np.float64]) -> list[NDArray[np.float64]]:
    return [quarter.mean(axis=0) for quarter in np.array_split(curve, 4)]


def _caught(run: Run) -> NDArray[np.bool_]:
    return run.data.caught[~run.data.held]


def _fits(run: Run, scores: NDArray[np.float64]) -> bool:
    """Judged at even odds, since the threshold has no part in training."""
    calls, caught = scores > 0, _caught(run)
    if caught.all() or not caught.any():
        return True  # with one class, there is no boundary to draw
    ignores_a_class = calls.all() or not calls.any()
    accurate = np.mean(calls == caught) >= _GOOD_ACCURACY - run.settings.noise
    faint = np.ptp(scores) < _FAINT
    return accurate and not faint and not ignores_a_class


def _is_stuck(run: Run) -> bool:
    """Whether the net has stopped short of a pattern that it was given the means to learn."""
    settings = run.settings
    patternless = settings.source == "scattered" and not run.data.source
    if patternless or len(settings.features) == 1 or run.learner.conditions.switched_off:
        return False
    # Means, so that the line does not come and go with each wobble of the loss.
    _, _, earlier, later = _quarters(_recent(run))
    flat = later[_TRAINING] > _FLAT * earlier[_TRAINING]
    if is_air(run.data.task):
        return flat and not _fits(run, run.measures.log_odds[~run.data.held])
    return flat and (run.measures.training.quality or 0) < max(_baselines(run)) - _CLEARLY_WORSE


def _baselines(run: Run) -> Baselines:
    """A weather can be fitted almost wholly. How far other data can is not known beforehand."""
    return baselines_of(run.learner.examples, run.data.task)


def _starting_net(run: Run) -> Network:
    start = run.learner.twin()
    start.restore(run.history.checkpoints[0])
    return start.net


def _weights(net: Network) -> NDArray[np.float32]:
    """Without the biases."""
    return np.concatenate([layer.W.ravel() for layer in net.layers])


def _afresh(settings: Settings, remedy: Remedy) -> Remedy:
    """A remedy that starts a new run also eases the dials that would wreck that run too."""
    eased = {key: 0.0 for key, mild in _MILD.items() if settings.get(key) > mild}
    lowest, highest = _sound_rates(settings)
    if not lowest <= settings.rate <= highest:
        eased["lr"] = min(max(settings.rate, lowest), highest)
    return remedy | eased


def _jumpy(run: Run) -> Remedy | None:
    settings = run.settings
    lowest, highest = _sound_rates(settings)
    if settings.optimizer == "adadelta" or settings.rate <= lowest:
        return None
    # In both halves: one spike, or a wild start that has calmed down, needs no remedy.
    halves = np.array_split(_recent(run)[-_JUMP_SAMPLES:, _TRAINING], 2)
    if all(np.diff(half).clip(0).mean() > max(_JUMP, _JUMP_SHARE * half.mean()) for half in halves):
        return {"lr": min(float(f"{settings.rate / 10:.6g}"), highest)}
    return None


def _is_linear(settings: Settings) -> bool:
    return not settings.hidden or settings.activation == "linear"


def _a_line_fits(run: Run) -> bool:
    if not is_air(run.data.task):
        return _baselines(run).line >= _baselines(run).neighbours - _CLEARLY_WORSE
    inputs = run.learner.examples.inputs.X
    terms = np.column_stack([inputs, np.ones(len(inputs))])
    line = np.linalg.lstsq(terms, np.where(_caught(run), 1, -1))[0]
    return _fits(run, terms @ line)


def _straight(run: Run) -> Remedy | None:
    settings = run.settings
    if not _is_linear(settings) or set(settings.features) != {"x1", "x2"}:
        return None
    if not _is_stuck(run) or _a_line_fits(run):
        return None
    return _afresh(settings, {"h": settings.hidden or (8,), "act": "tanh"})


def _strongest(run: Run, penalty: str) -> float:
    """Over the whole run, because crushed weights stay so after the dial is turned down."""
    history = run.history
    turns = [
        float(edit.value)
        for epoch, edit in zip(history.edit_epochs, history.edits, strict=True)
        if isinstance(edit, SetDial) and edit.key == penalty and epoch < run.epoch
    ]
    return max([history.conditions_before(1).settings.get(penalty), *turns])


def _crusher(run: Run) -> str | None:
    """The penalty that has shrunk the weights of a stuck net, if one has."""
    settings = run.settings
    if not _is_stuck(run) or (_is_linear(settings) and not _a_line_fits(run)):
        return None
    before, now = _weights(_starting_net(run)), _weights(run.net)
    if np.linalg.norm(now) > _CRUSHED * np.linalg.norm(before):
        return None
    l2, l1 = _strongest(run, "l2"), _strongest(run, "l1")
    # In time any penalty wears down weights that something else has stopped from learning. A mild
    # one is the cause only if the optimizer scales it up, and the rate is above suspicion.
    mild = l2 <= _MILD["l2"] and l1 <= _MILD["l1"]
    scaled_up = settings.optimizer in _SCALING and settings.rate <= _sound_rates(settings)[1]
    if not (l2 or l1) or (mild and not scaled_up):
        return None
    typical = np.abs(before).mean()
    return "l2" if l2 * typical > l1 else "l1"


def _is_deep_sigmoid(settings: Settings) -> bool:
    return settings.activation == "sigmoid" and len(settings.hidden) >= _DEEP


def _crushed(run: Run, penalty: str) -> Remedy | None:
    if _crusher(run) != penalty:
        return None
    settings = run.settings
    # Zero weights pass no gradient back, so they would not regrow: it takes new ones.
    remedy: Remedy = {penalty: 0.0, "start": settings.start + 1}
    if _is_deep_sigmoid(settings):
        remedy["act"] = "tanh"
    return _afresh(settings, remedy)


def _dead(run: Run) -> Remedy | None:
    if not _is_stuck(run):
        return None
    dead = len(dead_neurons(run.learner))
    if dead < max(_FEWEST_DEAD, _MANY_DEAD * sum(run.settings.hidden)):
        return None
    return _afresh(run.settings, {"act": "leaky"})


def _vanishing(run: Run) -> Remedy | None:
    settings = run.settings
    if not _is_deep_sigmoid(settings) or run.epoch < _TIME_TO_MOVE or not _is_stuck(run):
        return None
    before, now = _starting_net(run).layers[0].W, run.net.layers[0].W
    # Shrinking in step, as under L2, is not moving.
    shrunk = before * (np.vdot(before, now) / max(float(np.vdot(before, before)), 1e-12))
    if np.linalg.norm(now - shrunk) > _BARELY * np.linalg.norm(before):
        return None
    return _afresh(settings, {"act": "tanh"})


def _overfitting(run: Run) -> Remedy | None:
    curve = _recent(run)
    _, _, earlier, later = _quarters(curve)
    training, held = later
    best = curve[:, _HELD].argmin()
    best_held = curve[best, _HELD]
    climbed = min(held, curve[-1, _HELD]) > max(_CLIMB_FACTOR * best_held, best_held + _CLIMB)
    climbing = held > _STILL_CLIMBING * earlier[_HELD]
    # If the training loss has risen too, the net has stumbled rather than memorised.
    learning = training <= min(earlier[_TRAINING], curve[best, _TRAINING])
    if not (climbed and climbing and learning and held > _GAP * training):
        return None
    doses = [dose for dose in _L2_DOSES if dose >= _FELT_INCREASE * run.settings.l2]
    return {"l2": doses[0]} if doses else None


# The first that fits is named. Crushed weights also look dead and unmoved, so they come earlier.
SYMPTOMS: dict[str, Callable[[Run], Remedy | None]] = {
    "jumpy": _jumpy,
    "straight": _straight,
    "l2": lambda run: _crushed(run, "l2"),
    "l1": lambda run: _crushed(run, "l1"),
    "dead": _dead,
    "vanishing": _vanishing,
    "overfitting": _overfitting,
}


def advise(run: Run) -> tuple[str, Remedy] | None:
    samples = len(_recent(run))
    settled = samples >= _FEWEST_SAMPLES and samples * run.history.stride >= _SETTLED
    if not run.can_train or run.diverged or not settled:
        return None
    return next(((name, remedy) for name, test in SYMPTOMS.items() if (remedy := test(run))), None)
