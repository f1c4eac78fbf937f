"""Which columns of a table are the inputs, and which is the target."""

import re
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from game.data.schema import Schema
from game.errors import UserError, quoted
from game.files.cells import some_of
from game.files.classes import plain_column
from game.files.numbers import is_number
from game.files.questions import NeedsChoice
from game.files.table import Table

POSITION_NAMES = (("x0", "x1"), ("x1", "x2"), ("x", "y"), ("km east", "km north"))
ColumnName = str | int  # a name or a number from 1, as typed; or an index
_TARGET_NAMES = ("label", "class", "target")
_WEATHER_LABEL_NAMES = ("y", *_TARGET_NAMES, "grade", "rough", "ok")
_NUMBERED = re.compile(r"(x|column )[0-9]+")
_ID_NAME = re.compile(r"(?i:(.*[ _.-])?(id|index|key))|.*[a-z0-9](Id|ID)|(?i:id[ _.-].*)")
_DATE = re.compile(r"\s*[0-9]{1,4}([./-])[0-9]{1,2}\1[0-9]{2,4}([ T].*)?\s*")
_FEW_KINDS, _MOST_KINDS = 3, 100
_MOST_LISTED = 40


class Unused(Enum):
    """Why a column that nobody asked for is no input."""

    ID = "an id"
    MOSTLY_EMPTY = "mostly empty"
    CONSTANT = "constant"
    DATES = "dates"
    FREE_TEXT = "free text"
    MARKED = "marked so in the file"
    GIVEAWAY = "gives the answer away"


class Roles(NamedTuple):
    inputs: list[int]
    target: int
    chosen: bool  # the inputs were named, so none may be passed over


def find_columns(table: Table, names: Sequence[ColumnName]) -> list[int]:
    found = [table.find(name) if isinstance(name, str) else name for name in names]
    for name, column in zip(names, found, strict=True):
        if column is None:
            raise NeedsChoice(f"there is no column {quoted(name)}.", _listing(table))
    if len(set(found)) < len(found):
        raise NeedsChoice("a column is chosen twice.", _listing(table))
    return [column for column in found if column is not None]


def _listing(table: Table) -> str:
    names = [f"{number} {quoted(each.name)}" for number, each in enumerate(table.columns, 1)]
    return f"The columns are {some_of(names, _MOST_LISTED)}."


def _named(table: Table, columns: Sequence[int], names: Sequence[str]) -> list[int]:
    return [c for c in columns if plain_column(table.name(c)).lower() in names]


def position_columns(table: Table) -> list[int]:
    """The pair that is named as a position, such as x0 and x1, if there is just one."""
    useful = table.useful_columns
    pairs = [[_named(table, useful, [name]) for name in pair] for pair in POSITION_NAMES]
    whole = [[*first, *second] for first, second in pairs if len(first) == len(second) == 1]
    return whole[0] if len(whole) == 1 else []


def roles_in(table: Table, names: Sequence[ColumnName] | None, target: str | None) -> Roles:
    useful = table.useful_columns
    if names is not None:
        columns = find_columns(table, names)
        if target is not None:
            (wanted,) = find_columns(table, [target])
            columns = [*(column for column in columns if column != wanted), wanted]
        if len(columns) < 2:
            raise NeedsChoice(f"--columns takes the inputs and then the target. {_listing(table)}")
        return Roles(columns[:-1], columns[-1], chosen=True)
    if len(useful) < 2:
        raise too_few_columns(table)
    if target is None and (weather := _weather_roles(table, useful)):
        return weather
    (column,) = find_columns(table, [target]) if target else [_evident_target(table)]
    inputs, position = [other for other in useful if other != column], position_columns(table)
    return Roles(position if inputs == position[::-1] else inputs, column, chosen=False)


def too_few_columns(table: Table) -> UserError:
    return UserError(
        f"line {table.lines[0]}: too few columns. Each row needs an input and a target."
    )


