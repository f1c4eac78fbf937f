"""JSON files: parsed safely, checked against a type, and written to be read."""

import json
import math
import re
from typing import Any

import msgspec

from game.errors import UserError, quoted

MAX_DEPTH = 20


def looks_like_json(text: str) -> bool:
    return bool(re.match(r'\s*(\{|\[\s*[\[{"\]\d])', text))


def parse(text: str) -> dict[str, Any]:
    def finite(number: str) -> float:
        if not math.isfinite(value := float(number)):
            raise UserError(f"the file holds {quoted(number)}, which is not a finite number.")
        return value

    too_deep = UserError(f"the JSON is nested deeper than the limit of {MAX_DEPTH} levels.")
    try:
        document = json.loads(text, parse_float=finite, parse_constant=finite)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or not text.rstrip().endswith(("}", "]"))
        cause = "truncated: it ends too early" if cut else f"not valid JSON: {error.msg}"
        raise UserError(f"line {error.lineno}: the file is {cause}.") from None
    except ValueError:
        raise UserError("the file holds a number with too many digits.") from None
    level = [document]
    for _ in range(MAX_DEPTH):
        inner = (v.values() if type(v) is dict else v for v in level if type(v) in (dict, list))
        level = [item for items in inner for item in items if type(item) in (dict, list)]
    if level:
        raise too_deep
    if not isinstance(document, dict):
        raise UserError("this JSON is not a model or an experiment.")
    return document


def check_version(document: dict[str, Any], newest: int) -> None:
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise UserError("its version is missing or not a whole number.")
    if version > newest:
        raise UserError(
            f"it has format version {quoted(version)}, newer than version {newest}, "
            "the newest that this Clear Air reads. Update Clear Air."
        )


def convert[Shape](document: object, shape: type[Shape]) -> Shape:
    try:
        return msgspec.convert(document, shape)
    except (msgspec.ValidationError, UnicodeError, OverflowError) as error:
        raise UserError(quoted(str(error).replace("`", ""), 200)[1:-1] + ".") from None


def plain_number(number: Any) -> Any:
    """msgspec does not take numpy's numbers, though they pass for Python's everywhere else."""
    return number.item()


def write(document: object) -> bytes:
    """Indented, with each list of numbers on one line."""
    text = json.dumps(
        msgspec.to_builtins(document, enc_hook=plain_number), indent=1, allow_nan=False
    )
    rows = re.sub(r"\[\n[-+\d.e,\s]+\]", lambda row: " ".join(row[0].split()), text)
    return (rows + "\n").encode()
