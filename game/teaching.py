"""The words that teach, which live in assets/."""

import tomllib
from functools import cache
from typing import Any

from game.folders import ASSETS


@cache
def texts(name: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / f"{name}.toml").read_text(encoding="utf-8"))
