"""The things a person can do to a run. With its start, they are the run's whole history."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import msgspec
import numpy as np

from game.data.dataset import MAX_ROWS, Dataset
from game.data.schema import Schema
from game.data.wording import row_name, wording
from game.experiment.conditions import Conditions
from game.experiment.learner import Learner
from game.experiment.settings import described

LARGEST_HAND_WEIGHT = 100.0
ROWS_PER_COPY = 500  # alone among thousands, a picture that is taught is learned only half the time
BIAS = -1  # as a weight's source: the last column, after those of the inputs


class Edit(msgspec.Struct, frozen=True, tag_field="do", forbid_unknown_fields=True):
    def describe(self, schema: Schema) -> str:
        raise NotImplementedError

    def changed(self, conditions: Conditions) -> Conditions:
        return conditions

    def touch(self, learner: Learner) -> None:
        """Change the weights or the optimizer's memory. Doing it twice must be harmless."""

    def subject(self) -> object | None:
        """A later edit of the same subject, in the same epoch, makes this one redundant."""
        return None


class SetDial(Edit, frozen=True, tag="dial"):
    key: str
    value: int | float | str

    def describe(self, schema: Schema) -> str:
        return described({self.key: self.value})

    def changed(self, conditions: Conditions) -> Conditions:
        return replace(conditions, settings=conditions.settings.changed({self.key: self.value}))

    def touch(self, learner: Learner) -> None:
        if self.key == "opt":
            learner.trainer.forget()

    def subject(self) -> object:
        return self.key


class DataEdit(Edit, frozen=True):
    def edited(self, data: Dataset) -> Dataset:
        raise NotImplementedError

    def changed(self, conditions: Conditions) -> Conditions:
        return replace(conditions, data=self.edited(conditions.data))


class AddRow(DataEdit, frozen=True, tag="add"):
    values: tuple[float, ...]
    target: float
    grade: int = 0

    def describe(self, schema: Schema) -> str:
        return wording(schema)["added"]

    def edited(self, data: Dataset) -> Dataset:
        return data.adding(self.values, self.target, self.grade)


class AddPicture(DataEdit, frozen=True, tag="picture"):
    pixels: bytes
    target: int
    copies: Annotated[int, msgspec.Meta(ge=1, le=MAX_ROWS // ROWS_PER_COPY)] = 1

    def describe(self, schema: Schema) -> str:
        return wording(schema)["added"]

    def edited(self, data: Dataset) -> Dataset:
        for _ in range(self.copies):
            data = data.adding(np.frombuffer(self.pixels, np.uint8), self.target)
        return data


class MoveRow(DataEdit, frozen=True, tag="move"):
    row_id: int
    values: tuple[float, ...]
    target: float | None = None  # where the picture plots it

    def describe(self, schema: Schema) -> str:
        return f"{row_name(schema, self.row_id)} moved"

    def edited(self, data: Dataset) -> Dataset:
        return data.moving(self.row_id, self.values, self.target)

    def subject(self) -> object:
        return ("row", self.row_id)


class FlipRow(DataEdit, frozen=True, tag="flip"):
    row_id: int

    def describe(self, schema: Schema) -> str:
        return f"{row_name(schema, self.row_id)} flipped"

    def edited(self, data: Dataset) -> Dataset:
        return data.flipping(self.row_id)


class RemoveRows(DataEdit, frozen=True, tag="remove"):
    row_ids: tuple[int, ...]

    def describe(self, schema: Schema) -> str:
        return wording(schema)["removed" if len(self.row_ids) == 1 else "removed_many"]

    def edited(self, data: Dataset) -> Dataset:
        return data.without(self.row_ids)


class SwitchColumn(DataEdit, frozen=True, tag="column"):
    column: int
    on: bool

    def describe(self, schema: Schema) -> str:
        name = schema.columns[self.column].name
        return f"{name} switched on" if self.on else f"{name} switched off"

    def edited(self, data: Dataset) -> Dataset:
        return replace(data, schema=data.schema.switching(self.column, self.on))


class SetWeight(Edit, frozen=True, tag="weight"):
    layer: int
    source: int  # an input of the layer, or BIAS
    neuron: int
    value: float

    def describe(self, schema: Schema) -> str:
        return "Weight set by hand"

    def touch(self, learner: Learner) -> None:
        layer = learner.net.layers[self.layer]
        if self.source == BIAS:
            layer.b[self.neuron] = self.value
        else:
            layer.W[self.neuron, self.source] = self.value

    def fits(self, widths: Sequence[int]) -> bool:
        if not 0 <= self.layer < len(widths) - 1:
            return False
        return (
            BIAS <= self.source < widths[self.layer] and 0 <= self.neuron < widths[self.layer + 1]
        )

    def subject(self) -> object:
        return (self.layer, self.source, self.neuron)


class SwitchNeuron(Edit, frozen=True, tag="switch"):
    layer: int
    neuron: int
    on: bool

    def describe(self, schema: Schema) -> str:
        return "Neuron switched on" if self.on else "Neuron switched off"

    def changed(self, conditions: Conditions) -> Conditions:
        place, off = {(self.layer, self.neuron)}, conditions.switched_off
        return replace(conditions, switched_off=off - place if self.on else off | place)


class Lead(Edit, frozen=True, tag="lead"):
    """The epoch that starts here opens with this row as a batch of its own."""

    row_id: int

    def describe(self, schema: Schema) -> str:
        return f"Single pass on {row_name(schema, self.row_id)}"

    def subject(self) -> object:
        return "lead"


RowEdit = AddRow | AddPicture | MoveRow | FlipRow | RemoveRows
AnyEdit = SetDial | RowEdit | SwitchColumn | SetWeight | SwitchNeuron | Lead
