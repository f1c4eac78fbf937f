"""Opens data: weather, pictures or a model's own data at once, and other tables in the preview."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from game.app.opener import Opener, Wait
from game.app.picture_data import PictureData, run_on_pictures
from game.app.workspaces import Workspaces
from game.data.scaling import wild_target_remarks, wild_value_remarks
from game.data.weather.reports import WEATHER
from game.dialogs.preview import PreviewDialog
from game.errors import UserError
from game.experiment.architecture import check_fit
from game.experiment.conditions import data_for
from game.experiment.run import Run
from game.experiment.settings import Settings, new_seed
from game.files.columns import may_be_weather
from game.files.csv_export import write_csv
from game.files.datasets import Choice, read_dataset
from game.files.disk import about
from game.files.labelled_pictures import Pictures
from game.files.model import Model, model_of
from game.files.model_tables import read_dataset_for_model, suits_model
from game.files.opening import Data
from game.files.picture_files import PictureFiles
from game.files.progress import Watcher, first_half
from game.files.proposal import Trial, propose, try_out
from game.files.questions import NeedsChoice
from game.files.reading import Reading
from game.files.starting import holdout_remarks, run_on_table, run_with_model
from game.files.table import Parsing
from game.files.table_defaults import window_defaults
from game.files.table_file import TableFile
from game.panels.context import AppServices


def _pictures_in(file: TableFile, parsing: Parsing, watcher: Watcher) -> Pictures | None:
    """With no labels, 784 columns are an ordinary table."""
    pictures = file.pictures(watcher, parsing)
    return pictures if pictures and pictures.labels else None


class TableActions:
    def __init__(self, workspaces: Workspaces, app: AppServices, opener: Opener) -> None:
        self._workspaces, self._router, self._say = workspaces, app.router, app.say
        self._opener, self.pictures = opener, PictureData(workspaces, app)
        self._latest: tuple[str, TableFile, Parsing] | None = None  # with its unused columns

    def remember(self, file: TableFile, reading: Reading) -> None:
        self._latest = reading.data.source, file, reading.table.parsing

    def open(self, name: str, file: Data, parsing: Parsing) -> None:
        run = self._workspaces.run
        model = model_of(run) if run.end == 0 and run.from_model else None  # just opened

        def read(watcher: Watcher) -> Callable[[], object]:
            with about(name):
                if isinstance(file, PictureFiles):
                    return self._use_pictures(name, file.pictures(watcher), model)
                if pictures := _pictures_in(file, parsing, first_half(watcher)):
                    return self._use_pictures(name, pictures, model)
                table = file.table(parsing, first_half(watcher))
                with suppress(NeedsChoice):
                    if model and suits_model(table, model.schema):
                        reading = read_dataset_for_model(table, Choice(), name, model.schema)
                        return partial(self._show_to, model, file, reading)
                    if may_be_weather(table):
                        reading = read_dataset(table, Choice(), name)
                        if reading.is_weather:
                            return partial(self._start_on, file, reading, play=False)
                trial = try_out(propose(file, name, parsing, watcher), watcher)
            return partial(self._preview, trial)

        self._opener.start(name, read, lambda go_on: go_on(), Wait.READING)

    def _use_pictures(
        self, name: str, pictures: Pictures, model: Model | None
    ) -> Callable[[], object]:
        if pictures.labels is None and len(pictures.pixels) == 1:
            return partial(self.pictures.put_on_pad, name, pictures)
        return partial(self.pictures.take, run_on_pictures(pictures, name, model), pictures)

    def can_choose_columns(self) -> bool:
        data = self._workspaces.run.data
        if data.schema.is_pictures:
            return False
        return bool(len(data)) and (bool(data.source) or len(data.schema.columns) > 2)

    def choose_columns(self) -> None:
        """The file itself, if it is at hand. Otherwise the columns that the run holds."""
        if not self.can_choose_columns():
            return
        run, latest = self._workspaces.run, self._latest
        data, name = run.data, run.data.source or run.settings.source

        if data.source and not (latest and latest[0] == name):
            self._say(f"These are the rows and columns in this run. For the rest, open {name}.")

        def read(watcher: Watcher) -> Trial:
            if latest and latest[0] == name:
                proposal = propose(latest[1], name, latest[2], watcher)
                if proposal.table.has(data.schema.names) or data.schema.names == WEATHER.names:
                    return try_out(proposal.like(data.schema), watcher)
            proposal = propose(TableFile(write_csv(data)), name, Parsing(header=1), watcher)
            return try_out(proposal.whole().like(data.schema), watcher)

        self._opener.start(name, read, self._preview, Wait.READING)

    def _preview(self, trial: Trial) -> None:
        proposal = trial.proposal
        worker = partial(self._opener.start, proposal.source, wait=Wait.READING)
        train = partial(self._start_on, proposal.file, play=True)
        self._router.close_all()
        self._router.open(PreviewDialog(trial, worker, self._progress, train))

    def _progress(self) -> float | None:
        opening = self._opener.awaited
        return opening.share if opening else None

    def _show_to(self, model: Model, file: TableFile, reading: Reading) -> None:
        self._swap_in(run_with_model(model, {}, reading.data), file, reading, reading.caveats)

    def _start_on(self, file: TableFile, reading: Reading, play: bool) -> None:
        """To `play` is to come from the preview, which has said what was left out."""
        before, remarks = self._workspaces.run, [] if play else reading.caveats
        if before.end == 0 and before.from_model:
            remarks.append("These are not the model's columns, so this is a new, untrained net.")
        if reading.is_weather:
            settings = self._settings_for_weather(reading)
            run = Run(settings, data_for(settings, reading.data))
        else:
            run = run_on_table(window_defaults(reading.data), reading.data)
        self._swap_in(run, file, reading, remarks)
        self._workspaces.current.playing = play

    def _settings_for_weather(self, reading: Reading) -> Settings:
        """The user's own, not a lesson's, if those were for weather too.

        A file holds the labels as they were shown, so the noise starts again from none.
        """
        self._workspaces.return_to_own()
        run = self._workspaces.run
        settings = run.settings.changed({"noise": 0.0, "n": None, "task": None})
        with suppress(UserError):
            if run.data.schema.has_map:
                check_fit(settings, reading.data.schema)
                return settings
        return Settings.of({"seed": new_seed()})

    def _swap_in(self, run: Run, file: TableFile, reading: Reading, remarks: list[str]) -> None:
        self._workspaces.swap_in(run, "Table opened")
        self.remember(file, reading)
        data = run.data
        news = f"Opened {data.source}: {len(data):,} rows."
        if len(data) == 1:
            news = f"Opened {data.source}: 1 row."
        wild = wild_value_remarks(data.schema, data.values) + wild_target_remarks(data)
        self._say(" ".join([news, *remarks, *wild, *holdout_remarks(run, {})]))
