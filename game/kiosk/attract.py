"""What plays when nobody is there. All of it is real training."""

import gc
import itertools
from collections.abc import Callable

from game.engine.canvas import CENTRE, Canvas
from game.engine.geometry import Rect, clamp
from game.engine.node import Node
from game.engine.theme import Style, faded
from game.experiment.playback import Pace
from game.flight.missions import endless
from game.flight.round import Round
from game.kiosk.page import Page, Visit, draw_words, places_in, run_of
from game.modes.fly.flight_map import FlightMap
from game.views.data_map import DataMap, dot_radius
from game.views.relief import Relief
from game.views.snapshot import Snapshot
from game.views.terrain import TerrainView
from game.views.warp import Warp, on_box

_FADE_SECONDS = 0.5


class _Scene(Node):
    def tick(self, seconds: float, share: float) -> None:
        raise NotImplementedError


class _Boundary(_Scene):
    def __init__(self, seed: int, seconds: float) -> None:
        weather = ("cyclone", "eye", "xor")[seed % 3]
        self._run = run_of(f"w={weather}&h=8.8&act=tanh&opt=adam&lr=0.004&b=50&seed={seed}")
        self._pace, self._sky = Pace(520 / seconds), DataMap()

    def tick(self, seconds: float, share: float) -> None:
        self._run.train(self._pace.due(seconds))

    def draw(self, canvas: Canvas) -> None:
        run = self._run
        self._sky.draw_forecast(canvas, self.rect, Snapshot.of(run))
        self._sky.draw_reports(canvas, self.rect, run.data)


class _Fold(_Scene):
    def __init__(self, seed: int, seconds: float) -> None:
        self._run = run_of(f"w=cell&n=200&h=4&act=tanh&opt=adam&lr=0.03&l2=0.001&seed={seed}")
        self._run.train(200)
        self._warp, self._fold = Warp(33, 2, 200), 0.0

    def tick(self, seconds: float, share: float) -> None:
        self._fold = 3 * clamp(1.3 * share - 0.08, 0, 1)

    def draw(self, canvas: Canvas) -> None:
        warp = self._warp
        warp.update(Snapshot.of(self._run))
        places = on_box(warp.folded(self._fold, [(0, 1)] * 5), self.rect)
        warp.draw(canvas, places, self._run.threshold, dot_radius(self.rect, 200))


class _Terrain(_Scene):
    def __init__(self, seed: int, seconds: float) -> None:
        self._run = run_of(f"w=xor&n=100&h=4&act=tanh&lr=0.02&seed={seed}")
        self._pace, self._view = Pace(300 / seconds), TerrainView("", Relief())
        self._view.labelled = self._view.focusable = False

    def tick(self, seconds: float, share: float) -> None:
        self._run.train(self._pace.due(seconds))
        self._view.camera = self._view.camera._replace(yaw=0.5 + 1.9 * share)

    def draw(self, canvas: Canvas) -> None:
        self._view.relief.update(canvas, [self._run])
        if self._view.relief.survey:
            self.show(self._view, canvas, self.rect)


class _Flight(_Scene):
    def __init__(self, seed: int, seconds: float) -> None:
        game = Round(endless(seed))
        game.advance()
        for x, y in itertools.product((-2.4, -0.8, 0.8, 2.4), repeat=2):
            game.ask(x, y)
        game.advance()
        self._sky, self._haste = FlightMap(game), 30 / seconds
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
        size = 54
        if len(config.title) >= 14:
            size = 34 if len(config.title) < 24 else 24
        canvas.paragraph(config.title, places.words, Style("bold", size), align=CENTRE, middle=True)
        if self._scene:
            visible = clamp(
                min(self._time, config.timings.scene - self._time) / _FADE_SECONDS, 0, 1
            )
            self.show(self._scene, canvas, places.picture)
            if visible < 1:
                canvas.veil(places.picture.inset(-14), faded(theme.ground, 1 - visible))
            draw_words(
                canvas,
                self.words(f"attract_{self.scene_name}"),
                places.aside,
                30,
                faded(theme.text, visible),
                CENTRE,
            )
        invite = Rect.around(places.upper_buttons.cx, places.upper_buttons.bottom, 360, 84)
        canvas.box(invite, theme.primary, 42)
        style = Style("bold", 32 if len(self.words("invite")) <= 16 else 21)
        canvas.paragraph(
            self.words("invite"), invite.inset(14), style, theme.on_primary, CENTRE, middle=True
        )
