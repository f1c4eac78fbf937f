"""Shows the recent runs, and brings one back."""

from pathlib import Path

from game.app.autosave import Autosave
from game.app.opener import Opener
from game.app.workspaces import Workspaces
from game.dialogs.recent import RecentDialog
from game.engine.jobs import Jobs
from game.experiment.run import Run
from game.files import documents
from game.files.disk import about, decode
from game.files.experiment_file import ReplayWatcher
from game.files.formats import read_experiment
from game.files.recent import Listing, RecentRun, RecentRuns
from game.panels.context import AppServices

_OFFERED_AT_START = 3


class RecentList:
    def __init__(
        self, workspaces: Workspaces, app: AppServices, runs: RecentRuns, autosave: Autosave,
        jobs: Jobs, opener: Opener,
    ) -> None:  # fmt: skip
        self._workspaces, self._router, self._say = workspaces, app.router, app.say
        self._runs, self._autosave, self._jobs, self._opener = runs, autosave, jobs, opener

    def open(self) -> None:
        self._autosave.list_runs(self._workspaces.run, self._show)

    def _show(self, listing: Listing, on_screen: Path | None) -> None:
        if any(overlay.id == "recent.runs" for overlay in self._router.overlays):
            return
        words = "Runs that you replace, undo or leave stay here. Choose one to bring it back."
        if not listing.runs:
            words = "None yet. Runs that you replace, undo or leave will stay here."
        if listing.unreadable:
            words += f" Files in the autosave folder that cannot be read: {listing.unreadable}."
        self._router.open(
            RecentDialog("recent.runs", "Recent runs", words, listing.runs, on_screen, self.restore)
        )

    def offer_to_continue(self) -> None:
        self._autosave.list_runs(self._workspaces.run, self._offer)

    def _offer(self, listing: Listing, on_screen: Path | None) -> None:
        runs = listing.runs[:_OFFERED_AT_START]
        if not runs or runs[0].path == on_screen:
            return
        label = "Continue it" if len(runs) == 1 else "Continue the latest"
        answers = (
            (label, lambda: self.restore(runs[0])),
            ("All recent runs", self.open),
            ("Start afresh", None),
        )
        title, words = "Continue where you left off?", "Whichever you choose, your runs are kept."
        self._router.open(
            RecentDialog("continue", title, words, runs, on_screen, self.restore, answers)
        )

    def restore(self, wanted: RecentRun) -> None:
        def fetch() -> bytes:
            with about(wanted.path):
                return self._runs.read(wanted)

        def replay(data: bytes) -> None:
            def read(watcher: ReplayWatcher) -> Run:
                with about(wanted.path):
                    return read_experiment(documents.parse(decode(data)), watcher)

            self._opener.start("the run", read, use)

        def use(run: Run) -> None:
            self._workspaces.swap_in(run, "Recent run brought back")
            self._say(f"The run is back, at epoch {run.epoch:,}.")

        self._jobs.start(fetch, replay)
