"""Opening, saving and sharing. Nothing on screen changes until a file has been read."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.app.chooser import Chooser
from game.app.opener import Opener
from game.app.saves import Saves, Subject
from game.app.workspaces import Workspaces
from game.dialogs.columns import ColumnsDialog
from game.dialogs.share import share_mission, share_run
from game.engine.host import Host, Offscreen
from game.errors import UserError
from game.experiment.run import Run
from game.experiment.settings import DEFAULTS, new_seed
from game.files.classes import NeedsChoice
from game.files.disk import about
from game.files.experiment_file import write_experiment
from game.files.model import Model, model_of, write_model
from game.files.opening import (
    Content,
    Request,
    choice_for,
    holdout_remarks,
    open_file,
    run_on_reports,
    run_with_model,
    source_name,
)
from game.files.replacing import Kind, save_file
from game.files.reports_csv import Choice, Reading, read_reports, write_reports
from game.files.setup_string import read_setup
from game.files.table import Table
from game.panels.context import AppServices
from game.weather.scaling import on_map_of, wild_value_remarks
from game.widgets.figures import plural

_SUBJECTS = {
    Kind.EXPERIMENT: Subject.EXPERIMENT,
    Kind.MODEL: Subject.MODEL,
    Kind.TABLE: Subject.REPORTS,
    Kind.PNG: Subject.PICTURE,
    Kind.GIF: Subject.CLIP,
    Kind.WEBP: Subject.CLIP,
}


class FileActions:
    def __init__(
        self, workspaces: Workspaces, app: AppServices, host: Host, opener: Opener, saves: Saves,
        experiment_saved: Callable[[Run], object],
    ) -> None:  # fmt: skip
        self._workspaces, self._router, self._say = workspaces, app.router, app.say
        self._host, self._opener, self._saves = host, opener, saves
        self._experiment_saved = experiment_saved
        self.chooser = Chooser(app.router, system=not isinstance(host, Offscreen))

    def open(self, path: Path) -> None:
        self._opener.start(source_name(path), partial(open_file, path), partial(self._take, path))

    def open_request(self, request: Request, play: bool) -> None:
        """What the command line named, where that takes too long to wait for."""

        def use(opened: tuple[Run, list[str]]) -> None:
            self._workspaces.swap_in(opened[0], "File opened")
            self._say(" ".join(opened[1]))
            self._workspaces.current.playing = play

        self._opener.start("the experiment", request.open, use)

    def _take(self, path: Path, content: Content) -> None:
        if isinstance(content, Table):
            self._read_table(path, content, None)
            return
        run, words = (content, "") if isinstance(content, Run) else self._run_for(content)
        self._workspaces.swap_in(run, "File opened")
        self._say(f"Opened {source_name(path)}. {words}".strip())

    def _run_for(self, model: Model) -> tuple[Run, str]:
        """A model with no weather of its own meets the reports on screen, if they are its kind."""
        run = self._workspaces.run
        if "w" in model.values:
            return run_with_model(model, {}, None), ""
        if model.units.means_the_same(run.reports.units) and model.units.is_near(
            run.reports.values
        ):
            kept = {key: run.settings.get(key) for key in ("w", "n", "noise", "seed")}
            if run.settings.holdout:  # otherwise the model's own applies, if this is its data
                kept |= {"val": run.settings.holdout, "split": run.settings.split}
            shown = run_with_model(model, kept, run.reports)
            remarks = [
                "It is shown with the reports that were here.",
                *holdout_remarks(shown, kept),
            ]
            return shown, " ".join(remarks)
        run = run_with_model(model, {}, None)
        return run, "" if len(run.reports) else "Open its data to see the reports."

    def _read_table(self, path: Path, table: Table, choice: Choice | None) -> None:
        run = self._workspaces.run
        model = model_of(run) if run.end == 0 and not run.untrained else None  # just opened

        def read(_watcher: object) -> Reading | None:
            its_own = model and table.has(model.units.axes)
            known = choice_for(table, Choice(), model.units) if model and its_own else Choice()
            try:
                with about(path):
                    return read_reports(table, choice or known, source_name(path))
            except NeedsChoice:
                if choice:
                    raise
                return None

        def use(reading: Reading | None) -> None:
            if reading is None:
                chosen = partial(self._read_table, path, table)
                self._router.open(ColumnsDialog(table, source_name(path), chosen))
                return
            if (
                model
                and model.units.axes == reading.reports.units.axes
                and on_map_of(model.units, reading.reports).units.is_near(reading.reports.values)
            ):
                self._workspaces.swap_in(
                    run_with_model(model, {}, reading.reports), "Reports opened"
                )
            else:
                # The table meets the user's own settings, not a lesson's.
                self._workspaces.return_to_own()
                self._workspaces.swap_in(
                    run_on_reports(self._workspaces.run.settings, reading.reports), "Reports opened"
                )
            count = plural(len(reading.reports), "report")
            remarks = [*reading.remarks, *wild_value_remarks(self._workspaces.run.reports)]
            self._say(" ".join([f"Opened {source_name(path)}: {count}.", *remarks]))

        self._opener.start(source_name(path), read, use)

    def save(
        self, title: str, name: str, kind: Kind, encode: Callable[[], bytes],
        again: Callable[[], object] | None = None, done: Callable[[], object] = lambda: None,
    ) -> None:  # fmt: skip
        """`encode` runs beside the frame loop, so it must not read anything that still changes.

        `again` is offered after a failure. Without it, the same content is offered again.
        """
        again = again or partial(self.save, title, name, kind, encode)
        self.chooser.ask(title, name, lambda path: self.write(path, kind, encode, again, done))

    def write(
        self, path: Path, kind: Kind, encode: Callable[[], bytes], again: Callable[[], object],
        done: Callable[[], object] = lambda: None,
    ) -> None:  # fmt: skip
        def saved() -> None:
            self._say(f"Saved {path}")
            done()

        self._saves.start(
            _SUBJECTS[kind],
            lambda: save_file(path, kind, encode()),
            saved,
            remedy=("Save elsewhere…", again),
        )

    def save_reports(self) -> None:
        reports = self._workspaces.run.reports
        self.save(
            "Save the reports",
            "reports.csv",
            Kind.TABLE,
            lambda: write_reports(reports).encode(),
            self.save_reports,
        )

    def save_model(self) -> None:
        encode = partial(write_model, model_of(self._workspaces.run))
        self.save("Save the model", "model.json", Kind.MODEL, encode, self.save_model)

    def save_experiment(self) -> None:
        run = self._workspaces.run.fork()
        self.save(
            "Save the experiment",
            "experiment.json",
            Kind.EXPERIMENT,
            partial(write_experiment, run),
            self.save_experiment,
            partial(self._experiment_saved, run),
        )

    def share(self) -> None:
        fly = self._workspaces.modes.fly
        if fly.active and not fly.choosing:
            dialog = share_mission(fly.game.mission)
        else:
            dialog = share_run(self._workspaces.run, self.save_experiment)
        self._host.copy(dialog.setup)
        self._router.open(dialog)

    def paste(self) -> None:
        values = read_setup(self._host.paste())
        if not values:
            raise UserError("The clipboard holds no setup string, such as w=cyclone&h=8.8.")
        self._workspaces.swap_in(
            Run(DEFAULTS.changed({"seed": new_seed()} | values)), "Setup pasted"
        )
        self._say("Setup applied. Undo brings back what was here.")
