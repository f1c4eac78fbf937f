"""The camera, the log book, and saving pictures and clips from the window."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from game.app.studio import CLIP_EPOCHS, CLIP_FRAMES, film, photograph
from game.dialogs.log_book import LogBookDialog
from game.dialogs.picture import PictureDialog, Progress
from game.engine.gpu import Size
from game.experiment.run import Run
from game.files.disk import write_atomically
from game.files.logbook import CAPACITY, Entry, LogBook
from game.files.pictures import Reel, encode_png
from game.widgets.dialog import Message

if TYPE_CHECKING:
    from game.app import App

_ENTRY_SIZE = (1200, 900)


class Gallery:
    def __init__(self, app: "App", book: LogBook) -> None:
        self._app, self.book = app, book
        self._filming: Iterator[None] | None = None

    def file_picture(self, panel: str) -> None:
        app = self._app
        pixels, run = photograph(app, panel, _ENTRY_SIZE, hurried=True), app.mode.subject().fork()

        def add(making_room: bool) -> bool:
            paths = self.book.paths()
            if len(paths) >= CAPACITY and not making_room:
                return False
            self.book.add(run, panel, encode_png(pixels))
            if len(paths) >= CAPACITY:
                self.book.remove(paths[0])
            return True

        def report(added: bool) -> None:
            if added:
                app.desk.say("Filed in the log book.")
                return
            text = f"It holds {CAPACITY} pictures. This one is filed only if another goes."
            answers = (
                ("Open the log book", self.open_book),
                ("Replace the oldest", lambda: app.jobs.start(lambda: add(True), report)),
                ("Cancel", None),
            )
            app.input.open(Message("full", "The log book is full", text, answers))

        app.jobs.start(lambda: add(False), report)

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
            self._app.input.close_all()
            self._app.filing.swap_in(run, "Run reopened")

        self._app.jobs.start(lambda: self.book.run(entry), use)

    def _save_entry(self, entry: Entry) -> None:
        name = f"epoch-{entry.notes.epoch}.png"
        self._app.filing.save(
            "Save the picture", name, lambda: self.book.read(entry.path, "picture.png")
        )

    def ask_for_picture(self) -> None:
        mode = self._app.mode
        panels = {name: panel.title for name, panel in mode.panels.items()}
        self._app.input.open(PictureDialog(panels, mode.name == "train", self._save_picture))

    def _save_picture(self, panel: str | None, size: Size, kind: str) -> None:
        app, name = self._app, f"{panel or 'clear-air'}.{kind}"
        if kind == "png":
            pixels = photograph(app, panel, size)
            app.filing.save("Save the picture", name, lambda: encode_png(pixels))
        else:
            start = lambda path: setattr(self, "_filming", self._film(panel, size, path))  # noqa: E731
            app.filing.chooser.ask("Save the clip", name, start)

    def _film(self, panel: str | None, size: Size, path: Path) -> Iterator[None]:
        """One frame of the clip for each frame of the app."""
        app, reel, progress = self._app, Reel(path, size, CLIP_FRAMES), Progress("Filming the run")
        app.input.open(progress)
        for done, pixels in enumerate(
            film(app, panel, size, CLIP_FRAMES, app.desk.run.end or CLIP_EPOCHS), 1
        ):
            reel.add(pixels)
            progress.share = done / CLIP_FRAMES
            yield
            if progress not in app.input.overlays:
                return
        progress.close()
        app.desk.say("Encoding the clip…")
        app.jobs.start(
            lambda: write_atomically(path, reel.encode()), lambda _: app.desk.say(f"Saved {path}")
        )

    def tick(self) -> bool:
        filming, self._filming = self._filming, None
        if filming and next(filming, False) is None:
            self._filming = filming
        return filming is not None
