"""How kernels are compiled, and the few machine instructions that Python has no name for."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

from llvmlite import ir
from numba import config, njit, types
from numba.extending import intrinsic

F = TypeVar("F", bound=Callable[..., Any])

# A NumPy record, passed by reference. Its fields are laid out in `records.py`.
Record: TypeAlias = Any

# Numba's cache notices a change only in the file of the entry point, not in what that calls.
_FOLDER = Path(__file__).parent
_SOURCES = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(_FOLDER.glob("*.py"))))
config.CACHE_DIR = str(Path(config.CACHE_DIR or _FOLDER / "__pycache__", _SOURCES.hexdigest()[:16]))

# Kernels allocate nothing, so Numba's reference counting is switched off.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy"}
_NEVER_CALLED_FROM_PYTHON = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """An entry point from Python, cached on disk."""
    return cast(F, njit(cache=True, **_OPTIONS)(function))


def inline(function: F) -> F:
    """Part of a kernel, compiled into its callers."""
    return cast(F, njit(forceinline=True, **_OPTIONS, **_NEVER_CALLED_FROM_PYTHON)(function))


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(context: Any, mask: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(typed))


_DEFINED_AT_ZERO = ir.Constant(ir.IntType(1), 0)

count_bits = _instruction(lambda builder, mask: builder.ctpop(mask))
lowest_bit = _instruction(lambda builder, mask: builder.cttz(mask, _DEFINED_AT_ZERO))


def _read_flag(context: Any, flags: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array = context.make_array(signature.args[0])(context, builder, args[0])
        return builder.load_atomic(array.data, "monotonic", 8)

    return types.int64(flags), emit


# An atomic load, since a plain one may be hoisted out of the loop and never see another thread.
read_flag: Callable[[Any], int] = intrinsic(_read_flag)
