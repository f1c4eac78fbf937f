"""A table as a dataset, or as rows for a model to forecast."""

import csv
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace as changed

from game.data.dataset import Dataset
from game.data.map import EDGE
from game.data.scaling import fitted, scaled_as
from game.data.schema import LONGEST_NAME, Column, Schema, Task, Values
from game.data.weather.reports import WEATHER, is_air, with_task
from game.errors import UserError, quoted
from game.files.cells import (
    Cells,
    all_cells,
    canonical,
    codes_of,
    complete_rows,
    listed,
    numbers_of,
)
from game.files.classes import (
    Labels,
    classes_of_model,
    looks_like_classes,
    read_classes,
    spelled_out,
)
from game.files.columns import (
    ColumnName,
    Roles,
    find_columns,
    has_own_names,
    inputs_for_model,
    position_columns,
    roles_in,
    why_unusable,
)
from game.files.numbers import is_number
from game.files.table import Table
from game.files.weather_labels import POSITIONS, read_weather_labels
from game.net.network import MAX_INPUTS

_MOST_NAMED = 6


class Choice(NamedTuple):
    """What the user has said about a table. What is left out is left to the file."""

    columns: tuple[ColumnName, ...] | None = None  # the inputs, then the target
    catch: tuple[str, ...] = ()
    target: str | None = None
    task: str | None = None


class Reading(NamedTuple):
    data: Dataset
    left_out: list[int]  # the lines of rows with gaps
    unused: dict[str, str]  # columns, each with the reason

    @property
    def caveats(self) -> list[str]:
        """What the user may not expect."""
        caveats = _gap_remarks(self.left_out, len(self.data))
        if self.unused:
            reasons = [f"{quoted(name)} ({why})" for name, why in self.unused.items()]
            caveats.append(f"Unused: {_some_of(reasons)}.")
        return caveats

    @property
    def summary(self) -> str:
        """One line that says how the table was read."""
        task, inputs = self.data.task, _some_of([*map(quoted, self.data.schema.names)])
        outcome = "a number"
        if not task.is_number:
            outcome = (
                f"{listed(task.classes)}, catching {quoted(task.classes[task.catch], LONGEST_NAME)}"
            )
        sentence = (
            f"Read {self.data.source}: {len(self.data):,} rows. From {inputs},"
            f" forecast {quoted(task.target.name)}: {outcome}."
        )
        if len(task.classes) > 2 and all(map(is_number, task.classes)):
            sentence += " With task=number it would be a number."
        return " ".join([sentence, *self.caveats])


def _some_of(words: Sequence[str]) -> str:
    shown = ", ".join(words[:_MOST_NAMED])
    return f"{shown} and {len(words) - _MOST_NAMED:,} more" if len(words) > _MOST_NAMED else shown


def _gap_remarks(lines: Sequence[int], kept: int) -> list[str]:
    if not lines:
        return []
    if len(lines) == 1:
        return [f"Left out 1 row with gaps (line {lines[0]}); kept {kept:,}."]
    where = _some_of([str(line) for line in lines])
    return [f"Left out {len(lines):,} rows with gaps (lines {where}); kept {kept:,}."]


def read_names(text: str | None) -> tuple[str, ...] | None:
    """Names or values as one line of CSV, so that one with a comma can be quoted."""
    if text is None:
        return None
    return tuple(next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True)))


