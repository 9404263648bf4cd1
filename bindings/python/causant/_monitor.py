"""The drift monitor."""

import itertools
import os
import threading
from collections.abc import Callable, Hashable
from ctypes import byref, c_double, c_int32, c_int64
from typing import Any

import numpy as np

from causant._density import _warn
from causant._dependence import method_name, run_on_table
from causant._direction import run
from causant._library import Error, Handle, buffer_bytes, call, decode, encode, library
from causant._methods import add_help
from causant._models import load, loads
from causant._result import Result
from causant._table import as_table


class Monitor:
    """Watches a stream for changes in its columns' distributions and its pairs' dependence."""

    def __init__(self, handle: Handle) -> None:
        """Use `Monitor.fit` or `causant.load`."""
        if not isinstance(handle, Handle):
            raise Error("a monitor is made by Monitor.fit(reference)")
        self._handle = handle
        # The library's calls release Python's own lock.
        self._lock = threading.RLock()
        self.names: list[str] = self.describe()["names"]
        self._codes = {
            column: {label: code for code, label in enumerate(labels)}
            for column, labels in enumerate(map(self.labels, self.names))
            if labels
        }
        self._row = c_double * len(self.names)

    @classmethod
    def fit(cls, reference: Any, method: str | None = None, **options: object) -> "Monitor":
        """Learns what is normal from rows in time order."""
        table, remaining = as_table(reference, options)
        name = method_name(method)
        fitted = cls(
            run_on_table(library.monitor_free, library.monitor_fit, table, remaining, name)
        )
        _warn(fitted.describe())
        return fitted

    def feed(self, row: Any) -> list[tuple[str, ...]]:
        """Takes one row: values in the order of `names`, or a mapping from names to values.

        Returns `changes` if it raises an alarm, and otherwise an empty list.
        """
        values = self._ordered(row)
        with self._lock:
            try:
                coded = list(values)
                for column, codes in self._codes.items():
                    coded[column] = codes[values[column]]
                numbers = self._row(*coded)
            except (KeyError, TypeError):
                # A table knows every spelling of a label and of a missing cell.
                cells = {name: [value] for name, value in zip(self.names, values, strict=True)}
                return self.changes if len(self.feed_rows(cells)["alarms"]) else []
            alarm = c_int32()
            call(library.monitor_feed, self._handle, numbers, len(numbers), 1, byref(alarm))
            return self.changes if alarm else []

    def _ordered(self, row: Any) -> list[Any]:
        if hasattr(row, "keys"):
            by_name = {str(key): value for key, value in row.items()}
            if absent := [name for name in self.names if name not in by_name]:
                raise Error(f"row: there is no column {absent[0]!r}")
            return [by_name[name] for name in self.names]
        values = row.tolist() if isinstance(row, np.ndarray) else row
        values = list(values) if isinstance(values, (list, tuple)) else [values]
        if len(values) != len(self.names):
            raise Error(f"row has {len(values)} values, but the monitor has {len(self.names)}")
        return values

    def feed_rows(self, data: Any, **options: object) -> Result:
        """Takes a table, or on failure none of it. Gives its `alarms`, `changes` and `scores`."""
        table, remaining = as_table(data, options)
        arguments = self._handle, table._handle
        with self._lock:
            return Result(
                run(library.result_free, library.monitor_feed_data, remaining, *arguments)
            )

    def _read(self, function: Callable[..., Any]) -> Any:
        with self._lock:
            return function(self._handle)

    @property
    def changes(self) -> list[tuple[str, ...]]:
        """What the last alarm named: (column,) or (column, column), columns first."""
        x, y = c_int64(), c_int64()
        named = []
        with self._lock:
            for index in range(library.monitor_change_count(self._handle)):
                call(library.monitor_change, self._handle, index, byref(x), byref(y), None)
                named.append(tuple(self.names[j] for j in (x.value, y.value) if j >= 0))
        return named

    @property
    def score(self) -> float:
        """The highest score of the last row that was not skipped. Above 1 is an alarm."""
        return float(self._read(library.monitor_score))

    @property
    def rows(self) -> int:
        """How many rows were fed, skipped ones too."""
        return int(self._read(library.monitor_row_count))

    @property
    def skipped(self) -> int:
        """How many of them had a missing cell."""
        return int(self._read(library.monitor_skipped_count))

    @property
    def alarm_count(self) -> int:
        return int(self._read(library.monitor_alarm_count))

    def labels(self, name: Hashable) -> list[str]:
        """The labels of a column, in the order of their codes; none if it holds numbers."""
        if str(name) not in self.names:
            raise Error(f"the monitor has no column {name!r}")
        column = self.names.index(str(name))
        found = (library.monitor_label(self._handle, column, code) for code in itertools.count())
        with self._lock:
            return [decode(each) for each in itertools.takewhile(lambda x: x is not None, found)]

    def reset(self) -> None:
        """Forgets the evidence of the recent rows, as an alarm does."""
        self._read(library.monitor_reset)

    def describe(self) -> Result:
        """Its settings, columns and counts, with the warnings of its fit."""
        with self._lock:
            return Result(Handle(library.result_free, library.monitor_describe, self._handle))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a checkpoint for `causant.load`, replacing the file in one step."""
        with self._lock:
            call(library.monitor_save, self._handle, encode(os.fspath(path)))

    def to_bytes(self) -> bytes:
        """The bytes of that file."""
        with self._lock:
            return buffer_bytes(library.monitor_to_bytes, self._handle)

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[bytes]]:
        return load, (self.to_bytes(),)

    def __repr__(self) -> str:
        return repr(self.describe())


@loads("monitor")
def _loaded(model: Handle) -> Monitor:
    return Monitor(Handle(library.monitor_free, library.model_monitor, model))


add_help(Monitor.fit.__func__, "", "monitor")  # type: ignore[attr-defined]
