"""What plays when nobody is there. All of it is real training."""

import gc
import itertools
import math
from collections.abc import Callable

from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import Rect, clamp
from game.engine.node import Node
from game.engine.theme import Style, faded
from game.experiment.playback import Pace
from game.experiment.slicing import WEATHER_MAP
from game.flight.missions import missions
from game.flight.round import Round
from game.kiosk.page import Page, Visit, draw_words, places_in, run_of
from game.modes.fly.flight_map import FlightMap
from game.views.data_map import DataMap
from game.views.markers import dot_radius
from game.views.relief import Relief
from game.views.snapshot import Snapshot
from game.views.terrain import TerrainView
from game.views.warp import Warp, on_box

_FADE_SECONDS = 0.5
_WEATHERS = ("cyclone", "eye", "xor")
_FOLD_SETUP, _FOLD_REPORTS = "w=cell&h=4&act=tanh&opt=adam&lr=0.03&l2=0.001", 200
_BOUNDARY_EPOCHS, _FOLD_EPOCHS, _TERRAIN_EPOCHS, _FLIGHT_SECONDS = 520, 200, 300, 30
_SCORES_STAGE, _FOLD_HASTE, _FOLD_DELAY = 3, 1.3, 0.08  # the fold rests at both ends
_FIRST_YAW, _ORBIT = 0.5, 1.9  # radians
_SCOUTED_KM = (-2.4, -0.8, 0.8, 2.4)
_VEIL_REACH, _INVITE_PADDING = 14, 14
_INVITE_SIZE = (360, 84)
# Type sizes, by the most characters that each is for.
_TITLE_SIZES = {13: 54, 23: 34, math.inf: 24}
_INVITE_SIZES = {16: 32, math.inf: 21}


def _style_for(text: str, sizes: dict[float, int]) -> Style:
    return Style("bold", next(size for longest, size in sizes.items() if len(text) <= longest))


class _Scene(Node):
    def tick(self, seconds: float, share: float) -> None:
        """Moves on by `seconds`, to a `share` of the way through the scene."""
        raise NotImplementedError


class _Boundary(_Scene):
    def __init__(self, seed: int, seconds: float) -> None:
        weather = _WEATHERS[seed % len(_WEATHERS)]
        self._run = run_of(f"w={weather}&h=8.8&act=tanh&opt=adam&lr=0.004&b=50&seed={seed}")
        self._pace, self._sky = Pace(_BOUNDARY_EPOCHS / seconds), DataMap()

    def tick(self, seconds: float, share: float) -> None:
        self._run.train(self._pace.due(seconds))

    def draw(self, canvas: Canvas) -> None:
        run = self._run
        self._sky.draw_forecast(canvas, self.rect, Snapshot.of(run))
        self._sky.draw_rows(canvas, self.rect, WEATHER_MAP, run.data)


class _Fold(_Scene):
    def __init__(self, seed: int, seconds: float) -> None:
        self._run = run_of(f"{_FOLD_SETUP}&n={_FOLD_REPORTS}&seed={seed}")
        self._run.train(_FOLD_EPOCHS)
        self._warp, self._fold = Warp(side=33, line_every=2, most_rows=_FOLD_REPORTS), 0.0

    def tick(self, seconds: float, share: float) -> None:
        self._fold = _SCORES_STAGE * clamp(_FOLD_HASTE * share - _FOLD_DELAY, 0, 1)

    def draw(self, canvas: Canvas) -> None:
        warp = self._warp
        warp.update(Snapshot.of(self._run))
        places = on_box(warp.folded(self._fold, [(0, 1)] * (_SCORES_STAGE + 2)), self.rect)
        warp.draw(canvas, places, self._run.threshold, dot_radius(self.rect, _FOLD_REPORTS))


class _Terrain(_Scene):
    def __init__(self, seed: int, seconds: float) -> None:
        self._run = run_of(f"w=xor&n=100&h=4&act=tanh&lr=0.02&seed={seed}")
        self._pace, self._view = Pace(_TERRAIN_EPOCHS / seconds), TerrainView("", Relief())
        self._view.labelled = self._view.focusable = False

    def tick(self, seconds: float, share: float) -> None:
        self._run.train(self._pace.due(seconds))
        self._view.camera = self._view.camera._replace(yaw=_FIRST_YAW + _ORBIT * share)

    def draw(self, canvas: Canvas) -> None:
        self._view.relief.update(canvas, [self._run])
        if self._view.relief.survey:
            self.show(self._view, canvas, self.rect)


class _Flight(_Scene):
    def __init__(self, seed: int, seconds: float) -> None:
        game = Round(missions()["cell"], seed)
        game.advance()
        for x, y in itertools.product(_SCOUTED_KM, repeat=2):
            game.ask(x, y)
        game.advance()
        self._sky, self._haste = FlightMap(game), _FLIGHT_SECONDS / seconds
        self._sky.labelled = self._sky.focusable = False

    def tick(self, seconds: float, share: float) -> None:
        self._sky.game.tick(seconds * self._haste)

    def draw(self, canvas: Canvas) -> None:
        self.show(self._sky, canvas, self.rect)


SCENES: dict[str, Callable[[int, float], _Scene]] = {
    "boundary": _Boundary,
    "fold": _Fold,
    "terrain": _Terrain,
    "flight": _Flight,
}


class Attract(Page):
    id = "attract"

    def __init__(self, visit: Visit, seed: int) -> None:
        super().__init__(visit)
        self._shown, self._time = len(SCENES) * seed - 1, 0.0
        self._scene: _Scene | None = None

    @property
    def scene_name(self) -> str:
        return list(SCENES)[self._shown % len(SCENES)]

    def tick(self, seconds: float) -> bool:
        length = self.visit.config.timings.scene
        self._time += seconds
        if self._scene is None or self._time >= length:
            self._shown, self._time = self._shown + 1, 0.0
            gc.collect()  # old pages hold textures, whose size the collector cannot see
            self._scene = SCENES[self.scene_name](self._shown // len(SCENES), length)
        self._scene.tick(seconds, self._time / length)
        return True

    def draw(self, canvas: Canvas) -> None:
        theme, places, config = canvas.theme, places_in(self.rect), self.visit.config
        style = _style_for(config.title, _TITLE_SIZES)
        canvas.paragraph(config.title, places.words, style, align=CENTRE, middle=True)
        if self._scene:
            to_nearest_cut = min(self._time, config.timings.scene - self._time)
            visible = clamp(to_nearest_cut / _FADE_SECONDS, 0, 1)
            self.show(self._scene, canvas, places.picture)
            if visible < 1:
                canvas.veil(places.picture.inset(-_VEIL_REACH), faded(theme.ground, 1 - visible))
            caption, color = self.words(f"attract_{self.scene_name}"), faded(theme.text, visible)
            draw_words(canvas, caption, places.aside, color=color, align=CENTRE)
        invite = Rect.around(places.upper_buttons.cx, places.upper_buttons.bottom, *_INVITE_SIZE)
        canvas.box(invite, theme.primary, invite.h / 2)
        words, inner = self.words("invite"), invite.inset(_INVITE_PADDING)
        style = _style_for(words, _INVITE_SIZES)
        canvas.paragraph(words, inner, style, theme.on_primary, CENTRE, middle=True)
