"""Orange's .tab: a line of names, one of types and one of roles, and then rows."""

import re
from dataclasses import replace

from game.files.delimited import read_delimited
from game.files.grid import Declared, Grid
from game.files.progress import Watcher

_NUMERIC = {"c", "continuous", "numeric", "n"}
_TYPES = _NUMERIC | {"d", "discrete", "categorical", "s", "string", "text", "t", "time"}
_TARGET, _UNUSED = {"class", "c"}, {"meta", "m", "ignore", "i", "weight", "w"}
_SETTING = re.compile(r"\w+=.*")


def _types_and_roles(lines: list[str]) -> tuple[list[str], list[set[str]]]:
    types = [cell.strip() for cell in lines[1].lower().split("\t")]
    cells = lines[2].lower().split("\t")
    return types, [set(_SETTING.sub("", cell).split()) for cell in cells]


def is_orange(lines: list[str]) -> bool:
    if len(lines) < 3 or "\t" not in lines[1]:
        return False
    types, roles = _types_and_roles(lines)
    # In place of a type there may be nothing, or a list of the column's words.
    typed = all(each in _TYPES or not each or " " in each for each in types)
    return typed and bool(_TYPES & {*types}) and all(each <= _TARGET | _UNUSED for each in roles)


def read_orange(lines: list[str], watcher: Watcher) -> Grid:
    types, roles = _types_and_roles(lines)
    grid = read_delimited([lines[0], "", "", *lines[3:]], watcher, "\t")
    declared = Declared(
        target=next((c for c, each in enumerate(roles[: grid.width]) if each & _TARGET), None),
        unused=frozenset(c for c, each in enumerate(roles) if each & _UNUSED),
        words=frozenset(c for c, each in enumerate(types) if each and each not in _NUMERIC),
    )
    # Orange always writes decimal points, as a file divided by commas does.
    return replace(grid, declared=declared, delimiter=",")
