"""The commands that draw with no display: shot and clip."""

import time
from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from game.app import App
from game.app.photographer import clip_epochs
from game.cli.terminal import opened, progress, remark
from game.engine.host import Offscreen, headless_gpu
from game.engine.theme import THEMES
from game.errors import UserError, quoted
from game.experiment.pass_player import PassPlayer
from game.experiment.pass_steps import find_step
from game.experiment.run import divergence_reason
from game.files.pictures import Reel, encode_png, read_size
from game.files.replacing import Kind, check_destination, save_file
from game.files.request import Request
from game.panels.network import NetworkPanel


class Scene(NamedTuple):
    mode: str
    panel: str | None
    theme: str
    size: str
    weights: bool = False
    step: str | None = None


def _not_one_of(flag: str, value: str, allowed: Collection[str]) -> UserError:
    return UserError(f"{flag} is one of {', '.join(allowed)}, not {quoted(value)}.")


def _check(flag: str, value: str | None, allowed: Collection[str]) -> None:
    if value is not None and value not in allowed:
        raise _not_one_of(flag, value, allowed)


def _staged(request: Request, scene: Scene) -> App:
    _check("--theme", scene.theme, THEMES)
    size, run = read_size(scene.size), opened(request).run
    app = App(Offscreen(headless_gpu(), size), run, remembers=False)
    _check("--mode", scene.mode, app.modes.by_name)
    _check(f"In {scene.mode} mode, --panel", scene.panel, app.modes.by_name[scene.mode].panels)
    app.preferences.change(theme=scene.theme)
    app.workspace.ready, app.modes.layout.weights = True, scene.weights
    return app


def _train(app: App, epochs: int) -> None:
    run = app.workspace.run
    goal = run.epoch + epochs
    with progress("Training", goal) as report:
        while run.epoch < goal and run.can_train and not run.diverged:
            run.train(goal - run.epoch, time.perf_counter() + 0.1)
            report(run.epoch)
    if run.diverged:
        remark(f"Diverged after epoch {run.epoch}. {divergence_reason(run.settings)}")


def _go_to_stage(player: PassPlayer, name: str) -> None:
    """Without its layer, as in gradient:2, a stage means the first of its kind."""
    kind, colon, number = name.partition(":")
    layers = {str(step.layer + 1): step.layer for step in player.steps}
    index = (
        None
        if colon and number not in layers
        else find_step(player.steps, kind, layers.get(number))
    )
    if index is None:
        kinds = Counter(step.kind for step in player.steps)
        names = [f"{kind}:{layer + 1}" if kinds[kind] > 1 else kind for kind, layer in player.steps]
        raise _not_one_of("For this network, --step", name, names)
    player.go_to(index)
    player.progress = 1.0


def shot(request: Request, scene: Scene, epochs: int, output: Path) -> None:
    if output.suffix.lower() != ".png":
        raise UserError(f"A shot is a .png file, not {quoted(output.name)}.")
    check_destination(output, Kind.PNG)
    app = _staged(request, scene)
    _train(app, epochs)
    app.modes.switch(scene.mode)
    app.modes.current.pose(None, epochs)
    if scene.step is not None:
        _go_to_stage(app.modes.single_pass.player, scene.step)
    save_file(output, Kind.PNG, encode_png(app.photographer.photograph(scene.panel, app.host.size)))
    network = app.modes.current.panels.get("network")
    if scene.weights and not (isinstance(network, NetworkPanel) and network.diagram.weights_fit):
        remark(
            "There is no room to print this network's weights. Try --panel network, or export it."
        )


def clip(request: Request, scene: Scene, epochs: int, frames: int, output: Path) -> None:
    reel = Reel(output, read_size(scene.size), frames)
    check_destination(output, reel.kind)
    app = _staged(request, scene)
    app.modes.switch(scene.mode)
    last = app.workspace.run.epoch + epochs or clip_epochs(app.workspace.run)
    with progress("Filming", frames + 1) as report:
        shots = app.photographer.film(scene.panel, app.host.size, frames, last)
        for done, pixels in enumerate((each for each in shots if each is not None), 1):
            reel.add(pixels)
            report(done)
        save_file(output, reel.kind, reel.encode())
