"""Writes Python source. Users' text gets in only through `repr`, so that it stays text."""

import re
import textwrap
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from game.net.network import Network
from game.texts import texts

MARK = "Exported by Clear Air"  # opens the docstring, and so tells our files from the user's own
WIDTH, INDENT = 100, "    "
_PLACEHOLDER = re.compile(r"\$(\w+)")


def pieces(section: str) -> dict[str, Any]:
    return texts("exported_code")[section]


def filled(template: str, **values: object) -> str:
    """A line that holds only a placeholder is dropped if that is empty."""
    lines = [
        _PLACEHOLDER.sub(lambda name: str(values[name[1]]).rstrip("\n"), line)
        for line in template.splitlines()
        if not _PLACEHOLDER.fullmatch(line) or values[line[1:]]
    ]
    return "\n".join(lines).rstrip("\n")


def joined(blocks: Iterable[str], blank_lines: int = 0) -> str:
    return ("\n" * (blank_lines + 1)).join(block.rstrip("\n") for block in blocks if block)


def paragraph(text: str, bullet: str = "") -> str:
    return textwrap.fill(text, WIDTH, initial_indent=bullet, subsequent_indent=" " * len(bullet))


def assigned(name: str, value: object, remark: str = "") -> str:
    """`remark` is never the user's text."""
    return joined([remark and f"# {remark}", f"{name} = {_literal(value, '', len(name) + 3)}"])


def layers_of(net: Network, wrapper: str = "") -> str:
    """`wrapper` names a function to pass each array through."""
    lines = [
        "# Each layer's weights W, with a row for each neuron, and its biases b.",
        "LAYERS = [",
    ]
    opening, closing = (f"{wrapper}(", ")") if wrapper else ("", "")
    inner = 2 * INDENT
    for layer in net.layers:
        arrays = (_literal(each, inner, len(opening + closing)) for each in (layer.W, layer.b))
        lines += [f"{INDENT}(", *(f"{inner}{opening}{a}{closing}," for a in arrays), f"{INDENT}),"]
    return joined([*lines, "]"])


def switches_of(net: Network) -> list[list[int]]:
    """For each hidden layer, 1 for a neuron that is on and 0 for one that is off."""
    return [layer.on.astype(int).tolist() for layer in net.layers[:-1]]


def _is_nested(value: object) -> bool:
    return isinstance(value, Mapping | list | tuple | np.ndarray)


def _literal(value: Any, indent: str, taken: int = 0) -> str:
    """On one line if it fits beside what is `taken`, and otherwise broken between its items."""
    if not _is_nested(value):
        # str gives a float32 as few digits as it needs.
        return repr(value) if isinstance(value, str) else str(value)
    inner = indent + INDENT
    if isinstance(value, Mapping):
        items = [f"{k!r}: {_literal(each, inner, len(k) + 4)}" for k, each in value.items()]
        (opening, closing), is_table = "{}", False
    else:
        items = [_literal(each, inner) for each in value]
        (opening, closing), is_table = "[]", len(items) > 1 and _is_nested(value[0])
    line = f"{opening}{', '.join(items)}{closing}"
    if not is_table and len(indent) + taken + len(line) < WIDTH:
        return line
    lines: list[str] = []
    for item in items:
        if lines and not is_table and len(lines[-1]) + len(item) + 2 <= WIDTH:
            lines[-1] += f" {item},"
        else:
            lines.append(f"{inner}{item},")
    return joined([opening, *lines, indent + closing])
