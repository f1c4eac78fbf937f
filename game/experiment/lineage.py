"""What a run is made of, in little space: enough to tell whether another run holds its work."""

import hashlib
import json
import zlib
from typing import NamedTuple

import msgspec
import numpy as np

from game.experiment.edits import SetDial
from game.experiment.run import Run
from game.experiment.settings import FIELDS, Group, write_value


class Work(NamedTuple):
    epochs: int
    edits: int


# A false start this small is not worth keeping beside the run that went on without it.
_FALSE_START_ROWS_SEEN, _FALSE_START_EDITS = 1000, 3


class Lineage(msgspec.Struct, frozen=True):
    start: str  # a digest of the settings, data and weights at epoch 0
    edits: list[tuple[int, int]]  # the epoch and a checksum of each
    end: int
    rows: int
    from_model: bool  # its starting weights had been trained elsewhere

    @staticmethod
    def of(run: Run) -> Lineage:
        epochs, edits = run.history.edit_epochs, run.history.edits
        count = len(edits)
        while count and epochs[count - 1] == run.end and isinstance(edits[count - 1], SetDial):
            count -= 1  # a dial that nothing has been trained with is not work
        # Through JSON, so that 1, 1.0 and numpy's 1.0 agree, as they do once saved.
        plain = json.loads(msgspec.json.encode(edits[:count], enc_hook=float), parse_int=float)
        checksums = (zlib.crc32(repr(edit).encode()) for edit in plain)
        marks = list(zip(epochs, checksums, strict=False))
        return Lineage(_start_of(run), marks, run.end, len(run.data), run.from_model)

    @property
    def is_blank(self) -> bool:
        return self.end == 0 and not self.edits and not self.from_model

    def beyond(self, other: Lineage) -> Work:
        """The work in this run that the other one's timeline does not lead back to."""
        if self.start != other.start:
            return Work(self.end, len(self.edits))
        shared = 0
        for mine, theirs in zip(self.edits, other.edits, strict=False):
            if mine != theirs:
                break
            shared += 1
        first_differences = (*self.edits[shared : shared + 1], *other.edits[shared : shared + 1])
        parting = min(self.end, other.end, *(epoch for epoch, _ in first_differences))
        return Work(self.end - parting, len(self.edits) - shared)

    def covers(self, other: Lineage) -> bool:
        """Whether keeping this run makes it needless to keep the other.

        It must have come at least as far, or a chain of undos could wear a run away bit by bit.
        """
        as_far = (self.end, len(self.edits)) >= (other.end, len(other.edits))
        if self.start != other.start or not as_far:
            return False
        missing = other.beyond(self)
        rows_seen = missing.epochs * other.rows
        return rows_seen < _FALSE_START_ROWS_SEEN and missing.edits < _FALSE_START_EDITS


def is_blank(run: Run) -> bool:
    """Nothing has been done to it but choosing its settings."""
    only_dials = all(isinstance(edit, SetDial) for edit in run.history.edits)
    return run.end == 0 and only_dials and not run.from_model


def _start_of(run: Run) -> str:
    settings, data = run.history.origin.settings, run.history.origin.data
    keys = [key for key, field in FIELDS.items() if field.group is not Group.POLICY]
    digest = hashlib.sha256("&".join(write_value(settings.get(key)) for key in keys).encode())
    for array in (data.values, data.targets, data.held):
        digest.update(np.ascontiguousarray(array).data)
    digest.update(msgspec.json.encode(data.schema))
    digest.update(run.history.checkpoints[0][0])
    return digest.hexdigest()[:32]
