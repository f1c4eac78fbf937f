"""Plays a lesson on the real screen, in both layouts, and looks there for what it says."""

import re
from collections.abc import Callable

from game.app import App
from game.lessons.checks import QUOTE
from game.lessons.lesson import Lesson
from game.lessons.player import LessonPlayer
from game.lessons.proof import Verdict, prove
from game.lessons.sightings import Figure, figures_in, missing

_LAYOUTS = {False: "usual", True: "presenter"}
_SETTLING_SECONDS = 3


def _screens(app: App) -> dict[str, str]:
    """All the text of each layout, but for the lesson's own words."""
    screens = {}
    app.input.close_all()
    for presenting, name in _LAYOUTS.items():
        app.preferences.change(presenting=presenting)
        written = app.read(_SETTLING_SECONDS)
        own = [
            node.rect for node in app.input.shown if node.id in ("lesson.words", "lesson.buttons")
        ]
        screens[name] = " · ".join(
            piece.text
            for piece in written
            if piece.clip.contains((piece.rect.cx, piece.rect.cy))
            and not any(rect.contains((piece.rect.cx, piece.rect.cy)) for rect in own)
        )
    return screens


def _figures(player: LessonPlayer, text: str, facts: list[str]) -> list[Figure]:
    """The figures of this moment, and any number with decimals that is written out."""
    quoted = figures_in(player.filled(" ".join(f"{{{fact}}}" for fact in facts)))
    return quoted + [each for each in figures_in(QUOTE.sub("", text)) if "." in each.text]


def _unseen(figures: list[Figure], screens: dict[str, str]) -> list[str]:
    return [
        f"{text} is not in the {layout} layout"
        for layout, screen in screens.items()
        for text in missing(figures, screen)
    ]


def _faults_of_step(app: App, player: LessonPlayer) -> list[str]:
    step, faults, before = player.step, [], dict[str, str]()
    if step.ask and not step.is_slide:
        before, facts = _screens(app), re.findall(r"\{(\w+)\}", step.ask.text)
        faults += _unseen(_figures(player, step.ask.text, facts), before)
    early = [*before.items()]
    while before and player.is_stepwise:
        player.advance()
        player.tick()
        early += [] if player.done else _screens(app).items()
    player.finish(errands=False)
    if step.ask and not step.ask.choices:
        faults += {
            f"the answer is in the {layout} layout before its reveal": None
            for layout, screen in early
            if not missing(figures_in(player.answer), screen)
        }
    figures = _figures(
        player, step.claim.text if step.claim else "", player.lesson.quoted_in(player.index)
    )
    return faults + (_unseen(figures, _screens(app)) if figures and not step.is_slide else [])


def rehearse(app: App, lesson: Lesson, seeds: int, progress: Callable[[], object]) -> list[Verdict]:
    """One verdict for each claim. A step with no claim has one only if its screen is at fault."""
    claims, verdicts = iter(prove(app.modes, lesson, seeds, progress)), []
    player = app.workspaces.begin_lesson(lesson)
    for step in lesson.steps:
        faults = tuple(_faults_of_step(app, player))
        if step.claim:
            verdicts.append(next(claims)._replace(unseen=faults))
        elif faults:
            verdicts.append(Verdict(player.question or player.words, True, seeds, seeds, faults))
        player.next()
    app.workspaces.leave_lesson()
    return verdicts
