"""Opening, saving, autosaving and sharing. Nothing on screen changes until a file has been read."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.app.chooser import Chooser
from game.desk import Desk
from game.dialogs.columns import ColumnsDialog
from game.dialogs.share import share_mission, share_run
from game.engine.host import Host
from game.engine.jobs import Jobs
from game.errors import UserError
from game.experiment.run import Run
from game.experiment.settings import DEFAULTS, new_seed
from game.files.autosave import Autosaves
from game.files.classes import NeedsChoice
from game.files.disk import about, write_atomically
from game.files.experiment_file import write_experiment
from game.files.model import Model, model_of, write_model
from game.files.opening import Content, choice_for, open_file, run_with_model, source_name
from game.files.reports_csv import Choice, Reading, read_reports, write_reports
from game.files.setup_string import read_setup
from game.files.table import Table
from game.flight.missions import Mission
from game.widgets.dialog import Message
from game.widgets.figures import plural

AUTOSAVE_SECONDS = 10


class Filing:
    def __init__(
        self, desk: Desk, host: Host, jobs: Jobs, chooser: Chooser, autosaves: Autosaves,
        to_train: Callable[[], object],
    ) -> None:  # fmt: skip
        self._desk, self._host, self._jobs, self.chooser = desk, host, jobs, chooser
        self.autosaves, self._to_train = autosaves, to_train
        self._saved: object = (desk.run.version, desk.run.threshold)
        self._saved_at, self._autosave_failed = 0.0, False

    def open(self, path: Path) -> None:
        self._jobs.start(lambda: open_file(path), lambda content: self._take(path, content))

    def _take(self, path: Path, content: Content) -> None:
        if isinstance(content, Table):
            self._read_table(path, content, None)
            return
        run, words = (content, "") if isinstance(content, Run) else self._run_for(content)
        self.swap_in(run, "File opened")
        self._desk.say(f"Opened {source_name(path)}. {words}".strip())

    def _run_for(self, model: Model) -> tuple[Run, str]:
        """A model with no weather of its own meets the reports on screen, if they are its kind."""
        run = self._desk.run
        if "w" in model.values:
            return run_with_model(model, {}, None), ""
        if model.units.means_the_same(run.reports.units) and model.units.is_near(
            run.reports.values
        ):
            kept = {
                key: run.settings.get(key) for key in ("w", "n", "noise", "val", "split", "seed")
            }
            return (
                run_with_model(model, kept, run.reports),
                "It is shown with the reports that were here.",
            )
        run = run_with_model(model, {}, None)
        return run, "Open its data to see the reports." * (not len(run.reports))

    def _read_table(self, path: Path, table: Table, choice: Choice | None) -> None:
        run = self._desk.run
        model = model_of(run) if run.end == 0 and not run.untrained else None  # just opened

        def read() -> Reading | None:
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
                self._desk.router.open(ColumnsDialog(table, source_name(path), chosen))
                return
            if (
                model
                and model.units.axes == reading.reports.units.axes
                and model.units.is_near(reading.reports.values)
            ):
                self.swap_in(run_with_model(model, {}, reading.reports), "Reports opened")
            else:
                self._to_train()
                self._desk.lab.load_reports(reading.reports)
            count = plural(len(reading.reports), "report")
            self._desk.say(" ".join([f"Opened {source_name(path)}: {count}.", *reading.remarks]))

        self._jobs.start(read, use)

    def swap_in(self, run: Run, label: str) -> None:
        self._to_train()
        self._desk.lab.replace(run, label)

    def save(self, title: str, name: str, encode: Callable[[], bytes]) -> None:
        """`encode` runs beside the frame loop, so it must not read anything that still changes."""

        def write(path: Path) -> None:
            self._jobs.start(
                lambda: write_atomically(path, encode()), lambda _: self._desk.say(f"Saved {path}")
            )

        self.chooser.ask(title, name, write)

    def save_reports(self) -> None:
        reports = self._desk.run.reports
        self.save("Save the reports", "reports.csv", lambda: write_reports(reports).encode())

    def save_model(self) -> None:
        model = model_of(self._desk.run)
        self.save("Save the model", "model.json", lambda: write_model(model))

    def save_experiment(self) -> None:
        run = self._desk.run.fork()
        self.save("Save the experiment", "experiment.json", lambda: write_experiment(run))

    def share(self, mission: Mission | None) -> None:
        dialog = (
            share_mission(mission) if mission else share_run(self._desk.run, self.save_experiment)
        )
        self._host.copy(dialog.setup)
        self._desk.router.open(dialog)

    def paste(self) -> None:
        values = read_setup(self._host.paste())
        if not values:
            raise UserError("The clipboard holds no setup string, such as w=cyclone&h=8.8.")
        self.swap_in(Run(DEFAULTS.changed({"seed": new_seed()} | values)), "Setup pasted")
        self._desk.say("Setup applied. Undo brings back what was here.")

    def offer_to_continue(self) -> None:
        for when, path in self.autosaves.earlier()[:1]:
            text = f"Your last experiment was saved on {when:%d %B at %H:%M}."
            answers = (("Continue it", lambda path=path: self.open(path)), ("Start afresh", None))
            self._desk.router.open(
                Message("continue", "Continue where you left off?", text, answers)
            )

    def autosave(self, run: Run, now: float, at_once: bool = False) -> None:
        state = (run.version, run.threshold)
        if state == self._saved or (now - self._saved_at < AUTOSAVE_SECONDS and not at_once):
            return
        self._saved, self._saved_at, copy = state, now, run.fork()

        def write() -> str:
            try:
                self.autosaves.write(copy)
            except UserError as error:
                return f"Autosave is not working. {error}"
            return ""

        def report(trouble: str) -> None:
            if trouble and not self._autosave_failed:
                self._desk.say(trouble)
            self._autosave_failed = bool(trouble)
            if trouble:
                self._saved = None

        self._jobs.start(write, report)
