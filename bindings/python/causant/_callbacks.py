"""Python functions as the library's callbacks: kernels and progress."""

from collections.abc import Callable
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_double, c_int32, c_int64, c_void_p
from typing import Any

import numpy as np

from causant._library import Error, Handle, decode, library, raised

_Numbers = POINTER(c_double)
_Kernel = CFUNCTYPE(c_int32, c_void_p, _Numbers, c_int64, _Numbers, c_int64, c_int64, _Numbers)
_Progress = CFUNCTYPE(c_int32, c_void_p, c_char_p, c_double)


def _stopping_on_failure(function: Callable[..., object]) -> Callable[..., int]:
    """An exception cannot pass through C, so it stops the call and is raised again after it."""

    def callback(_: object, *arguments: object) -> int:
        try:
            function(*arguments)
        except BaseException as failure:
            raised.failure = failure
            return 1
        return 0

    return callback


def _matrix(pointer: Any, rows: int, columns: int) -> Any:
    return np.ctypeslib.as_array(pointer, (columns, rows)).T


def callback_kernel(function: Callable[[Any, Any], Any]) -> Handle:
    def fill(a: Any, a_rows: int, b: Any, b_rows: int, columns: int, tile: Any) -> None:
        rows = _matrix(a, a_rows, columns).copy(), _matrix(b, b_rows, columns).copy()
        values, shape = np.asarray(function(*rows), dtype=float), (a_rows, b_rows)
        if values.shape != shape:
            raise Error(f"kernel: the function gave the shape {values.shape}, not {shape}")
        _matrix(tile, *shape)[:] = values

    callback = _Kernel(_stopping_on_failure(fill))
    handle = Handle(library.kernel_free, library.kernel_from_callback, callback, None, None)
    handle.kept = [function, callback]
    return handle


def progress_callback(function: object) -> object:
    if not callable(function):
        raise Error(f"progress must be a function of (stage, fraction), not {function!r}")
    return _Progress(_stopping_on_failure(lambda stage, done: function(decode(stage), done)))
