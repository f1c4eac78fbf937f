"""Opening, saving and sharing. Nothing on screen changes until a file has been read."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.app.autosave import Autosave
from game.app.chooser import Chooser
from game.app.export_actions import exports_of
from game.app.opener import Opener, Wait
from game.app.saves import Saves, Subject
from game.app.table_actions import TableActions
from game.app.workspaces import Workspaces
from game.dialogs.export import ExportDialog
from game.dialogs.share import share_run, share_sky
from game.engine.host import Host, Offscreen
from game.errors import UserError
from game.experiment.lineage import Lineage
from game.experiment.run import Run
from game.experiment.settings import Settings, new_seed
from game.files.csv_export import write_csv
from game.files.experiment_file import write_experiment
from game.files.model import Model, model_of, write_model
from game.files.opening import Content, Data, open_file, pasted_table, source_name
from game.files.replacing import Kind, save_file
from game.files.request import Opened, Request
from game.files.run_notes import RunNotes
from game.files.setup_string import is_setup, read_setup
from game.files.starting import holdout_remarks, run_with_model
from game.files.table import Parsing
from game.panels.context import AppServices

_PASTED = "pasted cells"
_SUBJECTS = {
    Kind.EXPERIMENT: Subject.EXPERIMENT,
    Kind.MODEL: Subject.MODEL,
    Kind.SCRIPT: Subject.EXPORT,
    Kind.TABLE: Subject.REPORTS,
    Kind.CURVE: Subject.EXPORT,
    Kind.PNG: Subject.PICTURE,
    Kind.GIF: Subject.CLIP,
    Kind.WEBP: Subject.CLIP,
}


class FileActions:
    def __init__(
        self, workspaces: Workspaces, app: AppServices, host: Host, opener: Opener, saves: Saves,
        autosave: Autosave,
    ) -> None:  # fmt: skip
        self._workspaces, self._router, self._say = workspaces, app.router, app.say
        self._host, self._opener, self._saves = host, opener, saves
        self._autosave = autosave
        self.tables = TableActions(workspaces, app, opener)
        self.chooser = Chooser(app.router, system=not isinstance(host, Offscreen))

    def open(self, path: Path, parsing: Parsing | None = None) -> None:
        take = partial(self._take, path, parsing or Parsing())
        self._opener.start(source_name(path), partial(open_file, path), take)

    def open_request(self, request: Request, play: bool, wait: Wait) -> None:
        """What the command line named, where that takes too long to wait for."""

        def use(opened: Opened) -> None:
            self._workspaces.swap_in(opened.run, "File opened")
            self.announce(opened)
            self._workspaces.current.playing = play

        name = source_name(request.data or Path(request.setup or request.model or ""))
        self._opener.start(name, lambda watcher: request.open(watcher, watcher), use, wait)

    def announce(self, opened: Opened) -> None:
        """Takes note of what the command line opened, and says what may be unexpected."""
        if opened.file and opened.reading:
            self.tables.remember(opened.file, opened.reading)
        read = opened.reading or opened.pictures
        self._say(" ".join([*(read.caveats if read else []), *opened.remarks]))

    def _take(self, path: Path, parsing: Parsing, content: Content) -> None:
        if isinstance(content, Data):
            self.tables.open(source_name(path), content, parsing)
            return
        run, words = (content, "") if isinstance(content, Run) else self._run_for(content)
        self._workspaces.swap_in(run, "File opened")
        self._say(f"Opened {source_name(path)}. {words}".strip())

    def _run_for(self, model: Model) -> tuple[Run, str]:
        """A model with no data of its own meets the data on screen, if that is its kind."""
        run = self._workspaces.run
        if "w" in model.values:
            return run_with_model(model, {}, None), ""
        if model.schema.means_the_same(run.data.schema) and model.schema.is_near(run.data.values):
            kept = {key: run.settings.get(key) for key in ("w", "n", "noise", "seed")}
            if run.settings.holdout:  # otherwise the model's own applies, if this is its data
                kept |= {"val": run.settings.holdout, "split": run.settings.split}
            shown = run_with_model(model, kept, run.data)
            remarks = [
                "It is shown with the data that was here.",
                *holdout_remarks(shown, kept),
            ]
            return shown, " ".join(remarks)
        run = run_with_model(model, {}, None)
        return run, "" if len(run.data) else "Open its data to see the rows."

    def choose_columns(self) -> None:
        """Reopens the preview, for the table on screen."""
        self.tables.choose_columns()

    def can_choose_columns(self) -> bool:
        return self.tables.can_choose_columns()

    def save(
        self, title: str, name: str, kind: Kind, encode: Callable[[], bytes],
        done: Callable[[], object] = lambda: None,
    ) -> None:  # fmt: skip
        """`encode` runs beside the frame loop, so it must not read anything that still changes."""
        self.chooser.ask(title, name, lambda path: self.write(title, path, kind, encode, done))

    def write(
        self, title: str, path: Path, kind: Kind, encode: Callable[[], bytes],
        done: Callable[[], object] = lambda: None,
    ) -> None:  # fmt: skip
        """After a failure, the very same content can be saved elsewhere."""

        def saved() -> None:
            self._say(f"Saved {path}")
            done()

        again = ("Save elsewhere…", partial(self.save, title, path.name, kind, encode, done))
        self._saves.start(_SUBJECTS[kind], lambda: save_file(path, kind, encode()), saved, again)

    def save_reports(self) -> None:
        data = self._workspaces.run.data
        self.save("Save the data", "data.csv", Kind.TABLE, lambda: write_csv(data).encode())

    def save_model(self) -> None:
        self._workspaces.current.pause()
        encode = partial(write_model, model_of(self._workspaces.run))
        self.save("Save the model", "model.json", Kind.MODEL, encode)

    def save_experiment(self) -> None:
        self._workspaces.current.pause()  # so that what is saved is what is on screen
        run = self._workspaces.run.fork()
        self._save_run("Save the experiment", partial(write_experiment, run), Lineage.of(run))

    def export(self) -> None:
        self._workspaces.current.pause()
        self._router.open(ExportDialog(exports_of(self._workspaces, self.save)))

    def rescue(self) -> None:
        """Saves the newest run that autosave could not, which need not be the one on screen."""

        def save_newest(at_risk: list[tuple[RunNotes, bytes]]) -> None:
            if not at_risk:
                self.save_experiment()
                return
            notes, data = at_risk[-1]
            self._save_run(f"Save the run at epoch {notes.epoch:,}", lambda: data, notes.lineage)

        self._autosave.find_runs_at_risk(self._workspaces.run, save_newest)

    def _save_run(self, title: str, encode: Callable[[], bytes], lineage: Lineage) -> None:
        done = partial(self._autosave.note_saved_by_hand, lineage)
        self.save(title, "experiment.json", Kind.EXPERIMENT, encode, done)

    def share(self) -> None:
        fly = self._workspaces.modes.fly
        if fly.active and fly.shift.is_open:
            dialog = share_sky(fly.shift.session.shift.state.code, "Start a shift")
        elif fly.active and not fly.choosing:
            dialog = share_sky(fly.game.sky.code, fly.game.mission.title)
        else:
            dialog = share_run(self._workspaces.run, self.save_experiment)
        self._host.copy(dialog.setup)
        self._router.open(dialog)

    def paste(self) -> None:
        text = self._host.paste()
        if not is_setup(text):
            self.tables.open(_PASTED, pasted_table(text), Parsing())
            return
        values = read_setup(text)
        if not values:
            raise UserError(
                "The clipboard holds no cells, and no setup string such as w=cyclone&h=8.8."
            )
        self._workspaces.swap_in(Run(Settings.of({"seed": new_seed()} | values)), "Setup pasted")
        self._say("Setup applied. Undo brings back what was here.")
