"""Names for rows and for what is done with them: the story's on weather, and else plain ones."""

from game.data.dataset import Dataset
from game.data.schema import LONGEST_NAME, Schema
from game.data.weather.reports import grade_of, is_weather, tail_number
from game.texts import texts


def wording(schema: Schema) -> dict[str, str]:
    words = texts("wording")
    if schema.is_pictures:
        return words["other"] | words["pictures"]
    return words["weather" if is_weather(schema) else "other"]


def row_name(schema: Schema, row_id: int) -> str:
    return wording(schema)["row"].format(tail=tail_number(row_id), number=f"{row_id + 1:,}")


def row_title(data: Dataset, row: int) -> str:
    row_id = int(data.ids[row])
    name, own = row_name(data.schema, row_id), data.row_names.get(row_id)
    return f"{name} · {own[:LONGEST_NAME]}" if own else name


def target_text(data: Dataset, row: int) -> str:
    task, target = data.task, data.targets[row]
    return task.target.text_of(target) if task.is_number else task.labels[int(target)]


def row_caption(data: Dataset, row: int) -> str:
    """Only built-in weather has grades to show."""
    about = target_text(data, row)
    if data.grades[row] and not data.source:
        about = f"grade {grade_of(data, row) if data.task.is_binary else about}"
    return f"{row_title(data, row)} · {about}"
