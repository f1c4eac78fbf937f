"""The words that live in assets/."""

import tomllib
from functools import cache
from typing import Any

from game.folders import ASSETS


@cache
def texts(name: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / f"{name}.toml").read_text(encoding="utf-8"))


def counted(count: int, one: str, many: str, **values: object) -> str:
    """Chooses between two whole phrases, and fills in `{count}` and any other placeholders."""
    return (one if count == 1 else many).format(count=f"{count:,}", **values)