def _weather_roles(table: Table, useful: list[int]) -> Roles | None:
    """A numbered position and its label. Any other columns are remarks."""
    position = position_columns(table)
    numbered = [c for c in useful if re.fullmatch("x[0-9]+", table.name(c).lower())]
    if not position or sorted(position) != numbered:
        return None
    rest = [column for column in useful if column not in position]
    labels = rest if len(rest) == 1 else _named(table, rest, _WEATHER_LABEL_NAMES)
    return Roles(position, labels[0], chosen=True) if len(labels) == 1 else None


def may_be_weather(table: Table) -> bool:
    """A quick look, which reads no numbers."""
    return bool(position_columns(table)) if table.header else len(table.useful_columns) == 3


def _beside_position(table: Table) -> list[int]:
    """Beside an x and something else, y is more likely a coordinate."""
    position = position_columns(table) if len(table.useful_columns) > 2 else []
    return [column for column in table.useful_columns if column not in position]


def named_target(table: Table) -> int | None:
    """The column that the file marks as its target, or names as one."""
    if table.marked_target is not None:
        return table.marked_target
    for names in (_TARGET_NAMES, ["y"]):
        if len(found := _named(table, _beside_position(table), names)) == 1:
            return found[0]
    return None


def _evident_target(table: Table) -> int:
    if (named := named_target(table)) is not None:
        return named
    if len(table.useful_columns) <= 3:
        return _beside_position(table)[-1]
    raise NeedsChoice(
        "choose which column to forecast with --target COLUMN, or all the columns to use with"
        f" --columns A,B,TARGET. {_listing(table)}"
    )


def why_unused(table: Table, column: int) -> Unused | None:
    series, declared = table.columns[column], table.grid.declared
    filled, sample = len(series) - int(series.gaps.sum()), set(series.sample)
    if column == table.holdout_column or (declared and column in declared.unused):
        return Unused.MARKED
    if 2 * filled < len(series):
        return Unused.MOSTLY_EMPTY
    if (len(sample) < 2 or not series.is_numeric) and series.kind_count == 1 < filled:
        return Unused.CONSTANT
    is_index = column not in table.useful_columns
    if is_index or (_ID_NAME.fullmatch(series.name) and 2 * series.kind_count > filled):
        return Unused.ID
    if sample and all(map(_DATE.fullmatch, sample)):
        return Unused.DATES
    # A few words among numbers are slips, and are named later. Many make codes, such as tickets.
    has_words = not series.is_numeric or sum(not is_number(text) for text in sample) > _FEW_KINDS
    if has_words and series.kind_count > min(_MOST_KINDS, max(_FEW_KINDS, filled // 2)):
        return Unused.FREE_TEXT
    return None


def has_own_names(names: Sequence[str]) -> bool:
    """Rather than ones that say nothing but which column comes first."""
    lowered = tuple(name.lower() for name in names)
    numbered = all(_NUMBERED.fullmatch(name) for name in lowered)
    return not numbered and lowered not in POSITION_NAMES


def inputs_for_model(table: Table, schema: Schema, others: Sequence[int]) -> list[int]:
    """By name; or else by their order among `others`, where no name speaks against that."""
    count = len(schema.columns)
    if table.has(schema.names) and (table.header or table.width > count):
        return find_columns(table, schema.names)
    position = position_columns(table) if count == 2 else []
    columns = position or list(others)
    found = [table.name(column).lower() for column in columns]
    numbered = all(map(_NUMBERED.fullmatch, found)) and not {*found} & {
        name.lower() for name in schema.names
    }
    if table.header and has_own_names(schema.names) and not numbered:
        names = some_of([*map(quoted, schema.names)], _MOST_LISTED)
        raise UserError(
            f"the model needs the columns {names}. Rename them, or choose with --columns, in the"
            f" model's order. {_listing(table)}"
        )
    if len(columns) != count:
        raise NeedsChoice(
            f"the model takes {count:,} columns. Choose them with --columns. {_listing(table)}"
        )
    return columns
