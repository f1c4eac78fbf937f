"""The refusals that a choice in the preview, or a flag, can answer."""

from game.errors import UserError


class NeedsChoice(UserError):
    """The file may be sound, but only its owner can say how to read it."""

    def __init__(self, cause: str, flags: str = "") -> None:
        """`flags` is a sentence on what to type, for which the preview has controls instead."""
        super().__init__(f"{cause} {flags}".strip())
        self.cause = cause


class NeedsDecimalMark(NeedsChoice):
    """1.250 could be just over one, or over a thousand."""
