"""The kiosk's one settings file."""

from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from game.errors import UserError, quoted
from game.files.disk import about, read_text
from game.files.toml_files import read_toml
from game.flight.missions import missions
from game.texts import texts

VERSION = 1
LONGEST_CAPTION, LONGEST_LABEL = 100, 16
Activity = Literal["teach", "inside", "fly"]
Seconds = Annotated[float, msgspec.Meta(ge=2, le=3600)]
_LONGEST_INVITE = 30
_SHORTEST_PIN, LONGEST_PIN = 4, 12


class Timings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    idle: Seconds = 90
    warning: Seconds = 20
    scene: Seconds = 12
    corner_hold: Seconds = 5
    hang: Seconds = 10


class Config(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    version: int = VERSION
    title: Annotated[str, msgspec.Meta(min_length=1, max_length=40)] = "Clear Air"
    theme: Literal["dark", "light"] = "dark"
    cursor: bool = True
    pin: str = ""
    activities: Annotated[tuple[Activity, ...], msgspec.Meta(min_length=1)] = (
        "teach",
        "inside",
        "fly",
    )
    missions: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)] = ("cell", "front", "sparse")
    timings: Timings = Timings()
    captions: dict[str, Any] = {}

    def words(self, key: str) -> str:
        return self.captions.get(key) or texts("kiosk")[key]


def _longest(key: str) -> int:
    """Returns how many characters there is room for, in the caption with this key."""
    if key == "invite":
        return _LONGEST_INVITE
    return LONGEST_LABEL if len(texts("kiosk")[key]) <= LONGEST_LABEL else LONGEST_CAPTION


def read_config(text: str) -> Config:
    config = read_toml(text, Config, VERSION)
    is_digits = config.pin.isascii() and config.pin.isdecimal()
    if config.pin and not (is_digits and _SHORTEST_PIN <= len(config.pin) <= LONGEST_PIN):
        raise UserError(
            f'pin: it is {_SHORTEST_PIN} to {LONGEST_PIN} digits in quotes, such as "0451".'
        )
    if len(set(config.activities)) < len(config.activities):
        raise UserError("activities: one is named twice.")
    for name in config.missions:
        if name not in missions():
            raise UserError(
                f"missions: there is no {quoted(name)}. The missions are {', '.join(missions())}."
            )
    for key, caption in config.captions.items():
        if key not in texts("kiosk"):
            raise UserError(
                f"captions: unknown key {quoted(key)}. The keys are {', '.join(texts('kiosk'))}."
            )
        longest = _longest(key)
        if not isinstance(caption, str):
            raise UserError(f"captions.{key}: a caption is text in quotes.")
        if len(caption) > longest:
            raise UserError(
                f"captions.{key}: there is room for {longest} characters, not {len(caption)}."
            )
    return config


def open_config(path: Path | None) -> Config:
    if path is None:
        return Config()
    with about(path):
        return read_config(read_text(path))
