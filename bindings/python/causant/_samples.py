"""Tests of equal distributions, and the witness function."""

import os
from collections.abc import Sequence
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from causant._arguments import as_table, as_variable
from causant._calls import result_of
from causant._library import Function, Handle, HandleArray, encode_choice, library, warn
from causant._methods import documented, reader_keys
from causant._options import Options, split
from causant._result import Result
from causant._table import read_csv

# The call applies these itself, to every sample alike.
_CHOICES = {"columns", "include", "exclude"}
_DECLARATIONS = {*_CHOICES, "categorical", "ordinal", "na"}


class Samples:
    """The samples as handles, and the options that reading their files has not used."""

    def __init__(self, samples: Sequence[Any], options: Options) -> None:
        self._options = options
        self._remaining = dict(options)
        self._notes: list[str] = []
        names = "xy" if len(samples) == 2 else [f"sample {g}" for g in range(len(samples))]
        self.handles = [self.data(each, name) for each, name in zip(samples, names, strict=True)]

    def data(self, values: Any, name: str) -> Handle:
        if isinstance(values, (str, os.PathLike)):
            # The reader must know the missing codes and labels, to tell numbers from words.
            reading, _ = split(self._options, reader_keys() - _CHOICES)
            values = read_csv(values, **reading)
            self._remaining = split(self._remaining, reading.keys() - _DECLARATIONS)[1]
            self._notes += values._notes()
        if not (_DECLARATIONS | {"by"}) & self._options.keys():
            return as_variable(values, name)
        table, placed = as_table(values, self._options)
        self._remaining |= split(placed, ["by"])[0]
        return table._handle

    def call(self, function: Function, *arguments: object) -> Result:
        listed = HandleArray(self.handles)
        result = result_of(function, self._remaining, listed, len(listed), *arguments)
        result.warnings[:0] = self._notes
        return result


@documented("two_sample_test", call="two-sample")
def two_sample(*samples: Any, method: str | None = None, **options: object) -> Result:
    """Tests whether two or more samples come from one distribution.

    Each sample has a row for each observation, or is the path of a file. With `by`, there is one
    table, which that column splits. The result has `statistic`, `p_value`, `log_p_value` and
    `sizes`.
    """
    return Samples(samples, options).call(library.samples_test, encode_choice(method))


@overload
def witness(
    *samples: Any,
    at: Any = None,
    method: str | None = None,
    as_result: Literal[False] = False,
    **options: Any,
) -> NDArray[np.float64]: ...
@overload
def witness(
    *samples: Any,
    at: Any = None,
    method: str | None = None,
    as_result: Literal[True],
    **options: Any,
) -> Result: ...
def witness(
    *samples: Any,
    at: Any = None,
    method: str | None = None,
    as_result: bool = False,
    **options: Any,
) -> NDArray[np.float64] | Result:
    """Where two samples differ: positive where the first is denser, negative where the second is.

    There is a value for each row of `at`, or else for each row of the samples in turn. `method` is
    "mmd" or "energy", with the same options of the kernel as in `two_sample`. With `as_result`
    it gives the `witness` in a result, with the names of the `samples` and the warnings.
    """
    arguments = Samples(samples, options)
    points = None if at is None else arguments.data(at, "at")
    result = arguments.call(library.samples_witness, points, encode_choice(method))
    if as_result:
        return result
    warn(result.warnings)
    return np.asarray(result["witness"])
