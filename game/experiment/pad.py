"""The picture that the net is being asked about: a drawing, or one of the data's own."""

import math

import numpy as np

from game.data.drawings import Prepared, from_strokes
from game.data.schema import Values
from game.experiment.edits import ROWS_PER_COPY, AddPicture
from game.experiment.explaining import nudged
from game.experiment.measures import answers_of
from game.experiment.stages import Stages
from game.experiment.workspace import Workspace
from game.net.batches import FULL_INK, Pixels, ink_of

type Place = tuple[float, float]  # from 0 to 1, rightwards and downwards
_WHOLE_PAD = (0.0, 0.0, 1.0)
_LEAST_MOVE, _MOST_POINTS = 0.012, 1500
SURE, _NUDGES_A_SECOND, _MOST_NUDGES = 0.99, 20, 240


class Fooling:
    """The picture as it is being nudged towards a wrong answer."""

    def __init__(self, ink: Values, answer: int) -> None:
        self.original = self.ink = ink
        self.answer, self.steps, self.due = answer, 0, 0.0
        self.is_over = self.has_worked = False


class Pad:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.strokes: list[list[Place]] = []
        self.version = 0
        self.explains = False
        self._given: Pixels | None = None  # in place of strokes
        self._row_id: int | None = None
        self._fooling: Fooling | None = None
        self._asked: int | None = None
        self._classes: tuple[str, ...] = ()  # those that the two above are indices of
        self._prepared: tuple[int, Prepared | None] = (0, None)
        self._sent: tuple[object, Stages | None] = (None, None)

    @property
    def prepared(self) -> Prepared | None:
        """Before any fooling. None while the pad is empty."""
        if self._prepared[0] != self.version:
            made = None if self._given is None else Prepared(self._given, _WHOLE_PAD)
            self._prepared = (self.version, from_strokes(self.strokes) if self.strokes else made)
        return self._prepared[1]

    @property
    def row(self) -> int | None:
        """The one on the pad, as long as the data still has it."""
        data = self._workspace.run.data
        row = data.row_of(self._row_id)
        if row is None or self._given is None or not np.array_equal(data.values[row], self._given):
            return None
        return row

    @property
    def _same_classes(self) -> bool:
        return self._classes == self._workspace.run.data.task.classes

    @property
    def fooling(self) -> Fooling | None:
        return self._fooling if self._same_classes else None

    @property
    def stages(self) -> Stages | None:
        """The picture at every stage of the net."""
        run = self._workspace.run
        if self.prepared is None or not (run.data.schema.is_pictures and self._workspace.ready):
            return None
        if self._sent[0] != (run.version, self.version):
            ink = self.fooling.ink if self.fooling else ink_of(self.prepared.pixels)
            self._sent = ((run.version, self.version), Stages([ink], run.data.task).send(run.net))
        return self._sent[1]

    @property
    def answer(self) -> int | None:
        run, stages = self._workspace.run, self.stages
        return (
            None
            if stages is None
            else int(answers_of(run.data.task, stages.scores, run.threshold)[0])
        )

    @property
    def explained(self) -> int | None:
        """The class whose evidence is shown."""
        if not self.explains or self.stages is None:
            return None
        return self._asked if self._asked is not None and self._same_classes else self.answer

    def toggle_explaining(self) -> None:
        self.explains, self._asked = not self.explains, None

    def explain(self, answer: int) -> None:
        """Again, it stops."""
        self.explains = self.explained != answer
        self._take_classes()
        self._asked = answer if self.explains else None

    def _take_classes(self) -> None:
        if not self._same_classes:
            self._classes, self._fooling = self._workspace.run.data.task.classes, None
            self._asked = None

    def clear(self) -> None:
        self.show(None)

    def show(self, pixels: Pixels | None, row_id: int | None = None) -> None:
        self.strokes, self._given, self._row_id = [], pixels, row_id
        self._fooling = self._asked = None
        self.version += 1

    def show_row(self, row: int) -> None:
        data = self._workspace.run.data
        self.show(data.values[row].copy(), int(data.ids[row]))

    def step(self, by: int) -> None:
        """Through the held-out pictures, or through all if there are none."""
        held, row = self._workspace.run.data.held, self.row
        rows = np.flatnonzero(held) if held.any() else np.arange(len(held))
        if not len(rows):
            return
        if row is None:
            place = min(by, 0)
        else:
            place = int(np.searchsorted(rows, row, "right" if by > 0 else "left")) + min(by, 0)
        self.show_row(int(rows[place % len(rows)]))

    def begin_stroke(self, place: Place) -> None:
        if self._given is not None:
            self.clear()
        if sum(map(len, self.strokes)) < _MOST_POINTS:
            self.strokes.append([place])
            self._fooling, self.version = None, self.version + 1

    def extend_stroke(self, place: Place) -> None:
        has_room = 0 < sum(map(len, self.strokes)) < _MOST_POINTS
        if has_room and math.dist(place, self.strokes[-1][-1]) >= _LEAST_MOVE:
            self.strokes[-1].append(place)
            self.version += 1

    def fool(self, answer: int | None) -> None:
        """None gives back the picture as it was."""
        self._take_classes()
        self._fooling, self.explains, self.version = None, False, self.version + 1
        if self.prepared and answer is not None:
            self._fooling = Fooling(ink_of(self.prepared.pixels).astype(float), answer)

    def teach(self, answer: int) -> int:
        """Adds the picture to the data, and trains on. Returns how many times it was added."""
        workspace, pixels = self._workspace, self.pixels
        if pixels is None:
            return 0
        copies = max(1, len(workspace.run.data) // ROWS_PER_COPY)
        workspace.edit(AddPicture(pixels.tobytes(), answer, copies))
        workspace.traced = int(workspace.run.data.ids[-1])  # for a single pass to follow
        workspace.playing = len(np.unique(workspace.run.data.y)) > 1
        return copies

    def tick(self, seconds: float) -> bool:
        """Returns whether anything moved."""
        fooling = self.fooling
        if fooling is None or fooling.is_over:
            return False
        fooling.due += seconds * _NUDGES_A_SECOND
        while fooling.steps < fooling.due and not fooling.is_over and (stages := self.stages):
            fooling.has_worked = bool(stages.outputs[0, fooling.answer] >= SURE)
            fooling.is_over = fooling.has_worked or fooling.steps == _MOST_NUDGES
            if not fooling.is_over:
                net = self._workspace.run.net
                fooling.ink = nudged(net, stages, fooling.answer, fooling.original)
                fooling.steps, self.version = fooling.steps + 1, self.version + 1
        return True

    @property
    def pixels(self) -> Pixels | None:
        """As the net is fed them, nudges included."""
        if self.fooling:
            return (self.fooling.ink * FULL_INK).round().astype(np.uint8)
        return self.prepared.pixels if self.prepared else None
