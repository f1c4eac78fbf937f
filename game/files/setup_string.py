"""Setup strings, such as `w=cyclone&h=8.8&seed=7`, and nn-example's links."""

import re
from collections.abc import Collection, Mapping
from typing import Any
from urllib.parse import unquote

from game.errors import UserError, quoted
from game.experiment.conditions import data_for
from game.experiment.edits import SetDial
from game.experiment.run import Run
from game.experiment.settings import DEFAULTS, FIELDS, Settings, read_value, write_value
from game.files.table_defaults import command_defaults

MAX_LENGTH = 2000
_SETUP_START = re.compile(rf"\W*(\w+://|({'|'.join(FIELDS)})\s*=[^\t]*$)", re.IGNORECASE)
_LINK_WEATHERS = {"simple": "front", "circle": "cell", "spiral": "cyclone", "random": "scattered"}


def is_setup(text: str) -> bool:
    """Rather than cells, which take more than a line. A long setup may have been wrapped."""
    lines = text.strip().split("\n", 2)
    return len(lines) < 2 or bool(_SETUP_START.match(lines[0]))


def read_setup(text: str) -> dict[str, Any]:
    """The values that the string gives, by key."""
    if len(text) > MAX_LENGTH:
        raise UserError(f"A setup string is at most {MAX_LENGTH:,} characters long.")
    address, is_link, pairs_text = text.strip().strip("\"'“”‘’`<>").rpartition("#")
    if "://" in pairs_text or (address and not pairs_text):
        raise UserError("This link holds no settings. They should follow a #.")
    pairs: dict[str, str] = {}
    for pair in filter(str.strip, pairs_text.replace("&amp;", "&").split("&")):
        key, equals, value = unquote(pair).partition("=")
        key = key.strip().lower()
        if not equals:
            raise UserError(f"{quoted(pair)} is not a key=value pair, such as w=cyclone.")
        if key in pairs:
            raise UserError(f"The setting {quoted(key)} is given twice.")
        pairs[key] = value
    if is_link:
        return read_nn_example_settings(pairs)
    return {key: read_value(key, value) for key, value in pairs.items()}


def read_nn_example_settings(pairs: Mapping[str, str]) -> dict[str, Any]:
    pairs = dict(pairs)
    if "w" in pairs:
        pairs["w"] = _LINK_WEATHERS.get(pairs["w"], pairs["w"])
    if pairs.get("val") == "1":
        pairs["val"] = "0.25"
    values = {key: read_value(key, value) for key, value in pairs.items()}
    if "l2" in values:  # nn-example divides its L2 by the batch size
        values["l2"] = float(f"{values['l2'] / values.get('b', DEFAULTS.batch):.12g}")
    return values


def write_setup(settings: Settings, also: Collection[str] = ()) -> str:
    """The data, the seed, the keys in `also`, and whatever differs from that data's default."""
    defaults = Settings.of({"w": settings.source, "task": settings.task})
    keys = [k for k in FIELDS if k in ("w", "seed", *also) or settings.get(k) != defaults.get(k)]
    if settings.task:
        keys.insert(1, "task")
    return "&".join(f"{key}={write_value(settings.get(key))}" for key in keys)


def setup_of(run: Run) -> str:
    """With a table, it names no built-in data, and leaves nothing to the table's defaults."""
    if not run.data.source:
        return write_setup(run.settings)
    settings = run.settings.changed({"w": DEFAULTS.source, "n": None})
    return write_setup(settings, command_defaults(run.data)).partition("&")[2]


def left_out(run: Run) -> str:
    """What the run's setup string cannot carry, in words. Empty if it gives the same run."""
    history = run.history
    edits = [
        pair
        for pair in zip(history.edit_epochs, history.edits, strict=True)
        if pair[0] <= run.epoch
    ]
    if run.data.source:
        return "the data that you loaded"
    if not run.data.same_as(data_for(run.settings)):
        return "the data that you edited"
    if run.from_model:
        return "the weights that this run started from"
    if any(epoch or not isinstance(edit, SetDial) for epoch, edit in edits):
        return "the changes that you made during the run"
    return ""
