"""Plays a lesson on many seeds, and counts how often each of its claims holds."""

import math
from collections.abc import Callable
from typing import NamedTuple

from game.lessons.lesson import Lesson
from game.lessons.player import LessonPlayer
from game.modes.mode_set import ModeSet

SHARE = 0.9  # of the other seeds


class Verdict(NamedTuple):
    """A verdict says on which seeds one claim held."""

    text: str
    own_seed: bool
    held: int  # of the other seeds
    seeds: int
    unseen: tuple[str, ...] = ()  # what the screen fails to show, or gives away

    @property
    def is_true(self) -> bool:
        is_usual = self.held >= math.ceil(SHARE * self.seeds - 1e-9)
        return self.own_seed and is_usual and not self.unseen


def _play(modes: ModeSet, lesson: Lesson, seed: int, errands: bool) -> list[tuple[str, bool]]:
    """Plays a lesson through, and returns each claim with whether it held."""
    player, results = LessonPlayer(modes, lesson, seed), []
    player.jump(0)
    for step in lesson.steps:
        player.finish(errands)
        if step.claim:
            results.append((player.outcome if player.held else step.claim.text, bool(player.held)))
        modes.context.app.router.close_all()
        player.next()
    return results


def prove(
    modes: ModeSet, lesson: Lesson, seeds: int, progress: Callable[[], object]
) -> list[Verdict]:
    own, others = _play(modes, lesson, lesson.seed, errands=True), []
    for step in range(1, seeds + 1):
        others.append(_play(modes, lesson, (lesson.seed + step) % 2**63, errands=False))
        progress()
    return [
        Verdict(text, held, sum(other[n][1] for other in others), seeds)
        for n, (text, held) in enumerate(own)
    ]