def read_dataset(table: Table, choice: Choice, source: str) -> Reading:
    if choice.catch and choice.task == "number":
        raise UserError("a class to catch needs classes, not task=number.")
    roles = roles_in(table, choice.columns, choice.target)
    cells, unused = _usable(table, roles)
    cells, left_out = complete_rows(table, cells)
    target, own_catch = spelled_out(cells.pop(roles.target))
    catch = choice.catch
    if not catch and own_catch is not None and own_catch in target.texts:
        catch = (own_catch,)
    columns = tuple(_column_of(table, column, each) for column, each in cells.items())
    is_numeric = own_catch is None and table.is_numeric(roles.target)
    asks_classes = catch or choice.task in ("classes", "grades")
    wants_number = choice.task == "number" or not (
        asks_classes or looks_like_classes(target, is_numeric)
    )
    values, numbers = _read_values(
        table, columns, [*cells.values()], target if wants_number else None
    )
    schema = Schema(columns, Task(Column(target.name[:LONGEST_NAME])))
    is_weather = _is_weather(table, schema, values)
    weather = read_weather_labels(target) if is_weather and not choice.catch else None
    if weather:
        data = Dataset.of(changed(schema, task=WEATHER.task), values, *weather, source)
        data = with_task(data, choice.task)
    elif choice.task == "grades":
        raise UserError("task=grades is for weather with a column of grades.")
    else:
        labels = Labels(schema.task, numbers) if wants_number else _classes(target, catch)
        data = Dataset.of(changed(schema, task=labels.task), values, labels.targets, 0, source)
    return Reading(_placed(fitted(data), weather is not None), left_out, unused)


def _classes(target: Cells, catch: Sequence[str]) -> Labels:
    named = target._replace(name=target.name[:LONGEST_NAME])
    return read_classes(named, catch, WEATHER.task.classes[0])


def _is_weather(table: Table, schema: Schema, values: Values) -> bool:
    """A position that is named as one; or three bare columns, on the map."""
    if len(schema.columns) != 2 or any(column.kinds for column in schema.columns):
        return False
    if table.header:
        return tuple(name.lower() for name in schema.names) in POSITIONS
    return len(table.useful_columns()) == 3 and np.abs(values).max() <= EDGE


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


def _usable(table: Table, roles: Roles) -> tuple[dict[int, Cells], dict[str, str]]:
    cells, unused = all_cells(table, [*roles.inputs, roles.target]), {}
    if not roles.chosen:
        reasons = {c: why_unusable(cells[c], table.is_numeric(c)) for c in roles.inputs}
        if not all(reasons.values()):
            unused = {cells.pop(column).name: why for column, why in reasons.items() if why}
        elif table.header or len(reasons) > 2:
            raise UserError("no column can be an input: they are ids, free text or constant.")
    return cells, unused


def _column_of(table: Table, column: int, cells: Cells) -> Column:
    name = cells.name[:LONGEST_NAME]
    if table.is_numeric(column):
        return Column(name)
    kinds = cells.kinds()
    if len(kinds) > MAX_INPUTS:
        raise UserError(
            f"{quoted(name)} holds {len(kinds):,} different words, and each would be an input."
            f" The limit is {MAX_INPUTS:,}."
        )
    return Column(name, (*kinds.values(),))


def _read_values(
    table: Table, columns: Sequence[Column], cells: Sequence[Cells], target: Cells | None = None
) -> tuple[Values, Values]:
    """The inputs; and the target, if it is given, as numbers."""
    pairs = list(zip(columns, cells, strict=True))
    numeric = [each for column, each in pairs if not column.kinds]
    numbers = iter(numbers_of([*numeric, target] if target else numeric, table.delimiter))
    by_column = [
        each.coded(codes_of(column.kinds), column.kinds) if column.kinds else next(numbers)
        for column, each in pairs
    ]
    return np.column_stack(by_column), next(numbers, np.empty(0))


def suits_model(table: Table, schema: Schema) -> bool:
    """Whether it has the model's columns, or neither names any."""
    if has_own_names(schema.names):
        return table.has(schema.names)
    is_bare = table.header is None and table.width == len(schema.columns) + 1
    return is_bare or bool(position_columns(table))


