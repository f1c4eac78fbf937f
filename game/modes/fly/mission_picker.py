"""Chooses a mission, and fixes its sky by a code."""

from collections.abc import Callable
from functools import cached_property, partial

from game.engine.canvas import CENTRE, RIGHT, Canvas
from game.engine.fonts import fits, largest_fitting, text_width
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.retained import Retained
from game.engine.theme import (
    BODY,
    CONTROL,
    GAP,
    MEDIUM_GAP,
    PADDING,
    STRONG,
    SUBHEADING,
    TEXT_GAP,
    TINY_GAP,
    WIDE_GAP,
)
from game.files.memory import Scores
from game.flight.mission_sky import EXAMPLE, MissionSky, read_code, sky_of
from game.flight.missions import Mission, missions
from game.modes.fly.radar import Radar
from game.views.aircraft import draw_stars
from game.widgets.button import Pressable
from game.widgets.text_field import TextField

_BANNER_SHARE, _LANDSCAPE_COLUMNS, _WIDE_GAPS_FROM_HEIGHT = 0.3, 4, 500
_TIGHT_PADDING, _ROOMY_FROM_HEIGHT = (12, 6), 220
_HEAD_HEIGHT, _FOOT_HEIGHT, _ROOMY_LINE_HEIGHT = 28, 26, 38
_TITLE_SIZES, _BRIEF_SIZES, _STARS_ASPECT, _FLY_WIDTH = (26, 21, 18, 16), (18, 16), 3.3, 72
_PICTURE_SHARE, _PICTURE_SAMPLES, _CODE_WIDTH = 0.4, 72, 130
_HEADING, _CODE_NAME = "Flight school", "Sky code"
_CODE_HINTS = (
    "For Shift or a mission. Empty, each try has a new sky.",
    "The same sky for everyone",
)


class _Card(Pressable):
    def __init__(
        self,
        number: int,
        mission: Mission,
        scores: Callable[[], Scores],
        start: Callable[[Mission], object],
    ) -> None:
        super().__init__(f"mission.{mission.id}", partial(start, mission))
        self._title, self._mission, self._scores = f"{number}  {mission.title}", mission, scores
        self._radar = Radar(_PICTURE_SAMPLES)
        self.has_picture = False

    @cached_property
    def _example(self) -> MissionSky:
        return sky_of(self._mission, EXAMPLE)

    def draw(self, canvas: Canvas) -> None:
        theme, brief = canvas.theme, self._mission.brief
        canvas.card(self.rect, self.lit(theme.panel, canvas))
        is_roomy = self.rect.h > _ROOMY_FROM_HEIGHT
        if is_roomy:
            heights = (_ROOMY_LINE_HEIGHT, GROW, _ROOMY_LINE_HEIGHT)
            head, words, foot = self.rect.inset(PADDING).rows(*heights, gap=MEDIUM_GAP)
            side = min(words.h, words.w * _PICTURE_SHARE)
            picture, words = words._replace(h=side).columns(side, GROW, gap=GAP)
            if self.has_picture:
                self._radar.draw(canvas, picture, self._example)
        else:
            heights = (_HEAD_HEIGHT, GROW, _FOOT_HEIGHT)
            head, words, foot = self.rect.inset(*_TIGHT_PADDING).rows(*heights)
        style = largest_fitting(self._title, _TITLE_SIZES, head.w, head.h, "bold")
        canvas.label(self._title, head, style)
        for text in (brief, brief[: brief.index(".") + 1]):
            style = largest_fitting(text, _BRIEF_SIZES, words.w, words.h)
            if fits(text, style, words.w, words.h):
                canvas.paragraph(text, words, style, theme.muted)
                break
        self._draw_foot(canvas, foot)

    def _draw_foot(self, canvas: Canvas, rect: Rect) -> None:
        theme, name, scores = canvas.theme, self._mission.id, self._scores()
        stars = rect._replace(w=rect.h * _STARS_ASPECT)
        draw_stars(canvas, stars, scores.stars.get(name, 0))
        if name == next((key for key in missions() if not scores.stars.get(key)), None):
            button = rect.trim(left=rect.w - _FLY_WIDTH)
            canvas.box(button, theme.primary)
            canvas.label("Fly", button, STRONG, theme.on_primary, CENTRE)
        elif name in scores.best:
            canvas.label(f"best {scores.best[name]}", rect, BODY, theme.muted, RIGHT)


class _Cards(Node):
    def __init__(self, scores: Callable[[], Scores], start: Callable[[Mission], object]) -> None:
        self.cards = [
            _Card(n, mission, scores, start) for n, mission in enumerate(missions().values(), 1)
        ]

    def draw(self, canvas: Canvas) -> None:
        rect = self.rect
        columns = _LANDSCAPE_COLUMNS if rect.w > rect.h else 2
        gap = GAP if rect.h > _WIDE_GAPS_FROM_HEIGHT else MEDIUM_GAP
        cells = rect.grid(columns, -(-len(self.cards) // columns), gap)
        # One more picture each frame: working them all out would hold up the click that led here.
        waiting = [card for card in self.cards if not card.has_picture]
        for card in waiting if canvas.frame.still else waiting[:1]:
            card.has_picture = True
            canvas.again()
        for card, cell in zip(self.cards, cells, strict=False):
            self.show(card, canvas, cell)


class MissionPicker(Node):
    id = "hangar"

    def __init__(
        self, scores: Callable[[], Scores], start: Callable[[Mission], object], banner: Node
    ) -> None:
        self._scores, self._banner, cards = scores, banner, _Cards(scores, start)
        self._cards = Retained(cards)

        def accept() -> None:
            self.code()
            self.router.focus_on(banner.default_focus() or cards.cards[0])

        self._code = TextField("mission.code", "", accept)

    def code(self) -> int | None:
        """The one that is typed, if any. Anything but a code raises a UserError."""
        return read_code(self._code.text) if self._code.text.strip() else None

    def draw(self, canvas: Canvas) -> None:
        banner, rest = self.rect.rows(self.rect.h * _BANNER_SHARE, GROW, gap=MEDIUM_GAP)
        head, grid = rest.rows(CONTROL, GROW, gap=MEDIUM_GAP)
        self.show(self._banner, canvas, banner)
        self._draw_head(canvas, head.trim(left=TINY_GAP))
        scores = self._scores()
        self._cards.show(self, canvas, grid, (*scores.best.items(), *scores.stars.items()))

    def _draw_head(self, canvas: Canvas, rect: Rect) -> None:
        widths = (text_width(_HEADING, SUBHEADING) + WIDE_GAP, text_width(_CODE_NAME, BODY) + 1)
        heading, name, field, hint = rect.columns(*widths, _CODE_WIDTH, GROW, gap=TEXT_GAP)
        canvas.label(_HEADING, heading, SUBHEADING)
        canvas.label(_CODE_NAME, name, BODY)
        self.show(self._code, canvas, field)
        words = _CODE_HINTS[bool(self._code.text.strip())]
        if text_width(words, BODY) < hint.w:
            canvas.label(words, hint, BODY, canvas.theme.muted)
