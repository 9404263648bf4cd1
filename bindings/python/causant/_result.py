"""Results, read from the library key by key as they are asked for."""

import ctypes
import json
import math
from collections.abc import Iterator
from ctypes import byref, c_char_p, c_double, c_int32, c_int64, c_void_p
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from causant import _matrices
from causant._library import (
    Error,
    Function,
    Handle,
    buffer_text,
    call,
    decode,
    encode,
    library,
    texts_of,
)
from causant._printing import Block, Fields, Grid, Notes, Printable
from causant._records import Records

_INTEGER, _REAL, _TEXT, _INTEGERS, _REALS, _TEXTS, _RESULT, _RECORDS, _HANDLE = range(9)
# The first of these that a result has is its main table.
_MAIN_TABLES = (
    *("dependences", "pairs", "edges", "independences", "steps", "by_lag", "changes"),
    *("methods", "columns"),
)
_SHOWN_COLUMNS = 10


def _scalar(reader: Function, kind: Any, result: Handle, *where: object) -> Any:
    value = kind()
    call(reader, result, *where, byref(value))
    return value.value


def _shape(result: Handle, key: bytes) -> tuple[int, ...]:
    rows, columns = c_int64(), c_int64()
    call(library.result_shape, result, key, byref(rows), byref(columns))
    return (rows.value, columns.value) if columns.value else (rows.value,)


def _numbers(reader: Function, dtype: type[np.generic], result: Handle, key: bytes) -> NDArray[Any]:
    cells = c_void_p()
    call(reader, result, key, byref(cells), None)
    array = np.empty(_shape(result, key), dtype)
    if array.size:
        ctypes.memmove(array.ctypes.data, cells, array.nbytes)
    return array


def _texts(result: Handle, key: bytes) -> Any:
    texts = np.empty(_shape(result, key), object)
    for i in range(texts.size):
        texts.flat[i] = decode(_scalar(library.result_text_at, c_char_p, result, key, i))
    return texts.tolist()


def _type(result: Handle, key: bytes) -> int | None:
    """None if there is no such value. A handle is none: its own class offers it."""
    code = c_int32()
    failed = library.result_type(result, key, byref(code), None)
    return None if failed or code.value == _HANDLE else code.value


def _value(result: Handle, key: bytes, code: int) -> Any:
    if code == _REAL:
        return _scalar(library.result_real, c_double, result, key)
    if code == _INTEGER:
        return _scalar(library.result_integer, c_int64, result, key)
    if code == _TEXT:
        return decode(_scalar(library.result_text, c_char_p, result, key))
    if code == _REALS:
        return _numbers(library.result_reals, np.float64, result, key)
    if code == _INTEGERS:
        return _numbers(library.result_integers, np.int64, result, key)
    if code == _TEXTS:
        return _texts(result, key)
    inner = Result(Handle(library.result_free, library.result_inner, result, key))
    return Records({name: inner[name] for name in inner}) if code == _RECORDS else inner


def _for_json(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, Records):
        value = list(value.rows())
    if isinstance(value, (dict, Result)):
        return {key: _for_json(value[key]) for key in value}
    if isinstance(value, list):
        return [_for_json(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


class Result(Printable):
    """What a call found: named values, as attributes or as items, and the list `warnings`."""

    def __init__(self, handle: Handle) -> None:
        self._handle: Handle | None = handle
        self._values: dict[str, Any] = {}
        self._keys: list[str] = []
        self._json = ""
        self.warnings = texts_of(library.result_warning_count, library.result_warning, handle)

    @classmethod
    def _of(cls, values: dict[str, Any], warnings: list[str]) -> Self:
        """One that is put together in Python, from the values of others."""
        result = cls.__new__(cls)
        result._handle, result._values, result._keys = None, values, list(values)
        result._json, result.warnings = "", warnings
        return result

    def keys(self) -> list[str]:
        """The names of its values."""
        if not self._keys and self._handle:
            keys = texts_of(library.result_key_count, library.result_key, self._handle)
            self._keys = [key for key in keys if _type(self._handle, encode(key)) is not None]
        return list(self._keys)

    def to_json(self) -> str:
        """What the command line prints with --json."""
        if self._handle:
            return buffer_text(library.result_to_json, self._handle)
        return self._json or json.dumps({**_for_json(self), "warnings": self.warnings}, indent=2)

    def to_pandas(self, key: str | None = None) -> Any:
        """A pandas DataFrame of the table, matrix or list under `key`.

        Without a key it is the main table, such as a screen's `pairs` or a graph's `edges`; without
        one, a single row of its numbers and texts. Columns' names label a matrix's rows.
        """
        records, names = self._tabulated(key)
        frame = records.to_pandas()
        return frame if names is None else frame.set_axis(names)

    def to_polars(self, key: str | None = None) -> Any:
        """As `to_pandas`, for Polars. The names of a matrix's rows come first, as `name`."""
        return _matrices.with_names(*self._tabulated(key)).to_polars()

    def _tabulated(self, key: str | None) -> tuple[Records, list[str] | None]:
        """The table, and the names of its rows if they have any."""
        if key is None:
            tables = (self[each] for each in _MAIN_TABLES if each in self)
            if main := [table for table in tables if isinstance(table, Records)]:
                return main[0], None
            values = {**self}.items()
            return Records({name: [value] for name, value in values if np.isscalar(value)}), None
        if key not in self:
            raise Error(self._lacks(key))
        if isinstance(self[key], Result):
            return self[key]._tabulated(None)  # type: ignore[no-any-return]
        return _matrices.tabulated(self, key)

    def _lacks(self, key: str) -> str:
        return f"the result has no {key!r}, only {', '.join(self.keys())}"

    def __getitem__(self, key: str) -> Any:
        if key not in self._values and self._handle and isinstance(key, str):
            name = encode(key)
            if (code := _type(self._handle, name)) is not None:
                self._values[key] = _value(self._handle, name, code)
        if key not in self._values:
            raise KeyError(self._lacks(key))
        return self._values[key]

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_"):
            raise AttributeError(key)
        try:
            return self[key]
        except KeyError:
            raise AttributeError(self._lacks(key)) from None

    def __contains__(self, key: object) -> bool:
        return key in self.keys()

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.keys()]

    def __getstate__(self) -> dict[str, Any]:
        read = {"_keys": self.keys(), "_values": {**self}, "_json": self.to_json()}
        return {**vars(self), **read, "_handle": None}

    def _blocks(self) -> list[Block]:
        """The warnings, then a line for each value, then the tables."""
        fields: dict[str, Any] = {}
        grids: list[Block] = []
        for key, value in {**self}.items():
            if isinstance(value, Records):
                grids.append(Grid(key, value))
            elif _matrices.is_loadings(self, key) and value.shape[1] <= _SHOWN_COLUMNS:
                grids.append(Grid(key, _matrices.with_names(*_matrices.tabulated(self, key))))
            else:
                fields[key] = {**value} if isinstance(value, Result) else value
        return [Notes("warning: ", self.warnings), Fields(fields), *grids]


def plain_result(function: Function, *arguments: object) -> Result:
    """Of a call that takes no options."""
    return Result(Handle(library.result_free, function, *arguments))