def read_dataset_for_model(table: Table, choice: Choice, source: str, schema: Schema) -> Reading:
    """With the model's own columns, words, classes and scaling."""
    roles = _roles_for_model(table, choice, schema)
    cells, left_out = complete_rows(table, all_cells(table, [*roles.inputs, roles.target]))
    target, task = spelled_out(cells.pop(roles.target))[0], schema.task
    values, targets = _read_values(
        table, schema.columns, [*cells.values()], target if task.is_number else None
    )
    if choice.catch:
        _check_catch(choice.catch, target, task)
    if choice.catch and task.is_binary:
        targets = read_classes(target, choice.catch, "").targets
    elif is_air(task) and (weather := read_weather_labels(target)):
        targets = weather.targets
    elif not task.is_number:
        targets = classes_of_model(target, task)
    data = scaled_as(schema, Dataset.of(schema, values, targets, 0, source))
    return Reading(data, left_out, {})


def _check_catch(catch: Sequence[str], target: Cells, task: Task) -> None:
    """--rough can tell a model which of a file's own words mean its class, but not change it."""
    if not task.is_binary:
        raise UserError("--rough makes two classes, and this model does not have two.")
    own = {canonical(part) for part in task.classes[0].split(" or ")}
    if not is_air(task) and own & target.kinds().keys() and own != {*map(canonical, catch)}:
        raise UserError(f"the model catches {quoted(task.classes[0])}. Leave out --rough.")


def _roles_for_model(table: Table, choice: Choice, schema: Schema) -> Roles:
    if choice.columns is not None:
        roles = roles_in(table, choice.columns, choice.target)
        _check_chosen(table, roles.inputs, schema)
        return roles
    target = choice.target
    own = schema.task.target.name
    if target is None and table.has([own]) and table.find(own) not in position_columns(table):
        target = own
    useful = table.useful_columns()
    if target is None and table.has(schema.names):
        inputs = find_columns(table, schema.names)
        if len(rest := [column for column in useful if column not in inputs]) == 1:
            return Roles(inputs, rest[0], chosen=True)
    roles = roles_in(table, None, target)
    inputs = inputs_for_model(table, schema, roles.inputs)
    if roles.target in inputs:
        raise UserError(
            f"{quoted(table.name(roles.target))} is one of the model's inputs. Name the column that"
            f" holds {quoted(own)} with --target."
        )
    return Roles(inputs, roles.target, chosen=True)


def _check_chosen(table: Table, inputs: Sequence[int], schema: Schema) -> None:
    needed, names = listed(schema.names), [table.name(column).lower() for column in inputs]
    own = [name.lower() for name in schema.names]
    if len(names) != len(own):
        raise UserError(f"the model takes {len(own):,} columns, not {len(names):,}: {needed}.")
    if names != own and sorted(names) == sorted(own):
        raise UserError(f"the model takes {quoted(schema.names[0])} first. Its order is {needed}.")


def _holds_classes(table: Table, column: int, task: Task) -> bool:
    """Only then is a spare last column surely the target, rather than the first one an id."""
    cells = spelled_out(Cells(table.name(column), table.sampled(column), []))[0]
    if is_air(task):  # ok and rough have many spellings
        return looks_like_classes(cells, table.is_numeric(column))
    return cells.kinds().keys() <= codes_of(task.classes).keys()


def read_rows(
    table: Table, names: Sequence[str] | None, schema: Schema
) -> tuple[Values, list[str]]:
    """Inputs alone, and remarks on how they were read. A target may be there or not."""
    count = len(schema.columns)
    if names is None:
        others = table.useful_columns()
        if len(others) == count + 1 and _holds_classes(table, others[-1], schema.task):
            others.pop()
        inputs = inputs_for_model(table, schema, others)
    else:
        inputs = find_columns(table, names[:-1] if len(names) == count + 1 else names)
        _check_chosen(table, inputs, schema)
    cells, left_out = complete_rows(table, all_cells(table, inputs))
    values, _ = _read_values(table, schema.columns, [*cells.values()])
    remarks, found = _gap_remarks(left_out, len(values)), [table.name(c) for c in inputs]
    if names is None and table.header and has_own_names(found) and not table.has(schema.names):
        remarks.append(f"Read {listed(found)} as {listed(schema.names)}.")
    return values, remarks
