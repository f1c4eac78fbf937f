"""The small things that the app remembers between starts: preferences and best scores."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from game.errors import UserError
from game.files import documents
from game.files.disk import make_folder, read_text, write_atomically


class Stored(msgspec.Struct, kw_only=True):
    version: int = 1


class Preferences(Stored):
    theme: Literal["dark", "light"] = "dark"
    zoom: Annotated[float, msgspec.Meta(ge=0.7, le=1.5)] = 1.0
    presenting: bool = False
    display: Annotated[int, msgspec.Meta(ge=0, le=63)] = 0
    reduced_motion: bool = False
    coach: bool = True
    welcomed: bool = False
    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.6
    muted: bool = False


class Scores(Stored):
    best: dict[str, Annotated[int, msgspec.Meta(ge=0, le=100)]] = {}
    stars: dict[str, Annotated[int, msgspec.Meta(ge=0, le=3)]] = {}

    def record(self, mission: str, score: int, stars: int) -> None:
        self.best[mission] = max(score, self.best.get(mission, 0))
        self.stars[mission] = max(stars, self.stars.get(mission, 0))


def recall[Kind: Stored](path: Path, kind: type[Kind]) -> Kind:
    """A file that cannot be understood is kept beside its place, and the defaults take over."""
    try:
        document = documents.parse(read_text(path))
        documents.check_version(document, Stored().version)
        return documents.convert(document, kind)
    except UserError:
        with suppress(OSError):
            path.replace(path.with_suffix(".unreadable"))
        return kind()


def store(path: Path, value: object) -> None:
    make_folder(path.parent)
    write_atomically(path, documents.write(value))


def store_scores(path: Path, scores: Scores) -> None:
    """Another window may have stored scores since this one started."""
    merged = recall(path, Scores)
    for mission, score in list(scores.best.items()):
        merged.record(mission, score, scores.stars.get(mission, 0))
    store(path, merged)
