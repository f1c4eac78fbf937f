"""The predict command, which needs no GL."""

import json
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.cli.terminal import reading_progress, remark, replay_progress
from game.data.scaling import wild_value_remarks
from game.data.schema import LARGEST, Column, Schema, Task, Values
from game.data.weather.reports import call_name
from game.errors import UserError, quoted
from game.experiment.architecture import inputs_for
from game.experiment.measures import answers_of
from game.files.cells import canonical, codes_of, listed
from game.files.datasets import read_names
from game.files.disk import about
from game.files.model import Model
from game.files.model_tables import read_rows
from game.files.opening import as_model, open_data, open_file
from game.files.picture_files import read_picture
from game.files.starting import check_near, run_with_model
from game.files.table import Parsing
from game.files.table_file import TableFile
from game.net.batches import Pixels
from game.net.evaluation import Inputs, scores_of
from game.net.losses import chances_of

_LEAST_WIDTH = 10
_MOST_COLUMNS_SHOWN = 8
_FAR = 0.5  # of the span that was learned, beyond either end of it
_MOST_FAR_COLUMNS = 3


def _parts(text: str, schema: Schema) -> Sequence[str]:
    text = text.strip().replace("−", "-")
    if any(column.kinds for column in schema.columns):  # a word may hold spaces
        return read_names(text) or ()
    return re.split(r"\s*[,;]\s*|\s+", text.strip("()"))


def _value(column: Column, text: str) -> float:
    if column.kinds:
        code = codes_of(column.kinds).get(canonical(text.strip()))
        if code is None:
            raise UserError(
                f"In --at, {quoted(column.name)} is one of {listed(column.kinds)},"
                f" not {quoted(text)}."
            )
        return code
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not abs(number) <= LARGEST:
        raise UserError(f"In --at, {quoted(column.name)} is a finite number, not {quoted(text)}.")
    return number


def _row(text: str, schema: Schema) -> list[float]:
    parts = _parts(text, schema)
    if len(parts) != len(schema.columns):
        raise UserError(
            f"--at takes one value for each of {listed(schema.names)}, joined by commas,"
            f" not {quoted(text)}."
        )
    return list(map(_value, schema.columns, parts, strict=True))


class Questions(NamedTuple):
    """As the command line gives them."""

    at: list[str]
    points: Path | None
    columns: str | None
    parsing: Parsing
    pictures: list[Path]


def _table_rows(schema: Schema, path: Path, asked: Questions) -> NDArray[Any]:
    file = open_data(path)
    with about(path), reading_progress() as watcher:
        if not isinstance(file, TableFile):
            raise UserError("--points takes a table. For a picture, use --picture FILE.")
        if schema.is_pictures and (pictures := file.pictures(watcher, asked.parsing)):
            return pictures.pixels
        table = file.table(asked.parsing, watcher)
        rows, remarks = read_rows(table, read_names(asked.columns), schema)
    remark(*remarks)
    return rows


def _picture(path: Path) -> Pixels:
    with about(path):
        return read_picture(path)


def _rows(schema: Schema, asked: Questions) -> Values:
    """Pictures come last."""
    if asked.pictures and not schema.is_pictures:
        raise UserError(f"--picture needs a model of pictures. This takes {listed(schema.names)}.")
    parts = [np.reshape([_row(text, schema) for text in asked.at], (-1, len(schema.columns)))]
    if asked.points:
        parts.append(_table_rows(schema, asked.points, asked))
    elif asked.parsing != Parsing():
        raise UserError("--sheet, --header and --decimal need a table: add --points FILE.")
    values = np.vstack([*parts, *map(_picture, asked.pictures)])
    if not len(values):
        raise UserError("Say what to forecast, with --at V,V,…, --points CSV or --picture FILE.")
    return values


