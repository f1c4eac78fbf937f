"""Where the app's own files and the user's files live."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent
# A wheel carries the resources inside the package; a checkout keeps them beside it.
_RESOURCES = _PACKAGE if (_PACKAGE / "shaders").is_dir() else _PACKAGE.parent
SHADERS = _RESOURCES / "shaders"
ASSETS = _RESOURCES / "assets"


def cache_folder() -> Path:
    return platformdirs.user_cache_path("clearair", appauthor=False)


def data_folder() -> Path:
    chosen = os.environ.get("CLEARAIR_HOME")
    return Path(chosen) if chosen else platformdirs.user_data_path("clearair", appauthor=False)
