"""Weka's ARFF: declared attributes, of which the last is the class, and then rows."""

import re
from collections.abc import Iterator
from dataclasses import replace

from game.errors import UserError, quoted
from game.files.grid import Declared, Grid, Row, grid_of
from game.files.progress import Watcher

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\S.*)", re.IGNORECASE)
_VALUE = re.compile(rf"{_QUOTED}|%.*|[^,\s]+")
_NUMERIC = ("numeric", "real", "integer")


def _statements(lines: list[str]) -> Iterator[tuple[int, str]]:
    stripped = enumerate(map(str.strip, lines), 1)
    return ((number, line) for number, line in stripped if line and not line.startswith("%"))


def is_arff(lines: list[str]) -> bool:
    _, first = next(_statements(lines), (0, ""))
    return bool(re.match(r"@(relation|attribute)\b", first, re.IGNORECASE))


def _unquoted(value: str) -> str:
    is_quoted = re.fullmatch(_QUOTED, value)
    return re.sub(r"\\(.)", r"\1", value[1:-1]) if is_quoted else value


def _values(line: str) -> list[str]:
    if "," in line and not re.search("['\"%{]", line):
        return line.split(",")
    return [_unquoted(value) for value in _VALUE.findall(line) if not value.startswith("%")]


def read_arff(lines: list[str], watcher: Watcher) -> Grid:
    statements = _statements(lines)
    names: list[str] = []
    types: list[str] = []
    header_line = 0
    for header_line, line in statements:
        if line.lower().startswith("@data"):
            break
        if attribute := _ATTRIBUTE.match(line):
            names.append(_unquoted(attribute[1]))
            types.append(attribute[2])
        elif not line.lower().startswith("@relation"):
            raise UserError(f"line {header_line}: {quoted(line)} is not an ARFF attribute.")
        if types and types[-1].lower().startswith("relational"):
            raise UserError(f"line {header_line}: relational ARFF attributes cannot be read.")
    if not names:
        raise UserError("this ARFF file declares no attributes.")
    # What a sparse row leaves out is 0, which among words means the first.
    zeros = [[*_values(each.strip("{} ")), ""][0] if each[0] == "{" else "0" for each in types]

    def rows() -> Iterator[Row]:
        yield header_line, names
        for number, line in statements:
            yield number, _sparse(line, zeros, number) if line[0] == "{" else _values(line)

    words = frozenset(c for c, each in enumerate(types) if not each.lower().startswith(_NUMERIC))
    grid = grid_of(rows(), len(names), len(lines), watcher)
    return replace(grid, declared=Declared(header=0, first=1, target=len(names) - 1, words=words))


def _sparse(line: str, zeros: list[str], number: int) -> list[str]:
    row, parts = zeros[:], _values(f"{{ {line[1:].rpartition('}')[0]}")[1:]
    try:
        for index, value in zip(parts[::2], parts[1::2], strict=True):
            row[range(len(row)).index(int(index))] = value
    except ValueError:
        raise UserError(
            f"line {number}: a sparse row is pairs of an attribute's index and a value."
        ) from None
    return row
