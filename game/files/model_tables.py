"""A table as a trained model needs it: with the model's own columns, words and classes."""

from collections.abc import Sequence

from game.data.dataset import Dataset
from game.data.scaling import scaled_as
from game.data.schema import Schema, Task, Values
from game.data.weather.reports import is_air
from game.errors import UserError, quoted
from game.files.cells import Cells, canonical, codes_of, listed
from game.files.classes import classes_of_model, looks_like_classes, read_classes, spelled_out
from game.files.columns import (
    Roles,
    find_columns,
    has_own_names,
    inputs_for_model,
    position_columns,
    roles_in,
)
from game.files.datasets import Choice, complete_rows, read_values, with_row_numbers
from game.files.reading import Reading, sheet_remarks
from game.files.table import Table
from game.files.weather_labels import read_weather_labels


def suits_model(table: Table, schema: Schema) -> bool:
    """Whether it has the model's columns, or neither names any."""
    if has_own_names(schema.names):
        return table.has(schema.names)
    is_bare = table.header is None and table.width == len(schema.columns) + 1
    return is_bare or bool(position_columns(table))


def read_dataset_for_model(table: Table, choice: Choice, source: str, schema: Schema) -> Reading:
    """With the model's own columns, words, classes and scaling."""
    roles = _roles_for_model(table, choice, schema)
    kept, left_out = complete_rows(table, [*roles.inputs, roles.target])
    values = read_values(schema.columns, [table.columns[c] for c in roles.inputs], kept)
    series, task = table.columns[roles.target], schema.task
    target = spelled_out(series.cells(kept))[0]
    if choice.catch:
        _check_catch(choice.catch, target, task)
    if choice.catch and task.is_binary:
        targets = read_classes(target, choice.catch, "").targets
    elif is_air(task) and (weather := read_weather_labels(target)):
        targets = weather.targets
    elif task.is_number:
        series.check_numbers(kept)
        targets = series.numbers[kept]
    else:
        targets = classes_of_model(target, task)
    data = scaled_as(schema, Dataset.of(schema, values, targets, 0, source))
    data = with_row_numbers(data, table, kept, {*roles.inputs, roles.target})
    return Reading(table, data, left_out, {})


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
    useful = table.useful_columns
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
    series = table.columns[column]
    cells = spelled_out(Cells(series.name, series.sample, []))[0]
    if is_air(task):  # ok and rough have many spellings
        return looks_like_classes(series)
    return cells.kinds().keys() <= codes_of(task.classes).keys()


def read_rows(
    table: Table, names: Sequence[str] | None, schema: Schema
) -> tuple[Values, list[str]]:
    """Inputs alone, and remarks on how they were read. A target may be there or not."""
    count = len(schema.columns)
    if names is None:
        others = table.useful_columns
        if len(others) == count + 1 and _holds_classes(table, others[-1], schema.task):
            others = others[:-1]
        inputs = inputs_for_model(table, schema, others)
    else:
        inputs = find_columns(table, names[:-1] if len(names) == count + 1 else names)
        _check_chosen(table, inputs, schema)
    kept, left_out = complete_rows(table, inputs)
    values = read_values(schema.columns, [table.columns[c] for c in inputs], kept)
    remarks = sheet_remarks(table) + left_out.remarks(len(values))
    found = [table.name(column) for column in inputs]
    if names is None and table.header and has_own_names(found) and not table.has(schema.names):
        remarks.append(f"Read {listed(found)} as {listed(schema.names)}.")
    return values, remarks
