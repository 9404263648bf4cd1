"""Which of two variables causes the other."""

import ctypes
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from causant._columns import append_all
from causant._dependence import method_name, run_on_table
from causant._interrupt import interruptible
from causant._library import Error, Handle, library
from causant._options import Options, options_handle
from causant._result import Result
from causant._table import Table, as_table, as_variable


def run(
    free: Callable[..., None], function: Callable[..., int], options: Options, *arguments: object
) -> Handle:
    """The handle made by `function(*arguments, options)`."""
    settings = options_handle(options)
    return interruptible(lambda: Handle(free, function, *arguments, settings), settings)


def pair_handle(pair: Any) -> Handle:
    """The data of a tuple (x, y), or of a table with two columns."""
    if not isinstance(pair, tuple):
        return as_table(pair, {})[0]._handle
    if len(pair) != 2:
        raise Error(f"a pair is a tuple (x, y) or a table, not a tuple of {len(pair)}")
    handle = Handle(library.data_free, library.data_create)
    append_all(handle, dict(zip("xy", pair, strict=True)), "pair", numbered=False)
    return handle


class Pairs:
    """An array of data handles, which it keeps alive."""

    def __init__(self, pairs: Iterable[Any]) -> None:
        self._handles = [pair_handle(pair) for pair in pairs]
        pointers = [handle._as_parameter_ for handle in self._handles]
        self._as_parameter_ = (ctypes.c_void_p * len(pointers))(*pointers)

    def __len__(self) -> int:
        return len(self._handles)


def direction(x: Any, y: Any, method: str | None = None, **options: object) -> Result:
    """Whether `x` causes `y`, or `y` causes `x`.

    The result has `score`, from -1 to 1 and positive when x causes y; `probability`; `decision`,
    which is "x_causes_y", "y_causes_x" or "undecided"; and the `reason` for being undecided.
    """
    arguments = as_variable(x, "x"), as_variable(y, "y"), method_name(method)
    return Result(run(library.result_free, library.direction_pair, options, *arguments))


def direction_pairs(pairs: Iterable[Any], method: str | None = None, **options: object) -> Result:
    """Judges many pairs in parallel. Each is a tuple (x, y), or a table with two columns.

    The result has the array `score` and the table `pairs`.
    """
    data = Pairs(pairs)
    arguments = data, len(data), method_name(method)
    return Result(run(library.result_free, library.direction_pairs, options, *arguments))


def direction_table(table: Any, method: str | None = None, **options: object) -> Result:
    """Judges all pairs of columns, or with `target` each column, as x, against that one.

    The result has `names`, the array `score` and the table `pairs`.
    """
    data, remaining = as_table(table, options)
    name = method_name(method)
    result = Result(
        run_on_table(library.result_free, library.direction_table, data, remaining, name)
    )
    result.warnings[:0] = data._notes()
    return result


def arrow_of_time(series: Any, method: str | None = None, **options: object) -> Result:
    """Whether a series is in the order in which it happened: then its `score` is positive."""
    arguments = as_variable(series, "series"), method_name(method)
    return Result(run(library.result_free, library.direction_time, options, *arguments))


def generate_pair(
    recipe: str | None = None, **options: object
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """A synthetic pair (x, y), fixed by `seed` and `index`. By default x causes y."""
    handle = run(library.data_free, library.direction_generate, options, method_name(recipe))
    x, y = np.asarray(Table._of(handle, {})).T
    return x, y
