"""A dataset inside an experiment file."""

import zlib
from typing import Annotated, Any
from weakref import WeakKeyDictionary

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.data.dataset import MAX_ROWS, Dataset, value_type
from game.data.schema import LARGEST, Schema, Values
from game.errors import UserError, quoted
from game.files.model import check_names

Count = Annotated[int, msgspec.Meta(ge=0, le=10**15)]
Grade = Annotated[int, msgspec.Meta(ge=0, le=6)]
# A large table takes seconds to pack, and autosave asks for the same one again and again.
_PACKED: WeakKeyDictionary[Dataset, bytes] = WeakKeyDictionary()


class StoredData(msgspec.Struct, forbid_unknown_fields=True):
    source: Annotated[str, msgspec.Meta(max_length=300)]
    schema: Schema
    ids: Annotated[list[Count], msgspec.Meta(max_length=MAX_ROWS)]
    values: bytes  # see `packed`
    targets: list[float]
    noisy: list[tuple[Count, float]]  # the id and the clean target of each row that noise changed
    grades: list[Grade]  # empty if the source has none
    held: list[Count]  # ids


def packed(values: NDArray[Any]) -> bytes:
    """Row by row, as little-endian float64, or for pictures as bytes; deflated."""
    return zlib.compress(np.ascontiguousarray(values, values.dtype.newbyteorder("<")).data, level=1)


def stored(data: Dataset) -> StoredData:
    noisy = data.targets != data.clean_targets
    if data not in _PACKED:
        _PACKED[data] = packed(data.values)
    return StoredData(
        source=data.source,
        schema=data.schema,
        ids=data.ids.tolist(),
        values=_PACKED[data],
        targets=data.y.tolist() if data.task.classes else data.targets.tolist(),
        noisy=list(zip(data.ids[noisy].tolist(), data.clean_targets[noisy].tolist(), strict=True)),
        grades=data.grades.tolist() if data.grades.any() else [],
        held=data.ids[data.held].tolist(),
    )


def dataset_from(file: StoredData) -> Dataset:
    check_names(file.schema)
    ids, grades = np.array(file.ids, np.int64), file.grades or [0] * len(file.ids)
    if {len(file.targets), len(grades)} != {len(ids)}:
        raise UserError("wrong shape: the columns of its data differ in length.")
    if (np.diff(ids) <= 0).any():
        raise UserError("the ids of its rows are not in rising order.")
    values = _unpacked(file.values, len(ids), file.schema)
    targets, noisy = np.array(file.targets, float), dict(file.noisy)
    clean = np.array(list(map(noisy.get, file.ids, file.targets, strict=True)), float)
    check_rows(file.schema, values, np.append(targets, clean))
    held, source = np.isin(ids, file.held), quoted(file.source, 300)[1:-1]
    return Dataset(
        file.schema, ids, values, targets, clean, np.array(grades, np.int8), held, source
    )


def _unpacked(data: bytes, rows: int, schema: Schema) -> NDArray[Any]:
    kind, columns = value_type(schema), len(schema.columns)
    size = rows * columns * kind.itemsize
    try:
        raw = zlib.decompressobj().decompress(data, size + 1)  # no further, whatever it holds
    except zlib.error:
        raise UserError("the values of its data are damaged.") from None
    if len(raw) != size:
        raise UserError("wrong shape: its data has more or fewer values than its rows need.")
    return np.frombuffer(raw, kind).reshape(rows, columns)


def check_rows(schema: Schema, values: Values, targets: Values) -> None:
    def are_codes(numbers: Values, kinds: tuple[str, ...]) -> bool:
        return not kinds or bool(np.isin(numbers, range(len(kinds))).all())

    if values.shape[1] != len(schema.columns):
        raise UserError("wrong shape: a row does not have a value for each column.")
    extremes = [np.min(values, initial=0), np.max(values, initial=0), *targets]
    if not (np.abs(extremes) <= LARGEST).all() or not schema.is_near(values):
        raise UserError("it has a row that lies too far from the rest.")
    if schema.task.is_number and not schema.only(schema.task.target).is_near(targets):
        raise UserError("it has a target that lies too far from the rest.")
    pairs = zip(values.T, schema.columns, strict=True)
    if not (
        are_codes(targets, schema.task.classes) and all(are_codes(v, c.kinds) for v, c in pairs)
    ):
        raise UserError("it has a row with a class or a word that its data does not name.")
