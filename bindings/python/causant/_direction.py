"""Which of two variables causes the other."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from causant._arguments import as_table, as_variable, table_result
from causant._calls import result_of, run
from causant._columns import Data, append_all
from causant._library import Error, Handle, HandleArray, encode_choice, library
from causant._methods import documented
from causant._result import Result
from causant._table import Table


def pair_handle(pair: Any) -> Handle:
    """The data of a tuple (x, y), or of a table with two columns."""
    if not isinstance(pair, tuple):
        return as_table(pair, {})[0]._handle
    if len(pair) != 2:
        raise Error(f"a pair is a tuple (x, y) or a table, not a tuple of {len(pair)}")
    handle = Data()
    append_all(handle, dict(zip("xy", pair, strict=True)), "pair", numbered=False)
    return handle


def pair_array(pairs: Iterable[Any]) -> HandleArray:
    return HandleArray([pair_handle(pair) for pair in pairs])


@documented("direction", call="direction")
def direction(x: Any, y: Any, method: str | None = None, **options: object) -> Result:
    """Whether `x` causes `y`, or `y` causes `x`.

    The result has `score`, from -1 to 1 and positive when x causes y; `probability`; `decision`,
    which is "x_causes_y", "y_causes_x" or "undecided"; and the `reason` for being undecided.
    """
    arguments = as_variable(x, "x"), as_variable(y, "y"), encode_choice(method)
    return result_of(library.direction_pair, options, *arguments)


@documented("direction", call="direction")
def direction_pairs(pairs: Iterable[Any], method: str | None = None, **options: object) -> Result:
    """Judges many pairs in parallel. Each is a tuple (x, y), or a table with two columns.

    The result has the array `score` and the table `pairs`.
    """
    data = pair_array(pairs)
    arguments = data, len(data), encode_choice(method)
    return result_of(library.direction_pairs, options, *arguments)


@documented("direction", call="direction_table")
def direction_table(table: Any, method: str | None = None, **options: object) -> Result:
    """Judges all pairs of columns, or with `target` each column, as x, against that one.

    The result has `names`, the array `score` and the table `pairs`.
    """
    return table_result(library.direction_table, table, options, encode_choice(method))


@documented("time", call="direction")
def arrow_of_time(series: Any, method: str | None = None, **options: object) -> Result:
    """Whether a series is in the order in which it happened: then its `score` is positive."""
    arguments = as_variable(series, "series"), encode_choice(method)
    return result_of(library.direction_time, options, *arguments)


@documented("recipe", call="generate")
def generate_pair(
    recipe: str | None = None, **options: object
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """A synthetic pair (x, y), fixed by `seed` and `index`. By default x causes y."""
    handle = run(library.data_free, library.direction_generate, options, encode_choice(recipe))
    x, y = np.asarray(Table._of(handle)).T
    return x, y
