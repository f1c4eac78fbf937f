"""What the preview says of a table, and how it fits long names."""

from collections.abc import Sequence

from game.engine.fonts import shortened
from game.engine.theme import Style
from game.errors import UserError, quoted
from game.files.cells import some_of
from game.files.questions import NeedsChoice
from game.files.reading import Reading, text_remarks

_MOST_NAMED, _LONGEST_NAME, _LONGEST_TEXT = 3, 24, 300


def end_of(text: str, style: Style, width: float) -> str:
    """As much of it as fits, from the end."""
    return shortened(text[: -_LONGEST_TEXT - 1 : -1], style, width)[::-1]


def _names(names: Sequence[str]) -> str:
    return some_of([quoted(name, _LONGEST_NAME) for name in names], _MOST_NAMED)


def outcome_words(reading: Reading) -> str:
    task, count = reading.data.task, len(reading.data.schema.columns)
    target, classes = quoted(task.target.name), len(task.classes)
    if task.is_number and count == 1:
        return f"The net will forecast the number {target} from one column."
    if task.is_number:
        return f"The net will forecast the number {target} from {count:,} columns."
    if count == 1:
        return f"The net will tell the {classes} classes of {target} apart, from one column."
    return f"The net will tell the {classes} classes of {target} apart, from {count:,} columns."


def left_out_words(reading: Reading) -> str:
    return " ".join([_row_words(reading), *text_remarks(reading.table)])


def _row_words(reading: Reading) -> str:
    left_out, total = reading.left_out, len(reading.table)
    if not left_out.lines:
        return "Its one row is used." if total == 1 else f"All {total:,} rows are used."
    sentences = [f"{len(left_out.lines):,} of {total:,} rows are left out."]
    if len(left_out.lines) == 1:
        sentences = [f"Row {left_out.lines[0]} is left out, and the rest are used."]
    return " ".join(sentences + left_out.reasons(_names))


def trouble_words(error: UserError) -> str:
    """Without the flags, which have controls here."""
    cause = error.cause if isinstance(error, NeedsChoice) else str(error)
    return cause[:1].upper() + cause[1:]
