"""The camera, the log book, and saving pictures and clips from the window."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from game.app.file_actions import FileActions
from game.app.opener import Opener
from game.app.photographer import CLIP_FRAMES, Photographer, clip_epochs
from game.app.saves import Saves, Subject
from game.app.workspaces import Workspaces
from game.dialogs.log_book import LogBookDialog
from game.dialogs.picture import PictureDialog, Progress
from game.engine.gpu import Size
from game.engine.jobs import Jobs
from game.experiment.run import Run
from game.files.logbook import CAPACITY, Entry, LogBook
from game.files.pictures import Reel, encode_png
from game.files.replacing import Kind, check_destination
from game.panels.context import AppServices
from game.widgets.dialog import Message

_ENTRY_SIZE = (1200, 900)


class PictureActions:
    def __init__(
        self, workspaces: Workspaces, app: AppServices, photographer: Photographer,
        files: FileActions, jobs: Jobs, opener: Opener, saves: Saves, book: LogBook,
    ) -> None:  # fmt: skip
        self._workspaces, self._router, self._say = workspaces, app.router, app.say
        self._photographer, self._files, self.book = photographer, files, book
        self._jobs, self._opener, self._saves = jobs, opener, saves
        self._filming: Iterator[None] | None = None

    def file_picture(self, panel: str) -> None:
        pixels = self._photographer.photograph(panel, _ENTRY_SIZE, hurried=True)
        run = self._workspaces.modes.current.subject().fork()

        def add(making_room: bool) -> None:
            paths = self.book.paths()
            self.book.add(run, panel, encode_png(pixels))
            if making_room and len(paths) >= CAPACITY:
                self.book.remove(paths[0])

        def file(making_room: bool) -> None:
            filed = partial(self._say, "Filed in the log book.")
            self._saves.start(Subject.LOG_ENTRY, partial(add, making_room), filed)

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
            self._router.open(Message("full", "The log book is full", text, answers))

        self._jobs.start(self.book.paths, file_or_ask)

    def open_book(self) -> None:
        def show(found: tuple[list[Entry], list[str]]) -> None:
            if not self._router.find("book.pages"):
                self._router.open(
                    LogBookDialog(self.book, found[0], self._reopen, self._save_entry, self._say)
                )
            self._say(" ".join(dict.fromkeys(found[1])))

        self._jobs.start(self.book.entries, show)

    def _reopen(self, entry: Entry) -> None:
        def use(run: Run) -> None:
            self._workspaces.swap_in(run, "Run reopened")

        self._router.close_all()
        self._opener.start("the run", partial(self.book.run, entry), use)

    def _save_entry(self, entry: Entry) -> None:
        name = f"epoch-{entry.notes.epoch}.png"
        self._files.save(
            "Save the picture", name, Kind.PNG, lambda: self.book.read(entry.path, "picture.png")
        )

    def ask_for_picture(self) -> None:
        mode = self._workspaces.modes.current
        panels = {name: panel.title for name, panel in mode.panels.items()}
        self._router.open(PictureDialog(panels, mode.name == "train", self._save_picture))

    def _save_picture(self, panel: str | None, size: Size, kind: str) -> None:
        name = f"{panel or 'clear-air'}.{kind}"
        if kind == "png":
            pixels = self._photographer.photograph(panel, size)
            self._files.save("Save the picture", name, Kind.PNG, lambda: encode_png(pixels))
        else:
            self._files.chooser.ask(
                "Save the clip", name, partial(self._start_filming, panel, size)
            )

    def _start_filming(self, panel: str | None, size: Size, path: Path) -> None:
        self._filming = self._film(panel, size, path)

    def _film(self, panel: str | None, size: Size, path: Path) -> Iterator[None]:
        """One frame of the clip for each frame of the app."""
        reel, progress = Reel(path, size, CLIP_FRAMES), Progress("Filming the run")
        check_destination(path, reel.kind)
        self._router.open(progress)
        epochs = self._workspaces.run.end or clip_epochs(self._workspaces.run)
        for pixels in self._photographer.film(panel, size, CLIP_FRAMES, epochs):
            if pixels is not None:
                reel.add(pixels)
                progress.share += 1 / CLIP_FRAMES
            yield
            if progress not in self._router.overlays:
                return
        progress.close()
        self._say("Encoding the clip…")
        encode = cache(reel.encode)  # a reel can be encoded only once
        self._files.write("Save the clip", path, reel.kind, encode)

    def tick(self) -> bool:
        filming, self._filming = self._filming, None
        if filming and next(filming, False) is None:
            self._filming = filming
        return filming is not None
