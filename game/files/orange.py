"""Orange's header: a row of names, one of types and one of roles, in a .tab or any other table."""

import re
from dataclasses import replace

from game.files.grid import Declared, Grid

_NUMERIC = {"c", "continuous", "numeric", "n"}
_TYPES = _NUMERIC | {"d", "discrete", "categorical", "s", "string", "text", "t", "time"}
_TARGET, _UNUSED = {"class", "c"}, {"meta", "m", "ignore", "i", "weight", "w"}
_SETTING = re.compile(r"\w+=.*")
_MOST_TITLES = 10


def with_orange_header(grid: Grid) -> Grid:
    """The same grid, if it has none."""
    for index in range(1, min(len(grid) - 1, _MOST_TITLES)):
        types = [cell.lower() for cell in grid.row(index)]
        # In place of a type there may be nothing, or a list of the column's words.
        typed = all(each in _TYPES or not each or " " in each for each in types)
        if not (typed and _TYPES & {*types}):
            continue
        cells = grid.row(index + 1)
        roles = [set(_SETTING.sub("", cell.lower()).split()) for cell in cells]
        # Letters alone could be data. An empty row of roles is no row of the grid.
        has_roles = all(each <= _TARGET | _UNUSED for each in roles) and (
            "" in cells or "class" in cells
        )
        if has_roles or (grid.lines[index + 1] == grid.lines[index] + 2 and index == 1):
            return _declared(grid, index - 1, types, roles if has_roles else [])
    return grid


def _declared(grid: Grid, header: int, types: list[str], roles: list[set[str]]) -> Grid:
    declared = Declared(
        header=header,
        first=header + (3 if roles else 2),
        target=next((column for column, each in enumerate(roles) if each & _TARGET), None),
        unused=frozenset(column for column, each in enumerate(roles) if each & _UNUSED),
        words=frozenset(c for c, each in enumerate(types) if each and each not in _NUMERIC),
    )
    # Orange writes decimal points, as a file divided by commas does.
    return replace(grid, declared=declared, delimiter=grid.delimiter.replace("\t", ","))
