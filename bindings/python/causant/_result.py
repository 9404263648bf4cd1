"""Results, read from the library key by key as they are asked for."""

import ctypes
import json
import math
from collections.abc import Iterator
from ctypes import byref, c_char_p, c_double, c_int32, c_int64, c_void_p
from typing import Any

import numpy as np
from numpy.typing import NDArray

from causant import _printing
from causant._library import Handle, buffer_text, call, decode, encode, library

_INTEGER, _REAL, _TEXT, _INTEGERS, _REALS, _TEXTS, _RESULT, _RECORDS, _HANDLE = range(9)


class Records(dict[str, Any]):
    """A table, as a dict of its columns. `pandas.DataFrame(records)` converts it."""

    def rows(self) -> Iterator[dict[str, Any]]:
        """Each row as a dict."""
        columns = [
            each.tolist() if isinstance(each, np.ndarray) else each for each in self.values()
        ]
        return (dict(zip(self, row, strict=True)) for row in zip(*columns, strict=True))

    def __repr__(self) -> str:
        return _printing.table(list(self.rows()))


def _scalar(reader: Any, kind: Any, result: Handle, *where: object) -> Any:
    value = kind()
    call(reader, result, *where, byref(value))
    return value.value


def _shape(result: Handle, key: bytes) -> tuple[int, ...]:
    rows, columns = c_int64(), c_int64()
    call(library.result_shape, result, key, byref(rows), byref(columns))
    return (rows.value, columns.value) if columns.value else (rows.value,)


def _numbers(reader: Any, dtype: type[np.generic], result: Handle, key: bytes) -> NDArray[Any]:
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


def _value(result: Handle, key: bytes) -> Any:
    code = _scalar(library.result_type, c_int32, result, key)
    if code == _REAL:
        return _scalar(library.result_real, c_double, result, key)
    if code == _INTEGER:
        return _scalar(library.result_integer, c_int64, result, key)
    if code in (_TEXT, _HANDLE):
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
    if isinstance(value, dict):
        return {key: _for_json(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_for_json(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


class Result:
    """Named values, as attributes or as items, and `warnings`. Printing shows them all."""

    def __init__(self, handle: Handle) -> None:
        self._handle: Handle | None = handle
        self._values: dict[str, Any] = {}
        self._keys: list[str] = []
        self._json = ""
        count = library.result_warning_count(handle)
        self.warnings = [decode(library.result_warning(handle, i)) for i in range(count)]

    @staticmethod
    def _of(values: dict[str, Any], warnings: list[str]) -> "Result":
        """One that is put together in Python, from the values of others."""
        result = Result.__new__(Result)
        result._handle, result._values, result._keys = None, values, list(values)
        result.warnings = warnings
        result._json = json.dumps(_for_json({**result._plain(), "warnings": warnings}), indent=2)
        return result

    def keys(self) -> list[str]:
        if not self._keys and self._handle:
            for index in range(library.result_key_count(self._handle)):
                key = library.result_key(self._handle, index)
                if _scalar(library.result_type, c_int32, self._handle, key) != _HANDLE:
                    self._keys.append(decode(key))
        return list(self._keys)

    def to_json(self) -> str:
        """What the command line prints with --json."""
        return buffer_text(library.result_to_json, self._handle) if self._handle else self._json

    def __getitem__(self, key: str) -> Any:
        if key not in self._values and self._handle:
            name = encode(key)
            if library.result_type(self._handle, name, byref(c_int32()), None) == 0:
                self._values[key] = _value(self._handle, name)
        return self._values[key]

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_"):
            raise AttributeError(key)
        try:
            return self[key]
        except KeyError:
            known = ", ".join(self.keys())
            raise AttributeError(f"the result has no {key!r}, only {known}") from None

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.keys()]

    def __getstate__(self) -> dict[str, Any]:
        values = {key: self[key] for key in self}
        return {**vars(self), "_handle": None, "_values": values, "_json": self.to_json()}

    def __repr__(self) -> str:
        return _printing.result(self._plain(), self.warnings)

    def _plain(self) -> dict[str, Any]:
        """The values, with inner results as dicts and tables as lists of rows."""
        plain = {key: self[key] for key in self}
        for key, value in plain.items():
            if isinstance(value, Result):
                plain[key] = value._plain()
            elif isinstance(value, Records):
                plain[key] = _printing.Rows(value.rows())
        return plain
