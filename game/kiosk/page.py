"""What the exhibit's screens share: a picture, a few words, and big buttons within low reach."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from game.data.schema import Schema
from game.data.weather.reports import WEATHER, weather_named
from game.engine.canvas import Canvas
from game.engine.fonts import largest_fitting
from game.engine.geometry import GROW, Rect
from game.engine.node import Node
from game.engine.router import Router
from game.engine.theme import PADDING, WIDE_GAP, Color, Style
from game.experiment.conditions import data_for
from game.experiment.run import Run
from game.experiment.settings import DEFAULTS
from game.files.setup_string import read_setup
from game.kiosk.best import TodaysBest
from game.kiosk.config import Config
from game.widgets.button import Button, Kind, Live, show_row

BUTTON, _GAP, _WORDS_SIZE = 62, 12, 30
_LABEL = Style("bold", 22)
_SMALLER_SIZES = (24, 20, 16)
_WORDS_HEIGHT, _NARROWEST_SIDE, _NARROWEST_HOME = 130, 400, 150
_PORTRAIT_WORDS_HEIGHT, _PORTRAIT_REST_HEIGHT = 110, 460


class Visit(NamedTuple):
    """A visit is what every page is given. `go` turns to another page, by name."""

    config: Config
    router: Router
    best: TodaysBest
    go: Callable[[str], object]


class Places(NamedTuple):
    picture: Rect
    words: Rect
    aside: Rect
    upper_buttons: Rect
    lower_buttons: Rect


def run_of(setup: str, schema: Schema = WEATHER) -> Run:
    settings = DEFAULTS.changed(read_setup(setup))
    return Run(settings, replace(data_for(settings), schema=schema))


def places_in(rect: Rect) -> Places:
    """Divides the screen: the picture is beside the rest, or within it on a portrait screen."""
    rect = rect.inset(PADDING)
    if rect.w > rect.h:
        picture, side = rect.columns(min(rect.h, rect.w - _NARROWEST_SIDE), GROW, gap=WIDE_GAP)
        words, aside, upper, lower = side.rows(_WORDS_HEIGHT, GROW, BUTTON, BUTTON, gap=_GAP)
    else:
        side_length = min(rect.w, rect.h - _PORTRAIT_REST_HEIGHT)
        heights = (_PORTRAIT_WORDS_HEIGHT, GROW, side_length, BUTTON, BUTTON)
        words, aside, picture, upper, lower = rect.rows(*heights, gap=_GAP)
    return Places(picture.square(), words, aside, upper, lower)


def draw_words(
    canvas: Canvas,
    text: str,
    rect: Rect,
    most: int = _WORDS_SIZE,
    color: Color | None = None,
    align: float = 0,
) -> None:
    """Writes a caption as large as fits, up to the size `most`."""
    sizes = [size for size in (most, *_SMALLER_SIZES) if size <= most]
    style = largest_fitting(text, sizes, rect.w, rect.h)
    canvas.paragraph(text, rect, style, color, align, middle=True)


class Page(Node):
    first: Node | None = None  # takes the focus, for a keyboard or gamepad

    def __init__(self, visit: Visit) -> None:
        self.visit, self.words = visit, visit.config.words
        self.schema = weather_named(self.words("rough"), self.words("calm"))
        self.home = self.button("home", lambda: visit.go("home"), icon="home")

    @property
    def home_width(self) -> float:
        return max(_NARROWEST_HOME, self.home.width)

    def button(
        self,
        key: str,
        act: Callable[[], object],
        kind: Kind = "plain",
        on: Live[bool] = False,
        icon: str = "",
    ) -> Button:
        return Button(
            f"kiosk.{key}", self.words(key), act, kind=kind, on=on, icon=icon, style=_LABEL
        )

    def show_buttons(
        self, canvas: Canvas, places: Places, upper: Sequence[Button], lower: Sequence[Button]
    ) -> None:
        show_row(self, canvas, places.upper_buttons, upper, gap=_GAP)
        home, rest = places.lower_buttons.columns(self.home_width, GROW, gap=_GAP)
        show_row(self, canvas, rest, lower, gap=_GAP)
        self.show(self.home, canvas, home)

    def tick(self, seconds: float) -> bool:
        return False
