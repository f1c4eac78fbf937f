"""How the maths is compiled, and where the machine code is kept."""

import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite.binding
import numba

from game.folders import cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])


def _prepare_cache() -> bool:
    """numba misses edits to helpers in other files, so each version of them gets its own folder."""
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    folder = cache_folder() / "kernels" / hashlib.sha256(sources).hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    numba.config.CACHE_DIR = str(folder)
    return True


_CAN_CACHE = _prepare_cache()
# Most loops here run a handful of times, where unrolling costs more than it saves.
llvmlite.binding.set_option("clearair", "-unroll-runtime=false")
# No fastmath: it drops NaN checks and lets results differ between processors.
# Kernels never allocate, so reference counting (_nrt) would be pure cost.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """A compiled function that Python calls."""
    return cast(Function, numba.njit(cache=_CAN_CACHE, nogil=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """A compiled helper that only kernels call."""
    options = _OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, numba.njit(**options)(function))
