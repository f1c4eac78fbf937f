"""The one exception that is meant for people to read."""


class UserError(Exception):
    """Something the user can put right. The message names the cause in plain words."""


def quoted(text: object, limit: int = 40) -> str:
    """Users' text made fit for a message: short, on one line, free of control characters."""
    shown = str(text)
    if len(shown) > limit:
        shown = shown[: limit - 1] + "…"
    return "'" + "".join(c if c.isprintable() else "?" for c in shown) + "'"
