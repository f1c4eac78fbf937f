"""A table as a dataset."""

import csv
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace as changed

from game.data.dataset import Dataset, Flags
from game.data.map import EDGE
from game.data.scaling import fitted
from game.data.schema import LONGEST_NAME, Column, Schema, Task, Values
from game.data.weather.reports import WEATHER, with_task
from game.errors import UserError, quoted
from game.files.cells import codes_of, listed
from game.files.classes import Labels, looks_like_classes, plain_column, read_classes, spelled_out
from game.files.columns import ColumnName, Roles, Unused, roles_in, why_unused
from game.files.progress import Watcher, unwatched
from game.files.questions import NeedsChoice
from game.files.reading import LeftOut, Reading
from game.files.series import Series
from game.files.table import Table
from game.files.weather_labels import POSITIONS, read_weather_labels
from game.net.network import MAX_INPUTS

_QUICK_CELLS = 50_000  # too few to report progress on
_FIRST_COLUMNS = 6  # of the spare ones, among which the rows' names are looked for


class Choice(NamedTuple):
    """What the user has said about a table's columns. What is left out is left to the file."""

    columns: tuple[ColumnName, ...] | None = None  # the inputs, then the target
    catch: tuple[str, ...] = ()
    target: str | None = None
    task: str | None = None
    keeps_classes: bool = False  # the class to catch is not set against all the rest
    forgiving: bool = False  # a row with a slip is left out and counted, not refused


def read_names(text: str | None) -> tuple[str, ...] | None:
    """Names or values as one line of CSV, so that one with a comma can be quoted."""
    if text is None:
        return None
    return tuple(next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True)))


def read_dataset(
    table: Table, choice: Choice, source: str, watcher: Watcher = unwatched
) -> Reading:
    if choice.catch and choice.task == "number":
        raise UserError("a class to catch needs classes, not task=number.")
    roles = roles_in(table, choice.columns, choice.target)
    inputs, unused = _usable(table, roles, watcher)
    kept, left_out = complete_rows(table, [*inputs, roles.target], choice.forgiving)
    series, target = [table.columns[c] for c in inputs], table.columns[roles.target]
    columns = tuple(_column_of(each, kept) for each in series)
    values = read_values(columns, series, kept)
    schema = Schema(columns, Task(Column(target.name[:LONGEST_NAME])))
    if schema.input_count > MAX_INPUTS:
        raise NeedsChoice(
            f"these columns make {schema.input_count:,} inputs, and the limit is {MAX_INPUTS:,}."
        )
    is_weather = _is_weather(table, schema, values) and not choice.catch
    weather = read_weather_labels(spelled_out(target.cells(kept))[0]) if is_weather else None
    if weather:
        data = Dataset.of(changed(schema, task=WEATHER.task), values, *weather, source)
        data = with_task(data, choice.task)
    elif choice.task == "grades":
        raise UserError("task=grades is for weather with a column of grades.")
    else:
        labels = _labels(target, kept, choice)
        data = Dataset.of(changed(schema, task=labels.task), values, labels.targets, 0, source)
    is_weather = weather is not None
    if not is_weather:
        data = with_row_numbers(data, table, kept, {*inputs, roles.target})
    return Reading(table, _placed(fitted(data), is_weather), left_out, unused, is_weather)


def with_row_numbers(data: Dataset, table: Table, kept: Flags, used: set[int]) -> Dataset:
    """A row goes by its line in the file, and by its cell in any spare column of names or ids."""
    ids, spare = table.lines[kept] - 1, [c for c in range(table.width) if c not in used]
    reasons = {why_unused(table, column): column for column in reversed(spare[:_FIRST_COLUMNS])}
    column = reasons.get(Unused.FREE_TEXT, reasons.get(Unused.ID))
    names = [] if column is None else table.columns[column].texts(kept)
    return replace(data, ids=ids, row_names=dict(zip(ids.tolist(), names, strict=False)))


def _labels(target: Series, kept: Flags, choice: Choice) -> Labels:
    asks_classes = choice.catch or choice.task or plain_column(target.name) != target.name
    if choice.task == "number" or not (asks_classes or looks_like_classes(target)):
        target.check_numbers(kept)
        return Labels(Task(Column(target.name[:LONGEST_NAME])), target.numbers[kept])
    cells, own_catch = spelled_out(target.cells(kept))
    catch = choice.catch
    if not catch and own_catch is not None and own_catch in cells.texts:
        catch = (own_catch,)
    named = cells._replace(name=cells.name[:LONGEST_NAME])
    return read_classes(named, catch, WEATHER.task.classes[0], choice.keeps_classes)


