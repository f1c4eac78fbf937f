"""The window, input and drawing. Knows nothing of networks."""

import os

# Standard output is for results, so pygame's banner must not land there.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
