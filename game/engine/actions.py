"""Named actions: what buttons, keys and lessons all call."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

_KEY_LABELS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc", "=": "+"}
_KEY_LABELS |= {"pageup": "PageUp", "pagedown": "PageDown", "return": "Enter", "-": "−"}


def key_label(chord: str) -> str:
    parts = re.split(r"(?<=[a-z])\+", chord)
    return "+".join(_KEY_LABELS.get(part, part.capitalize()) for part in parts)


@dataclass(frozen=True)
class Action:
    about: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    enabled: Callable[[], bool] = lambda: True
    group: str = ""  # its heading in the list of keys

    @property
    def tip(self) -> str:
        return f"{self.about} ({key_label(self.keys[0])})" if self.keys else self.about


class Actions(dict[str, Action]):
    """Actions by name. Those of `shared` are found here too, and their uses count together."""

    def __init__(self, shared: Actions | None = None) -> None:
        self._shared = shared
        self.uses: Counter[str] = Counter() if shared is None else shared.uses

    def __missing__(self, name: str) -> Action:
        if self._shared is None:
            raise KeyError(name)
        return self._shared[name]

    def everything(self) -> list[Action]:
        return [*self.values(), *(self._shared.everything() if self._shared else ())]

    def add(
        self,
        name: str,
        about: str,
        run: Callable[[], object],
        *keys: str,
        enabled: Callable[[], bool] = lambda: True,
        group: str = "Everywhere",
    ) -> None:
        def counted() -> None:
            self.uses[name] += 1
            run()

        self[name] = Action(about, counted, keys, enabled, group)

    def press(self, chord: str) -> bool:
        for action in self.everything():
            if chord in action.keys and action.enabled():
                action.run()
                return True
        return False
