"""Tables held by the library."""

import os
from collections.abc import Hashable, Sequence
from ctypes import byref, c_int64
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from causant._calls import run
from causant._columns import (
    ORDINAL,
    Data,
    Stored,
    append_all,
    append_column,
    labels_of,
    warn_of_stray_words,
)
from causant._library import Error, FilePath, Handle, call, encode, encode_path, library, texts_of
from causant._methods import documented, reader_keys
from causant._options import STEERING_KEYS, Options, OptionsHandle, names_of, split
from causant._printing import Block, Printable
from causant._result import Result, plain_result

_KINDS = ["continuous", "ordinal", "categorical"]


class Table(Printable):
    """Named columns, copied once from an array, a list, a dict of columns, a DataFrame or a file.

    `table["mpg"]` and `table[["mpg", "weight"]]` are tables that keep their columns' kinds.
    `numpy.asarray(table)` gives the numbers, with each label as its position in `labels(name)`.
    """

    # The reader's notes, in a table that was pickled.
    _carried_notes: Sequence[str] = ()

    def __init__(self, values: Any, **declarations: object) -> None:
        """It obeys `columns`, `include`, `exclude`, `categorical`, `ordinal`, `na` and `dates`."""
        table, remaining = loaded(values, declarations)
        self._handle: Handle = table._declared(remaining) if remaining else table._handle
        # The user's own objects, such as numbers, by the names that they were given.
        self._keys: dict[str, Hashable] = table._keys
        self._carried_notes = table._carried_notes

    @classmethod
    def _of(cls, handle: Handle, keys: dict[str, Hashable] | None = None) -> "Table":
        table = cls.__new__(cls)
        table._handle, table._keys = handle, keys or {}
        return table

    def _declared(self, declarations: Options) -> Data:
        return Data(library.data_declare, self._handle, OptionsHandle(declarations))

    def _widened(self, name: str, values: Any) -> "Table":
        """Another table, with one more column."""
        append_column(handle := self._declared({}), name, values)
        table = Table._of(handle, self._keys)
        table._carried_notes = self._carried_notes
        return table

    def _column(self, position: int) -> "Table":
        return Table._of(Data(library.data_select, self._handle, byref(c_int64(position)), 1))

    def _notes(self) -> list[str]:
        return self.describe().warnings

    def describe(self) -> Result:
        """`rows`, the table `columns`, and as warnings what the reader assumed."""
        description = plain_result(library.data_describe, self._handle)
        description.warnings += self._carried_notes
        return description

    @property
    def names(self) -> list[str]:
        """Of its columns."""
        return texts_of(library.data_column_count, library.data_column_name, self._handle)

    @property
    def kinds(self) -> list[str]:
        """For each column, "continuous", "ordinal" or "categorical"."""
        return [_KINDS[library.data_column_kind(self._handle, j)] for j in range(self.shape[1])]

    @property
    def shape(self) -> tuple[int, int]:
        """How many rows and columns it has."""
        return len(self), library.data_column_count(self._handle)

    def labels(self, name: Hashable) -> list[str]:
        """The labels of a column, in the order of their codes; none if it holds numbers."""
        column = c_int64()
        call(library.data_find, self._handle, encode(str(name)), byref(column))
        return labels_of(self._handle, column.value)

    def line(self, row: int) -> int | None:
        """The line of its file on which a row begins, from 1; None if it was not read from one."""
        if not -len(self) <= row < len(self):
            raise Error(f"there is no row {row} in a table of {len(self)} rows")
        return int(library.data_line(self._handle, row % len(self))) or None

    def to_pandas(self) -> Any:
        """A pandas DataFrame. Labels are categoricals, which are ordered if they are ordinal."""
        import pandas

        def converted(column: Stored) -> Any:
            if not column.labels:
                return column.values
            return pandas.Categorical.from_codes(
                column.codes(), column.labels, column.kind == ORDINAL
            )

        columns = self._columns().items()
        return pandas.DataFrame({self._keys.get(name, name): converted(c) for name, c in columns})

    def to_polars(self) -> Any:
        """A Polars DataFrame, with nulls. Labels are Categorical, or Enum if they are ordinal."""
        import polars

        def converted(column: Stored) -> Any:
            if not column.labels:
                return polars.Series(column.values, nan_to_null=True)
            dtype = polars.Enum(column.labels) if column.kind == ORDINAL else polars.Categorical
            cells = polars.Series([*column.labels, None], dtype=dtype)
            return cells.gather(column.codes() % len(cells))

        return polars.DataFrame({name: converted(c) for name, c in self._columns().items()})

    def _columns(self) -> dict[str, Stored]:
        values = np.asarray(self).reshape(self.shape).T
        kinds = map(_KINDS.index, self.kinds)
        return {
            name: Stored(values[j], labels_of(self._handle, j), kind)
            for j, (name, kind) in enumerate(zip(self.names, kinds, strict=True))
        }

    def _as_column(self, name: str) -> Stored:
        if self.shape[1] != 1:
            raise Error(f"{name} must be one column, not {self.shape[1]}")
        return self._columns().popitem()[1]

    def __len__(self) -> int:
        return int(library.data_row_count(self._handle))

    def __getitem__(self, names: str | int | Sequence[str | int]) -> "Table":
        if isinstance(names, slice):
            raise Error("a table is indexed by the names of columns, not by a slice")
        columns = names_of(names)
        if not columns:
            return Table({})
        return Table._of(self._declared({"columns": columns}), self._keys)

    def __contains__(self, name: object) -> bool:
        return str(name) in self.names

    # Without this, Python would iterate by asking for the columns 0, 1, 2 and so on.
    __iter__ = None

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        values = np.empty(self.shape, order="F")
        for j, column in enumerate(values.T):
            call(library.data_values, self._handle, j, column.ctypes.data, 1)
        return np.asarray(values[:, 0] if self.shape[1] == 1 else values, dtype=dtype)

    def __getstate__(self) -> dict[str, Any]:
        description = self.describe()
        roles = list(zip(self.names, description["columns"]["role"], strict=True))
        declarations = {
            key: [name for name, role in roles if role == wanted] or None
            for key, wanted in (("dates", "date"), ("include", "variable"))
        }
        state = {"columns": self._columns(), "declarations": declarations, "keys": self._keys}
        return {**state, "notes": description.warnings}

    def __setstate__(self, state: dict[str, Any]) -> None:
        append_all(handle := Data(), state["columns"], "table", numbered=True)
        self._handle = Table._of(handle)._declared(state["declarations"])
        self._keys, self._carried_notes = state["keys"], state["notes"]

    def _blocks(self) -> list[Block]:
        return self.describe()._blocks()


@documented(call="read")
def read_csv(path: FilePath, **options: object) -> Table:
    """Reads a table of comma-, semicolon-, tab- or space-separated values."""
    return Table._of(run(library.data_free, library.data_read, options, encode_path(path)))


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


def loaded(values: Any, options: Options) -> tuple[Table, Options]:
    """The table that `values` stands for, and the options that reading it has not used."""
    if isinstance(values, Table):
        return values, options
    if isinstance(values, (str, os.PathLike)):
        reading, remaining = split(options, reader_keys())
        reading |= split(options, STEERING_KEYS)[0] | _keeping_time_and_group(options)
        return read_csv(values, **reading), remaining
    handle = Data()
    keys = append_all(handle, values, "table", numbered=True)
    if not {"na", "categorical"} & options.keys():
        warn_of_stray_words(handle)
    if handle.dates:
        handle = Table._of(handle)._declared({"dates": handle.dates})
    return Table._of(handle, {str(key): key for key in keys}), options
