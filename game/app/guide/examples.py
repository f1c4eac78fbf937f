"""Finds a card's worked example, in the numbers of the run on screen."""

from collections.abc import Callable

import numpy as np

from game.app.guide import net_examples, rule_examples, run_examples
from game.app.guide.subject import Subject
from game.app.guide.working import NoExample, Working, filled, require
from game.modes.mode_set import ModeSet

# A card of these groups is worked out for its own key. Any other names its example.
_BY_GROUP = {
    "loss": rule_examples.loss,
    "opt": rule_examples.optimizer,
    "act": rule_examples.activation,
}
_BY_NAME: dict[str, Callable[[Subject], Working]] = {
    example.__name__: example
    for example in (
        *(rule_examples.neuron, net_examples.answer, net_examples.asked, net_examples.far_away),
        *(net_examples.call, net_examples.asked_call, net_examples.route, net_examples.own_loss),
        *(net_examples.scaling, net_examples.folding, net_examples.blame, net_examples.chain),
        *(net_examples.weights, net_examples.products, net_examples.travel),
        *(net_examples.next_start, run_examples.guessing, run_examples.steps),
        *(run_examples.progress, run_examples.lately, run_examples.mean_loss, run_examples.height),
        *(run_examples.quality, run_examples.mistakes, run_examples.policy, run_examples.gap),
        *(run_examples.jitter, run_examples.race_work, run_examples.race_opinions),
        *(run_examples.race_lead, run_examples.leader, run_examples.coverage),
        run_examples.flight_cost,
    )
}


def example_for(card: str, name: str | None, modes: ModeSet) -> Working:
    """Where there is none, it is one sentence on how to get it."""
    group, _, key = card.partition(".")
    subject = Subject(modes, own=group == "inference")
    run = subject.run
    try:
        require(modes.workspace.ready, "patience")
        require(run.can_train, "rows")
        require(not (run.diverged and run.epoch == run.end), "smaller")
        with np.errstate(all="ignore"):  # `equation` refuses whatever has overflowed
            return _BY_NAME[name](subject) if name else _BY_GROUP[group](subject, key)
    except NoExample as missing:
        return filled(f"needs.{missing.need}")
