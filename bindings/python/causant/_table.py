"""Tables held by the library."""

import os
from collections.abc import Hashable, Sequence
from ctypes import byref, c_int64
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from causant._columns import append_all, append_labels, labels_of, warn_of_stray_words
from causant._interrupt import interruptible
from causant._library import Error, Handle, call, encode, library, text_array
from causant._methods import reader_keys
from causant._options import Options, names_of, options_handle
from causant._result import Result

_KINDS = ["continuous", "ordinal", "categorical"]


class Table:
    """Named columns, copied once from an array, a list, a dict of columns or a DataFrame.

    `table["mpg"]` and `table[["mpg", "weight"]]` are tables that keep their columns' kinds.
    `numpy.asarray(table)` gives the numbers, with each label as its position in `labels(name)`.
    """

    # The reader's notes, in a table that was pickled.
    _carried_notes: Sequence[str] = ()

    def __init__(self, values: Any, **declarations: object) -> None:
        """The declarations are `columns`, `exclude`, `categorical`, `ordinal` and `na`."""
        table, remaining = as_table(values, declarations)
        self._handle: Handle = table._declared(remaining) if remaining else table._handle
        self._keys: dict[str, Hashable] = table._keys

    @classmethod
    def _of(cls, handle: Handle, keys: dict[str, Hashable]) -> "Table":
        table = cls.__new__(cls)
        table._handle, table._keys = handle, keys
        return table

    def _declared(self, declarations: Options) -> Handle:
        options = options_handle(declarations)
        return Handle(library.data_free, library.data_declare, self._handle, options)

    def _notes(self) -> list[str]:
        return self.describe().warnings

    def describe(self) -> Result:
        """`rows`, the table `columns`, and as warnings what the reader assumed."""
        description = Result(Handle(library.result_free, library.data_describe, self._handle))
        description.warnings += self._carried_notes
        return description

    @property
    def names(self) -> list[str]:
        return list(self.describe().columns["name"])

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), library.data_column_count(self._handle)

    def labels(self, name: Hashable) -> list[str]:
        """The labels of a column, in the order of their codes; none if it holds numbers."""
        column = c_int64()
        call(library.data_find, self._handle, encode(str(name)), byref(column))
        return labels_of(self._handle, column.value)

    def __len__(self) -> int:
        return int(library.data_row_count(self._handle))

    def __getitem__(self, names: str | int | Sequence[str | int]) -> "Table":
        columns = [names] if isinstance(names, (str, int)) else list(names)
        if not columns:
            return Table({})
        return Table._of(self._declared({"columns": columns}), self._keys)

    # Without this, Python would iterate by asking for the columns 0, 1, 2 and so on.
    __iter__ = None

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        values = np.empty(self.shape, order="F")
        for j, column in enumerate(values.T):
            call(library.data_values, self._handle, j, column.ctypes.data, 1)
        return np.asarray(values[:, 0] if self.shape[1] == 1 else values, dtype=dtype)

    def __getstate__(self) -> dict[str, Any]:
        description = self.describe()
        return {
            "names": description.columns["name"],
            "kinds": description.columns["kind"],
            "labels": [labels_of(self._handle, j) for j in range(self.shape[1])],
            "values": np.asarray(self).reshape(self.shape).T,
            "keys": self._keys,
            "notes": description.warnings,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._handle = Handle(library.data_free, library.data_create)
        self._keys, self._carried_notes = state["keys"], state["notes"]
        columns = (state[key] for key in ("names", "kinds", "labels", "values"))
        for name, kind, labels, values in zip(*columns, strict=True):
            if labels:
                codes = np.where(np.isfinite(values), values, -1)
                append_labels(self._handle, name, codes, labels, _KINDS.index(kind))
            else:
                numbers = np.ascontiguousarray(values)
                layout = numbers.ctypes.data, len(numbers), 1, 1, 0, _KINDS.index(kind)
                call(library.data_append_f64, self._handle, text_array([name]), *layout)

    def __repr__(self) -> str:
        return repr(self.describe())


def read_csv(path: str | os.PathLike[str], **options: object) -> Table:
    """Reads a table of comma-, semicolon-, tab- or space-separated values."""
    settings = options_handle(options)
    name = encode(os.fspath(path))
    handle = interruptible(
        lambda: Handle(library.data_free, library.data_read, name, settings), settings
    )
    return Table._of(handle, {})


def _keeping_time_and_group(options: Options) -> dict[str, object]:
    """`columns` and `exclude`, such that the reader keeps the columns that place the rows."""
    placing = {str(options[key]) for key in ("time", "group") if options.get(key) is not None}
    lists: dict[str, object] = {}
    for key in ("columns", "exclude") if placing else ():
        given = options.get(key)
        names = map(str.strip, given.split(",")) if isinstance(given, str) else names_of(given)
        if given is not None and (listed := list(filter(None, names))):
            others = [name for name in listed if name not in placing]
            lists[key] = others + sorted(placing) if key == "columns" else others
    return lists


def as_table(values: Any, options: Options) -> tuple[Table, Options]:
    """The table that `values` stands for, and the options that reading it has not used."""
    if isinstance(values, Table):
        return values, options
    if isinstance(values, (str, os.PathLike)):
        remaining = {key: value for key, value in options.items() if key not in reader_keys()}
        reading = {key: options[key] for key in options if key == "threads" or key not in remaining}
        table = read_csv(values, **(reading | _keeping_time_and_group(options)))
        # An analysis keeps a column that the caller named, even if it looks like an identifier.
        if options.get("columns") is not None:
            remaining["columns"] = table.names
        return table, remaining
    handle = Handle(library.data_free, library.data_create)
    keys = append_all(handle, values, "table", numbered=True)
    if not {"na", "categorical"} & options.keys():
        warn_of_stray_words(handle)
    return Table._of(handle, {str(key): key for key in keys}), options


def as_variable(values: Any, argument: str) -> Handle:
    """The data of one argument of a measure or a test."""
    if isinstance(values, Table):
        return values._handle
    if isinstance(values, str):
        raise Error(f"{argument} must hold values, not a name: pass table[{values!r}]")
    handle = Handle(library.data_free, library.data_create)
    append_all(handle, values, argument, numbered=False)
    warn_of_stray_words(handle)
    return handle
