"""The code and the constants that turn a user's rows into inputs, as `Schema.encoded` does."""

from typing import Any

from game.data.schema import Column, Schema
from game.experiment.settings import DEFAULTS, Settings
from game.files.scripts.source import assigned, filled, joined, pieces
from game.net.batches import FULL_INK
from game.net.jitter import SIDE

PICTURE = {"side": SIDE, "ink": FULL_INK}


def encoding_code(schema: Schema, settings: Settings) -> str:
    """With only the cases that this data has."""
    code, columns = pieces("encoding"), schema.columns
    if schema.is_pictures:
        return filled(code["pictures"], **PICTURE)
    features = code["no_features"]
    if schema.has_map and settings.features != DEFAULTS.features:
        formulas = ", ".join(pieces("features")[key] for key in settings.features)
        features = filled(code["features"], formulas=formulas)
    has_words, has_off = any(c.kinds for c in columns), any(c.off for c in columns)
    encode = filled(
        code["table"],
        features=features,
        special_columns=joined([code["switched_off"] * has_off, code["words"] * has_words]),
        limits=code["limits" if any(c.limit for c in columns) else "no_limits"],
    )
    return joined([encode, code["index_of"] * has_words], blank_lines=2)


def schema_constants(schema: Schema) -> list[str]:
    task = schema.task
    if task.is_number:
        answers = assigned("TARGET", _described(task.target))
    else:
        answers = assigned("CLASSES", task.classes)
    if schema.is_pictures:
        return [answers]
    return [assigned("COLUMNS", [*map(_described, schema.columns)]), answers]


def _described(column: Column) -> dict[str, Any]:
    described: dict[str, Any] = {"name": column.name}
    if column.kinds:
        described["words"] = column.kinds
    if not column.is_one_hot:
        described |= {"centre": column.centre, "scale": column.scale}
    if column.limit:
        described["limit"] = column.limit
    if column.off:
        described["fixed"] = [column.blank] * column.width
    return described