def _is_weather(table: Table, schema: Schema, values: Values) -> bool:
    """A position that is named as one; or three bare columns, on the map."""
    if len(schema.columns) != 2 or any(column.kinds for column in schema.columns):
        return False
    if table.header:
        return tuple(name.lower() for name in schema.names) in POSITIONS
    return len(table.useful_columns) == 3 and np.abs(values).max() <= EDGE


def _placed(data: Dataset, is_weather: bool) -> Dataset:
    """Weather that suits the map as it stands is in kilometres."""
    unscaled = all(column == Column(column.name) for column in data.schema.columns)
    if is_weather and unscaled:
        return replace(data, schema=changed(WEATHER, task=data.task))
    if is_weather:
        pairs = zip(data.schema.columns, POSITIONS[0], strict=True)
        columns = (changed(column, name=name) for column, name in pairs)
        return replace(data, schema=changed(data.schema, columns=tuple(columns)))
    return data


def read_columns(table: Table, columns: Sequence[int], watcher: Watcher) -> None:
    """Does the slow work on each column, which keeps it, so that progress can be shown."""
    for done, series in enumerate(table.columns[column] for column in columns):
        if done * len(table) > _QUICK_CELLS:
            watcher(done, len(columns))
        if series.is_numeric:
            with suppress(NeedsChoice):  # it is raised again if the column is used
                _ = series.numbers


def _usable(table: Table, roles: Roles, watcher: Watcher) -> tuple[list[int], dict[str, Unused]]:
    read_columns(table, roles.inputs, watcher)
    reasons = {
        column: None if roles.chosen else why_unused(table, column) for column in roles.inputs
    }
    usable = [column for column, why in reasons.items() if not why]
    if usable:
        return usable, {table.name(column): why for column, why in reasons.items() if why}
    if table.header or len(reasons) > 2:
        raise NeedsChoice("no column can be an input: they are ids, free text or constant.")
    return roles.inputs, {}


def complete_rows(
    table: Table, columns: Sequence[int], forgiving: bool = False
) -> tuple[Flags, LeftOut]:
    """Those with no gap in any of these columns."""
    uneven, chosen = table.uneven_rows(max(columns)), [table.columns[c] for c in columns]
    if not forgiving:
        table.check_even(uneven)
    gappy = [series for series in chosen if (series.gaps & ~uneven).any()]
    gappy.sort(key=lambda series: -series.gaps.sum())
    lost = np.logical_or.reduce([uneven, *(series.gaps for series in gappy)])
    stray = [s for s in chosen if forgiving and s.is_numeric and (s.strays & ~lost).any()]
    lost = np.logical_or.reduce([lost, *(series.strays for series in stray)])
    if lost.all():
        table.check_even(uneven)
        names = listed([series.name for series in (*gappy, *stray)])
        raise NeedsChoice(f"every row has a gap. They are in {names}.")
    with_gaps, with_strays = ([series.name for series in each] for each in (gappy, stray))
    return ~lost, LeftOut(table.lines[lost].tolist(), with_gaps, with_strays, bool(uneven.any()))


def _column_of(series: Series, kept: Flags) -> Column:
    name = series.name[:LONGEST_NAME]
    if series.is_numeric:
        return Column(name)
    kinds = series.cells(kept).kinds()
    if len(kinds) > MAX_INPUTS:
        raise NeedsChoice(
            f"{quoted(name)} holds {len(kinds):,} different words, and each would be an input."
            f" The limit is {MAX_INPUTS:,}."
        )
    return Column(name, (*kinds.values(),))


def read_values(columns: Sequence[Column], series: Sequence[Series], kept: Flags) -> Values:
    """[row, column]"""
    values = np.empty((len(columns), int(kept.sum())))
    for index, (column, each) in enumerate(zip(columns, series, strict=True)):
        if column.kinds:
            values[index] = each.cells(kept).coded(codes_of(column.kinds), column.kinds)
        else:
            each.check_numbers(kept)
            values[index] = each.numbers[kept]
    return np.ascontiguousarray(values.T)
