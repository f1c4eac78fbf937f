"""The log book on disk.

Each entry is one zip file, so windows and entries cannot harm each other.
"""

import io
import secrets
import zipfile
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from PIL import Image

from game.errors import UserError
from game.experiment.run import Run
from game.files import documents
from game.files.disk import MAX_BYTES, make_folder, write_atomically
from game.files.experiment_file import ReplayWatcher, write_experiment
from game.files.formats import read_experiment
from game.files.pictures import MAX_SIDE
from game.files.setup_string import write_setup

CAPACITY = 200
FORMAT, VERSION = "clearair-log-entry", 1
Text = Annotated[str, msgspec.Meta(max_length=2000)]


class Notes(msgspec.Struct, frozen=True):
    format: str
    version: int
    taken: datetime
    panel: Text
    epoch: int
    loss: float | None
    held_loss: float | None
    accuracy: float | None
    setup: Text  # the settings at that epoch
    source: Text  # the data file, if any


class Entry(NamedTuple):
    path: Path
    notes: Notes


class LogBook:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def paths(self) -> list[Path]:
        return sorted(self.folder.glob("*.zip"))

    def add(self, run: Run, panel: str, png: bytes) -> None:
        training, held, now = run.measures.training, run.measures.held, datetime.now(UTC)
        notes = Notes(
            FORMAT, VERSION, now, panel, run.epoch, training.loss, held.loss, training.accuracy,
            write_setup(run.settings), run.data.source,
        )  # fmt: skip
        data = io.BytesIO()
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("notes.json", documents.write(notes))
            archive.writestr("picture.png", png, zipfile.ZIP_STORED)
            archive.writestr("experiment.json", write_experiment(run))
        make_folder(self.folder)
        name = f"{now:%Y%m%d-%H%M%S-%f}-{secrets.token_hex(3)}.zip"
        write_atomically(self.folder / name, data.getvalue())

    def entries(self) -> tuple[list[Entry], list[str]]:
        """Oldest first, with a remark for each one that cannot be shown."""
        entries, remarks = [], []
        for path in self.paths():
            try:
                entries.append(Entry(path, self._notes(path)))
            except UserError as error:
                remarks.append(str(error))
        return entries, remarks

    def _notes(self, path: Path) -> Notes:
        data = self.read(path, "notes.json")
        try:
            document = documents.parse(data.decode(errors="replace"))
            version = document.get("version")
            if not (type(version) is int and version > VERSION):
                return documents.convert(document, Notes)
        except UserError:
            raise self._set_aside(path) from None
        raise UserError("An entry comes from a newer Clear Air. It is kept, but cannot be shown.")

    def read(self, path: Path, member: str) -> bytes:
        try:
            with path.open("rb") as file:
                data = io.BytesIO(file.read(MAX_BYTES))
        except OSError as error:
            raise UserError(f"A log book entry cannot be read: {error.strerror}.") from None
        try:
            with zipfile.ZipFile(data) as archive, archive.open(member) as stored:
                return stored.read(MAX_BYTES)
        except Exception:  # zipfile and its codecs raise many kinds
            raise self._set_aside(path) from None

    def picture(self, entry: Entry) -> Image.Image:
        data = self.read(entry.path, "picture.png")
        with suppress(Exception):  # as does Pillow
            image = Image.open(io.BytesIO(data), formats=["PNG"])
            if max(image.size) <= MAX_SIDE:
                return image.convert("RGBA")
        raise self._set_aside(entry.path)

    def run(self, entry: Entry, watcher: ReplayWatcher | None = None) -> Run:
        text = self.read(entry.path, "experiment.json").decode(errors="replace")
        return read_experiment(documents.parse(text), watcher)

    def remove(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise UserError(f"The entry cannot be removed: {error.strerror}.") from None

    def _set_aside(self, path: Path) -> UserError:
        aside = self.folder / "damaged"
        with suppress(OSError):
            aside.mkdir(exist_ok=True)
            path.rename(aside / path.name)
        return UserError("A damaged entry was set aside, in the log book's 'damaged' folder.")
