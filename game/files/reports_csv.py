"""Reports to and from CSV."""

import csv
import io
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import msgspec
import numpy as np

from game.errors import UserError, quoted
from game.files.classes import NeedsChoice, canonical, column_title, plain_column, read_classes
from game.files.header import POSITION_NAMES
from game.files.numbers import read_numbers, write_number
from game.files.table import Table
from game.weather.reports import Reports
from game.weather.scaling import fitted
from game.weather.units import KILOMETRES, Points, Units

_CLASS_NAMES = ("y", "label", "class", "grade", "target", "rough", "ok")
_NUMBERED_NAMES = (("x0", "x1"), ("x1", "x2"))


class Choice(NamedTuple):
    """What the user has said about a table. None leaves it to the file."""

    columns: tuple[str | int, ...] | None = None  # by name, or by index
    rough: str | None = None
    inherited: bool = False  # from a model: a test file need not hold its rough class
    inputs: tuple[str, str] | None = None  # the names of the columns that a model needs


class Reading(NamedTuple):
    reports: Reports
    remarks: list[str]


def read_names(text: str | None) -> tuple[str, ...] | None:
    """Column names as one line of CSV, so that a name with a comma can be quoted."""
    return None if text is None else tuple(next(csv.reader([" ".join(text.splitlines())])))


def read_reports(table: Table, choice: Choice, source: str) -> Reading:
    columns = _chosen_columns(table, choice.columns, 3)
    if choice.inputs and choice.columns is None:
        columns[:2] = _model_columns(table, choice.inputs, columns)
    lines, rows, remarks = _complete_rows(table, columns)
    values = _positions(table, lines, rows)
    classes = read_classes(
        [row[2] for row in rows], lines, table.name(columns[2]), choice.rough, choice.inherited
    )
    units = Units(column=classes.column[:200], ok=classes.ok, rough=classes.rough)
    reports = fitted(Reports.of(values, classes.grades, units, source))
    units = reports.units
    axes = (table.name(columns[0])[:200], table.name(columns[1])[:200])
    if table.header and (axes[0].lower(), axes[1].lower()) not in POSITION_NAMES:
        units = msgspec.structs.replace(units, axes=axes)
    elif units.scale != KILOMETRES.scale:
        units = msgspec.structs.replace(units, axes=("x0", "x1"))
    if classes.remark:
        remarks.append(classes.remark)
    return Reading(replace(reports, units=units), remarks)


def read_points(
    table: Table, names: tuple[str, ...] | None, inputs: tuple[str, str] = KILOMETRES.axes
) -> tuple[Points, list[str]]:
    """Positions alone, for a model with these `inputs`. A class column may be there or not."""
    if names is None and table.has(inputs):
        names = inputs
    if names is None and _are_own_names(inputs):
        _check_names(table, inputs, _evident_columns(table, table.useful_columns(2), 2))
    columns = _chosen_columns(table, names, 2)
    lines, rows, remarks = _complete_rows(table, columns)
    found = tuple(table.name(column) for column in columns)
    if names is None and table.header and _are_own_names(found):
        first, second = map(quoted, found)
        remarks.append(f"Read {first} as {inputs[0]}, and {second} as {inputs[1]}.")
    return _positions(table, lines, rows), remarks


def _are_own_names(names: Sequence[str]) -> bool:
    return tuple(name.lower() for name in names) not in POSITION_NAMES


def _model_columns(table: Table, inputs: tuple[str, str], evident: list[int]) -> list[int]:
    if table.has(inputs) and evident[2] not in (named := _chosen_columns(table, inputs, 2)):
        return named
    if _are_own_names(inputs):
        _check_names(table, inputs, evident)
    return evident[:2]


def _check_names(table: Table, inputs: tuple[str, str], columns: Sequence[int]) -> None:
    """Columns are taken by position only where their names say nothing but their position."""
    found = tuple(table.name(column).lower() for column in columns[:2])
    shares_a_name = {name.lower() for name in inputs} & {*found}
    if table.header and (found not in _NUMBERED_NAMES or shares_a_name):
        listed = ", ".join(quoted(table.name(column)) for column in range(min(table.width, 40)))
        raise UserError(
            f"the model needs the columns {quoted(inputs[0])} and {quoted(inputs[1])}, and this"
            f" file has {listed}. Rename them, or choose with --columns, in the model's order."
        )