def _far_remarks(model: Model, values: Values) -> list[str]:
    """A net answers just as firmly where it has seen nothing."""
    remarks = []
    for column, (low, high), each in zip(
        model.schema.columns, model.ranges, values.T, strict=False
    ):
        beyond = np.maximum(low - each, each - high)
        if not column.kinds and beyond.max() > _FAR * (high - low):
            remarks.append(
                f"In {quoted(column.name)}, {each[beyond.argmax()]:.10g} lies far outside the"
                f" training data, which lies between {low:.10g} and {high:.10g}. That forecast is"
                " a guess."
            )
    if len(remarks) > _MOST_FAR_COLUMNS:
        total = f"In all, {len(remarks):,} columns have values far outside the training data."
        return [*remarks[:_MOST_FAR_COLUMNS], total]
    return remarks


def predict(path: Path, asked: Questions, as_json: bool) -> None:
    with replay_progress() as watcher:
        model = as_model(open_file(path, watcher), path)
    run, schema = run_with_model(model, {}, None), model.schema
    values = _rows(schema, asked)
    check_near(schema, values)
    scores = scores_of(run.net, Inputs(inputs_for(run.settings, schema.encoded(values))))
    if not np.isfinite(scores).all():
        raise UserError("A row lies too far outside the range that this model was trained on.")
    remark(*wild_value_remarks(schema, values), *_far_remarks(model, values))
    answers = answers_of(schema.task, scores, run.threshold).tolist()
    chances = [[]] * len(values) if schema.task.is_number else chances_of(scores).tolist()
    names, rows = schema.names, list[list[Any]]()
    if schema.is_pictures:
        numbers = range(1, len(values) - len(asked.pictures) + 1)
        names, rows = ("picture",), [[str(each)] for each in (*numbers, *asked.pictures)]
    else:
        for row in values.tolist():
            pairs = zip(schema.columns, row, strict=True)
            rows.append([column.kinds[int(v)] if column.kinds else v for column, v in pairs])
    if as_json:
        records = (_record(schema, *each) for each in zip(rows, answers, chances, strict=True))
        print(json.dumps([*records]))
    else:
        _print_table(schema.task, names, rows, answers, chances)


def _record(schema: Schema, row: list[Any], answer: Any, chances: list[float]) -> dict[str, Any]:
    task = schema.task
    x1, x2 = row if len(row) == 2 else (None, None)
    caught, other = chances if task.is_binary else (None, None)
    return {
        "x1": x1,
        "x2": x2,
        "p_ok": other,
        "p_rough": caught,
        "divert": answer == task.catch if task.is_binary else None,
        "answer": answer if task.is_number else task.classes[answer],
        "chances": dict(zip(task.classes, chances, strict=True)) or None,
    }


def _print_table(
    task: Task, names: Sequence[str], rows: list[list[Any]], answers: list[Any],
    chances: list[list[float]],
) -> None:  # fmt: skip
    def plain(text: str) -> str:
        return quoted(text)[1:-1]

    shown = len(names) if len(names) <= _MOST_COLUMNS_SHOWN else 0
    order = [1, 0] if task.is_binary else range(len(task.classes))
    calls = [call_name(task, index) for index in range(len(task.classes))]
    header = [*names[:shown], *(f"P({task.classes[index]})" for index in order)]
    widths = [max(_LEAST_WIDTH, len(plain(name))) for name in header]
    if names == ("picture",):
        widths[0] = max(widths[0], *(len(plain(str(row[0]))) for row in rows))

    def print_line(cells: Sequence[str], last: str) -> None:
        print(*(f"{cell:>{w}}" for cell, w in zip(cells, widths, strict=True)), last, sep="  ")

    print_line([*map(plain, header)], plain(task.target.name) if task.is_number else "call")
    for row, answer, each in zip(rows, answers, chances, strict=True):
        cells = [
            plain(value) if isinstance(value, str) else f"{value:.8g}" for value in row[:shown]
        ]
        outcome = f"{answer:.6g}" if task.is_number else plain(calls[answer])
        print_line([*cells, *(f"{each[index]:.4f}" for index in order)], outcome)
