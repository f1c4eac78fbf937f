"""Files that people write by hand: lessons and kiosk settings."""

import re
import tomllib
from typing import Any

import msgspec

from game.errors import UserError, quoted
from game.files.documents import check_version

MAX_LENGTH = 200_000
_MOST_KEY_PARTS = 20


def read_toml[Shape](text: str, shape: type[Shape], newest: int) -> Shape:
    """A mistake is reported by its line or by its key.

    A file that names no version is version 1.
    """
    if len(text) > MAX_LENGTH:
        raise UserError(f"the file is longer than the limit of {MAX_LENGTH:,} characters.")
    too_deep = UserError("the file is nested too deeply.")
    if re.search(rf"(?m)^[ \t\[]*(?:[\w\"' -]++\.){{{_MOST_KEY_PARTS}}}", text):
        raise too_deep
    try:
        document: dict[str, Any] = {"version": 1} | tomllib.loads(re.sub(r"\r\n?", "\n", text))
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        curly = " Use straight quotes, not curly ones." * bool(re.search(r"=\s*\[?\s*[“”„‘]", text))
        raise UserError(f"not valid TOML: {quoted(error, 200)[1:-1]}.{curly}") from None
    check_version(document, newest)
    try:
        return msgspec.convert(document, shape)
    except (msgspec.ValidationError, OverflowError) as error:
        problem, _, place = str(error).replace("`", "'").partition(" - at '$.")
        place = re.sub(r"\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", place.rstrip("'"))
        problem = problem.replace("Object contains unknown field", "unknown key").replace(
            "Object missing required field", "missing key"
        )
        raise UserError(f"{place}: " * bool(place) + quoted(problem, 200)[1:-1] + ".") from None
