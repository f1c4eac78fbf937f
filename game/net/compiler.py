"""How the maths is compiled, and where the machine code is kept."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, cast

import llvmlite.binding
import numba
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from game.folders import cache_folder
from game.net.kernel_cache import KernelCache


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


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """A compiled function that Python calls."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = KernelCache(function, _FOLDER)  # where cache=True would put numba's own
    return cast(Function, compiled)


def inlined[Function: Callable[..., Any]](function: Function) -> Function:
    """A compiled helper that only kernels call."""
    options = _OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}
    compiled = numba.njit(**options)(function)
    if not numba.config.DISABLE_JIT:
        # Left alone, numba compiles a helper again for each constant that it is called with.
        template = compiled.get_call_template
        compiled.get_call_template = lambda kinds, named: template(_plain(kinds), named)
    return cast(Function, compiled)


type Emitter = Callable[..., Any]


def _plain(kinds: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(numba.types.unliteral(kind) for kind in kinds)


def compiles(function: Any, result: Any, *kinds: Any) -> Callable[[Emitter], Emitter]:
    """Has numba compile `function`, on arguments of these kinds, with the decorated emitter.

    The emitter takes (context, builder, kinds, values), and writes LLVM code.
    """

    class Typing(AbstractTemplate):
        def generic(self, given: Sequence[Any], named: dict[str, Any]) -> Any:
            fits = len(given) == len(kinds) and all(map(isinstance, given, kinds, strict=True))
            return result(*_plain(given)) if fits and not named else None

    def register(emit: Emitter) -> Emitter:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            value = emit(context, builder, signature.args, values)
            return context.get_dummy_value() if value is None else value

        infer_global(function)(Typing)
        lower_builtin(function, *kinds)(lower)
        return emit

    return register
