"""The drift monitor."""

import threading
from collections.abc import Hashable
from ctypes import byref, c_double, c_int32, c_int64
from typing import Any, Self

import numpy as np

from causant._arguments import as_table
from causant._calls import result_of
from causant._library import Error, Function, Handle, call, encode_choice, library, texts_of
from causant._methods import documented
from causant._models import Saved, Verbs, loads, model_table
from causant._result import Result


class Monitor(Saved):
    """Watches a stream for changes in its columns' distributions and its pairs' dependence."""

    _verbs = Verbs(
        library.monitor_free,
        library.monitor_describe,
        library.monitor_save,
        library.monitor_to_bytes,
        library.model_monitor,
    )
    names: list[str]
    # The code of each label, in the columns that have any.
    _codes: dict[int, dict[str, int]]
    _row: Any

    @classmethod
    def _of(cls, handle: Handle) -> Self:
        monitor = super()._of(handle)
        # The library's calls release Python's own lock.
        monitor._lock = threading.RLock()
        monitor.names = texts_of(library.monitor_column_count, library.monitor_column_name, handle)
        monitor._codes = {
            column: {label: code for code, label in enumerate(labels)}
            for column, labels in enumerate(map(monitor.labels, monitor.names))
            if labels
        }
        monitor._row = c_double * len(monitor.names)
        return monitor

    @classmethod
    @documented("monitor")
    def fit(cls, reference: Any, method: str | None = None, **options: object) -> "Monitor":
        """Learns what is normal from rows in time order."""
        table, remaining = model_table(reference, options)
        arguments = table._handle, encode_choice(method)
        return cls._made(library.monitor_fit, remaining, *arguments)._warned()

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

    def feed_rows(self, table: Any, **options: object) -> Result:
        """Takes a table, or on failure none of it. Gives its `alarms`, `changes` and `scores`."""
        data, remaining = as_table(table, options)
        with self._lock:
            return result_of(library.monitor_feed_data, remaining, self._handle, data._handle)

    def _read(self, function: Function) -> Any:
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
        """How many of them raised an alarm."""
        return int(self._read(library.monitor_alarm_count))

    def labels(self, name: Hashable) -> list[str]:
        """The labels of a column, in the order of their codes; none if it holds numbers."""
        if str(name) not in self.names:
            raise Error(f"the monitor has no column {name!r}")
        column = self.names.index(str(name))
        with self._lock:
            return texts_of(
                library.monitor_label_count, library.monitor_label, self._handle, column
            )

    def reset(self) -> None:
        """Forgets the evidence of the recent rows, as an alarm does."""
        self._read(library.monitor_reset)


loads("monitor")(Monitor._in)
