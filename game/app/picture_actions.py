"""The camera, the log book, and saving pictures and clips from the window."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.app.photographer import CLIP_EPOCHS, CLIP_FRAMES, film, photograph
from game.app.saves import Subject
from game.dialogs.log_book import LogBookDialog
from game.dialogs.picture import PictureDialog, Progress
from game.engine.gpu import Size
from game.experiment.run import Run
from game.files.logbook import CAPACITY, Entry, LogBook
from game.files.pictures import Reel, encode_png
from game.files.replacing import Kind, check_destination
from game.widgets.dialog import Message

if TYPE_CHECKING:
    from game.app import App

_ENTRY_SIZE = (1200, 900)


class PictureActions:
    def __init__(self, app: "App", book: LogBook) -> None:
        self._app, self.book = app, book
        self._filming: Iterator[None] | None = None

    def file_picture(self, panel: str) -> None:
        app = self._app
        pixels, run = photograph(app, panel, _ENTRY_SIZE, hurried=True), app.mode.subject().fork()

        def add(making_room: bool) -> None:
            paths = self.book.paths()
            self.book.add(run, panel, encode_png(pixels))
            if making_room and len(paths) >= CAPACITY:
                self.book.remove(paths[0])

        def file(making_room: bool) -> None:
            filed = partial(app.desk.say, "Filed in the log book.")
            app.saves.start(Subject.LOG_ENTRY, partial(add, making_room), filed)

        def file_or_ask(paths: list[Path]) -> None:
            if len(paths) < CAPACITY:
                file(making_room=False)
                return
            text = f"It holds {CAPACITY} pictures. This one is filed only if another goes."
            answers = (
                ("Open the log book", self.open_book),
                ("Replace the oldest", partial(file, making_room=True)),
                ("Cancel", None),
            )
            app.input.open(Message("full", "The log book is full", text, answers))

        app.jobs.start(self.book.paths, file_or_ask)

    def open_book(self) -> None:
        app = self._app

        def show(found: tuple[list[Entry], list[str]]) -> None:
            if not app.input.find("book.pages"):
                app.input.open(
                    LogBookDialog(self.book, found[0], self._reopen, self._save_entry, app.desk.say)
                )
            app.desk.say(" ".join(dict.fromkeys(found[1])))

        app.jobs.start(self.book.entries, show)

    def _reopen(self, entry: Entry) -> None:
        def use(run: Run) -> None:
            self._app.files.swap_in(run, "Run reopened")

        self._app.input.close_all()
        self._app.opener.start("the run", partial(self.book.run, entry), use)

    def _save_entry(self, entry: Entry) -> None:
        name = f"epoch-{entry.notes.epoch}.png"
        self._app.files.save(
            "Save the picture", name, Kind.PNG, lambda: self.book.read(entry.path, "picture.png")
        )

    def ask_for_picture(self) -> None:
        mode = self._app.mode
        panels = {name: panel.title for name, panel in mode.panels.items()}
        self._app.input.open(PictureDialog(panels, mode.name == "train", self._save_picture))

    def _save_picture(self, panel: str | None, size: Size, kind: str) -> None:
        app, name = self._app, f"{panel or 'clear-air'}.{kind}"
        if kind == "png":
            pixels = photograph(app, panel, size)
            app.files.save("Save the picture", name, Kind.PNG, lambda: encode_png(pixels))
        else:
            start = lambda path: setattr(self, "_filming", self._film(panel, size, path))  # noqa: E731
            app.files.chooser.ask("Save the clip", name, start)

    def _film(self, panel: str | None, size: Size, path: Path) -> Iterator[None]:
        """One frame of the clip for each frame of the app."""
        app, reel, progress = self._app, Reel(path, size, CLIP_FRAMES), Progress("Filming the run")
        check_destination(path, reel.kind)
        app.input.open(progress)
        for pixels in film(app, panel, size, CLIP_FRAMES, app.desk.run.end or CLIP_EPOCHS):
            if pixels is not None:
                reel.add(pixels)
                progress.share += 1 / CLIP_FRAMES
            yield
            if progress not in app.input.overlays:
                return
        progress.close()
        app.desk.say("Encoding the clip…")
        encode = cache(reel.encode)  # a reel can be encoded only once
        again = partial(app.files.save, "Save the clip", path.name, reel.kind, encode)
        app.files.write(path, reel.kind, encode, again)

    def tick(self) -> bool:
        filming, self._filming = self._filming, None
        if filming and next(filming, False) is None:
            self._filming = filming
        return filming is not None
