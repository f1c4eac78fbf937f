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
from game.engine.theme import PADDING, Color, Style
from game.experiment.conditions import data_for
from game.experiment.run import Run
from game.experiment.settings import DEFAULTS
from game.files.setup_string import read_setup
from game.kiosk.best import TodaysBest
from game.kiosk.config import Config
from game.widgets.button import Button, Kind, Live, show_row

BUTTON, GAP = 62, 12
_LABEL = Style("bold", 22)


class Visit(NamedTuple):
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
    rect = rect.inset(PADDING)
    if rect.w > rect.h:
        picture, side = rect.columns(min(rect.h, rect.w - 400), GROW, gap=24)
        words, aside, upper, lower = side.rows(130, GROW, BUTTON, BUTTON, gap=GAP)
    else:
        words, aside, picture, upper, lower = rect.rows(
            110, GROW, min(rect.w, rect.h - 460), BUTTON, BUTTON, gap=GAP
        )
    return Places(picture.square(), words, aside, upper, lower)


def draw_words(
    canvas: Canvas,
    text: str,
    rect: Rect,
    most: int = 30,
    color: Color | None = None,
    align: float = 0,
) -> None:
    sizes = [size for size in (most, 24, 20, 16) if size <= most]
    style = largest_fitting(text, sizes, rect.w, rect.h)
    canvas.paragraph(text, rect, style, color, align, middle=True)


class Page(Node):
    first: Node | None = None  # takes the focus, for a keyboard or gamepad

    def __init__(self, visit: Visit) -> None:
        self.visit, self.words = visit, visit.config.words
        self.schema = weather_named(self.words("rough"), self.words("calm"))
        self.home = self.button("home", lambda: visit.go("home"), icon="home")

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
        show_row(self, canvas, places.upper_buttons, upper, gap=GAP)
        home, rest = places.lower_buttons.columns(max(150, self.home.width), GROW, gap=GAP)
        show_row(self, canvas, rest, lower, gap=GAP)
        self.show(self.home, canvas, home)

    def tick(self, seconds: float) -> bool:
        return False
