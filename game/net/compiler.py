"""How the maths is compiled, and where the machine code is kept."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite.binding
import numba

from game.folders import cache_folder
from game.net.kernel_cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])


def _kernel_folder() -> Path:
    """numba misses edits to helpers in other files, so each version of them gets its own folder."""
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    return cache_folder() / "kernels" / hashlib.sha256(sources).hexdigest()[:16]


_FOLDER = _kernel_folder()
# Most loops here run a handful of times, where unrolling costs more than it saves.
llvmlite.binding.set_option("clearair", "-unroll-runtime=false")
# No fastmath: it drops NaN checks and lets results differ between processors.
# Kernels never allocate, so reference counting (_nrt) would be pure cost.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """A compiled function that Python calls."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = KernelCache(function, _FOLDER)  # where cache=True would put numba's own
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """A compiled helper that only kernels call."""
    options = _OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, numba.njit(**options)(function))
