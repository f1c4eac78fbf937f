"""Asks for a file without stopping the app."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from game.dialogs.browser import Browser
from game.engine.geometry import Rect
from game.engine.router import Router
from game.widgets.dialog import Message

SCRIPT = Path(__file__).with_name("system_dialog.py")


class _Waiting(Message):
    def __init__(
        self, title: str, child: subprocess.Popen[bytes], browse: Callable[[], object]
    ) -> None:
        text = "The file dialog is open in a window of its own."
        super().__init__(
            "waiting", title, text, (("Choose here instead", browse), ("Cancel", None))
        )
        self.child, self.browse = child, browse

    def place(self, screen: Rect) -> Rect:
        return super().place(screen)._replace(y=20)  # the system's dialog takes the middle

    def closed(self) -> None:
        with self.child:  # closes its pipe, and waits for it
            self.child.kill()


class Chooser:
    def __init__(self, router: Router, system: bool) -> None:
        self._router, self._system = router, system
        self.folder = Path()
        self._waiting: tuple[_Waiting, Callable[[Path], object]] | None = None

    def ask(
        self, title: str, name: str, done: Callable[[Path], object], folder: bool = False
    ) -> None:
        """With a `name` to suggest, it asks where to save."""

        def chosen(path: Path) -> None:
            self.folder = path.parent
            done(path)

        def browse() -> None:
            self._router.open(Browser(title, self.folder, name, chosen, folder))

        if not self._system:
            browse()
            return
        arguments = [title, str(self.folder), "/" if folder else name]
        command = [sys.executable, "-P", str(SCRIPT), *arguments]
        child = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self._waiting = (_Waiting(title, child, browse), chosen)
        self._router.open(self._waiting[0])

    def poll(self) -> bool:
        """Returns whether an answer came."""
        if self._waiting is None or self._waiting[0].child.poll() is None:
            return False
        (dialog, chosen), self._waiting = self._waiting, None
        if dialog not in self._router.overlays:
            return False
        answer = dialog.child.communicate()[0]
        dialog.close()
        if dialog.child.returncode:  # this Python has no Tk
            self._system = False
            dialog.browse()
        elif answer:
            chosen(Path(os.fsdecode(answer)))
        return True