def write_reports(reports: Reports) -> str:
    """The labels as shown, noise included."""
    units, text = reports.units, io.StringIO()
    axes = ("x0", "x1") if units.axes == KILOMETRES.axes else units.axes
    names = (*axes, column_title(units.column, units.ok, units.rough))
    # Spreadsheets run a cell that starts with one of these as a formula.
    header = ["'" * name.startswith(("=", "+", "-", "@")) + name for name in names]
    quoting: Any = csv.QUOTE_ALL if header[0].startswith(("#", "//")) else csv.QUOTE_MINIMAL
    csv.writer(text, lineterminator="\n", quoting=quoting).writerow(header)
    for (x1, x2), rough in zip(reports.values.tolist(), reports.rough.tolist(), strict=True):
        text.write(f"{write_number(x1)},{write_number(x2)},{0 if rough else 1}\n")
    return text.getvalue()


def _complete_rows(
    table: Table, columns: list[int]
) -> tuple[list[int], list[list[str]], list[str]]:
    lines, rows, gaps = table.read(columns)
    if not rows:
        raise UserError("every row has a gap in the chosen columns.")
    remark = f"Left out {gaps:,} row{'s' * (gaps > 1)} with gaps; kept {len(rows):,}."
    return lines, rows, [remark] if gaps else []


def _positions(table: Table, lines: list[int], rows: list[list[str]]) -> Points:
    cells = [cell for row in rows for cell in row[:2]]
    numbers = read_numbers(cells, np.repeat(lines, 2).tolist(), table.delimiter)
    return np.array(numbers).reshape(-1, 2)


def _chosen_columns(table: Table, names: tuple[str | int, ...] | None, needed: int) -> list[int]:
    useful = table.useful_columns(needed)
    if len(useful) < needed:
        raise UserError(
            f"line {table.first_line}: too few columns. Each row needs two numbers"
            + " and a class." * (needed == 3)
        )
    if names is None:
        columns = _evident_columns(table, useful, needed)
        problem = "choose which columns to use"
    else:
        found = [table.find(name) if isinstance(name, str) else name for name in names[:needed]]
        columns = [column for column in found if column is not None]
        problem = f"choose {needed} different columns"
        if None in found:
            problem = f"there is no column {quoted(names[found.index(None)])}. Choose"
    if len(set(columns)) != needed or (names is not None and len(names) > 3):
        listed = ", ".join(quoted(table.name(column)) for column in useful[:40])
        flags = "--columns A,B,CLASS and --rough VALUE" if needed == 3 else "--columns A,B"
        raise NeedsChoice(f"{problem} with {flags}. The columns are {listed}.")
    return columns


def _evident_columns(table: Table, useful: list[int], needed: int) -> list[int]:
    """The position columns and the class column, where the file leaves no doubt."""
    names = [plain_column(table.name(column)).lower() for column in useful]
    pairs = [pair for pair in POSITION_NAMES if all(names.count(name) == 1 for name in pair)]
    if len(pairs) > 1:
        return []
    if pairs:
        positions = [useful[names.index(name)] for name in pairs[0]]
        rest = [column for column in useful if column not in positions]
        if len(rest) > 1:
            rest = [c for c in rest if names[useful.index(c)] in _CLASS_NAMES]
        return positions if needed == 2 else positions + rest * (len(rest) == 1)
    if len(useful) != 3:
        return useful if len(useful) == needed else []

    def class_likeness(column: int) -> tuple[bool, bool, bool, int]:
        kinds = len({canonical(cell) for cell in table.sampled(column)})
        named = names[useful.index(column)] in _CLASS_NAMES[1:]
        return not table.is_numeric(column), named, kinds <= 2, column

    label = max(useful, key=class_likeness)
    is_text, is_named, is_binary, _ = class_likeness(label)
    rivalled = (
        label != useful[-1]
        and not is_text
        and class_likeness(useful[-1])[2]
        and len(table.sample) > 2
    )
    if rivalled or (needed == 2 and table.header and not (is_text or is_named or is_binary)):
        return []
    return [*(column for column in useful if column != label), label][:needed]
