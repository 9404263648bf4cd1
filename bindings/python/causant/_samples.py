"""Tests of equal distributions, and the witness function."""

import ctypes
import os
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from causant._dependence import method_name
from causant._interrupt import interruptible
from causant._library import DataWarning, Handle, library
from causant._methods import reader_keys
from causant._options import Options, options_handle
from causant._result import Result
from causant._table import as_table, as_variable, read_csv

# The call applies these itself, to every sample alike.
_DECLARATIONS = {"columns", "exclude", "categorical", "ordinal", "na"}


class _Arguments:
    """The samples as handles, and the options that reading their files has not used."""

    def __init__(self, samples: Sequence[Any], options: Options) -> None:
        self._options = options
        self._remaining = dict(options)
        self.notes: list[str] = []
        names = "xy" if len(samples) == 2 else [f"sample {g}" for g in range(len(samples))]
        self._samples = [self.data(each, name) for each, name in zip(samples, names, strict=True)]

    def data(self, values: Any, name: str) -> Handle:
        if isinstance(values, (str, os.PathLike)):
            # The reader must know the missing codes and labels, to tell numbers from words.
            keys = (reader_keys() - {"columns", "exclude"}) & self._options.keys()
            table = read_csv(values, **{key: self._options[key] for key in keys})
            for key in keys - _DECLARATIONS:
                self._remaining.pop(key, None)
            self.notes += table._notes()
            return table._handle
        if (_DECLARATIONS | {"by"}) & self._options.keys():
            return as_table(values, self._options)[0]._handle
        return as_variable(values, name)

    def call(self, function: Callable[..., int], *arguments: object) -> Result:
        count = len(self._samples)
        listed = (ctypes.c_void_p * count)(*(each._as_parameter_ for each in self._samples))
        settings = options_handle(self._remaining)

        def work() -> Handle:
            return Handle(library.result_free, function, listed, count, *arguments, settings)

        result = Result(interruptible(work, settings))
        result.warnings[:0] = self.notes
        return result


def two_sample(*samples: Any, method: str | None = None, **options: object) -> Result:
    """Tests whether two or more samples come from one distribution.

    Each sample has a row for each observation, or is the path of a file. With `by`, there is one
    table, which that column splits. The result has `statistic`, `p_value`, `log_p_value` and
    `sizes`.
    """
    return _Arguments(samples, options).call(library.samples_test, method_name(method))


def witness(
    *samples: Any, at: Any = None, method: str | None = None, **options: object
) -> NDArray[np.float64]:
    """Where two samples differ: positive where the first is denser, negative where the second is.

    There is a value for each row of `at`, or else for each row of the samples in turn. `method` is
    "mmd" or "energy", with the same options of the kernel as in `two_sample`.
    """
    arguments = _Arguments(samples, options)
    points = None if at is None else arguments.data(at, "at")
    result = arguments.call(library.samples_witness, points, method_name(method))
    for message in result.warnings:
        warnings.warn(message, DataWarning, stacklevel=2)
    return np.asarray(result["witness"])
