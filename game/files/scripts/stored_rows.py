"""A dataset inside a script: written out to be read, or compressed if it is too large for that."""

import base64
import json
import zlib
from collections.abc import Iterator

import numpy as np

from game.data.dataset import Dataset
from game.files.scripts.source import WIDTH, assigned, joined

_MOST_WRITTEN_CELLS = 20_000


def is_packed(data: Dataset) -> bool:
    return data.schema.is_pictures or data.values.size > _MOST_WRITTEN_CELLS


def modules_to_unpack(data: Dataset) -> list[str]:
    if not is_packed(data):
        return []
    return ["base64", "zlib"] if data.schema.is_pictures else ["base64", "json", "zlib"]


def data_constants(data: Dataset) -> list[str]:
    if data.task.is_number:
        targets = assigned("TARGETS", data.targets.tolist(), "Each row's number, in your units.")
    else:
        targets = assigned("TARGETS", data.y.tolist(), "Each row's class, as an index in CLASSES.")
    held = np.flatnonzero(data.held).tolist()
    return [
        _rows_constant(data),
        targets,
        assigned("HELD_OUT", held, "The rows that are never trained on, counted from 0."),
    ]


def _rows_constant(data: Dataset) -> str:
    if not is_packed(data):
        return assigned("ROWS", [*_rows(data)])
    if data.schema.is_pictures:
        return f"ROWS = np.frombuffer({_packed(data.values.tobytes())}, np.uint8)"
    text = f"[{','.join(map(json.dumps, _rows(data)))}]"
    return f"ROWS = json.loads({_packed(text.encode())})"


def _rows(data: Dataset) -> Iterator[list[float | str]]:
    for row in data.values:
        pairs = zip(data.schema.columns, row.tolist(), strict=True)
        yield [column.kinds[int(value)] if column.kinds else value for column, value in pairs]


def _packed(content: bytes) -> str:
    text = base64.b64encode(zlib.compress(content)).decode()
    lines = (text[start : start + WIDTH] for start in range(0, len(text), WIDTH))
    return joined(['unpacked("""', *lines, '""")'])
