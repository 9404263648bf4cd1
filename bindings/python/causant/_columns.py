"""Python's containers as the library's columns."""

import ctypes
import datetime
import decimal
import numbers
import re
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from causant._frames import Coded, frame_columns, is_series, name_of, plain_column
from causant._library import (
    Error,
    Function,
    Handle,
    call,
    decode,
    encode,
    library,
    text_array,
    texts_of,
    warn,
)

CONTINUOUS, ORDINAL, CATEGORICAL = range(3)
_NUMBERS = (numbers.Real, decimal.Decimal)
_FLAGS = (bool, np.bool_)
_NUMERAL = re.compile(r"\s*[-+]?[\d.,]+(e[-+]?\d+)?\s*", re.IGNORECASE)
_FEW_LABELS = 10
_DOUBLE_RANGE_BITS = 1023
_APPENDERS: dict[np.dtype[Any], Function] = {
    np.dtype(np.float64): library.data_append_f64,
    np.dtype(np.float32): library.data_append_f32,
    np.dtype(np.int64): library.data_append_i64,
    np.dtype(np.int32): library.data_append_i32,
}


@dataclass
class Stored:
    """A column as the library holds it: numbers, or the codes of its labels."""

    values: NDArray[np.float64]
    labels: list[str]
    kind: int

    def codes(self) -> NDArray[np.int32]:
        return np.where(np.isfinite(self.values), self.values, -1).astype(np.int32)


class Data(Handle):
    """A table being built, and which of its columns came as `dates`, or as plain `texts`."""

    __slots__ = ("dates", "texts")

    def __init__(self, create: Function = library.data_create, *arguments: object) -> None:
        super().__init__(library.data_free, create, *arguments)
        self.dates: list[str] = []
        self.texts: set[str] = set()


def _refuse_rounded(integers: Iterable[Any], name: str) -> None:
    """The library's own check, for integers that cannot reach it as such."""
    for integer in map(int, integers):
        if integer.bit_length() > _DOUBLE_RANGE_BITS or float(integer) != integer:
            message = f"column {name!r} holds an integer that a double would round"
            raise Error(f"{message}; convert it to floats or to text", "bad_data")


def _append_numbers(
    data: Data, names: list[str], block: NDArray[Any], kind: int = CONTINUOUS
) -> None:
    """Appends a vector or a matrix, which the library copies from where it lies."""
    if block.dtype not in _APPENDERS:
        # Integers go as such, so that the library can refuse those that a double would round.
        exact = block.dtype.kind in "iu" and int(block.max(initial=0)) < 2**63
        if block.dtype.kind == "u" and not exact:
            for name, column in zip(names, block.reshape(len(block), -1).T, strict=True):
                _refuse_rounded(column, name)
        block = block.astype(np.int64 if exact else np.float64)
    elif not block.flags.aligned:
        block = block.copy()
    strides = block.strides[0] // block.itemsize, block.strides[-1] // block.itemsize
    layout = block.ctypes.data, len(block), len(names), *strides
    call(_APPENDERS[block.dtype], data, text_array(names), *layout, kind)


def _append_labels(data: Data, name: str, codes: Any, labels: list[str], kind: int) -> None:
    codes = np.ascontiguousarray(codes, dtype=np.int32)
    listed = text_array(labels), len(labels)
    column = encode(name), codes.ctypes.data, len(codes), 1
    call(library.data_append_labels, data, *column, *listed, kind)


def _label(cell: object) -> str:
    if isinstance(cell, _FLAGS):
        return "true" if cell else "false"
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)


def _is_missing(cell: object) -> bool:
    # pandas' NA is neither equal nor unequal to itself.
    return cell is None or type(cell).__name__ == "NAType" or bool(cell != cell)


def _in_utc(moment: datetime.date | None) -> datetime.date | None:
    if isinstance(moment, datetime.datetime) and moment.tzinfo:
        return moment.astimezone(datetime.UTC).replace(tzinfo=None)
    return moment


def _span(cell: datetime.time | datetime.timedelta | None) -> datetime.timedelta | None:
    if not isinstance(cell, datetime.time):
        return cell
    return datetime.datetime.combine(datetime.date.min, cell, None) - datetime.datetime.min


def _append_cells(data: Data, name: str, given: Iterable[object]) -> None:
    """Appends Python objects: as numbers or times if all of them are, and otherwise as labels."""
    cells: list[Any] = []
    for row, cell in enumerate(given):
        if isinstance(cell, (list, dict, np.ndarray, complex)):
            kind = type(cell).__name__
            raise Error(f"row {row}, column {name!r} is a {kind}, not a number or a label")
        cells.append(None if _is_missing(cell) else cell)
    types = set(map(type, cells)) - {type(None)}
    if types in ({np.datetime64}, {np.timedelta64}):
        missing = types.pop()("NaT")
        _append_array(data, name, np.array([missing if cell is None else cell for cell in cells]))
    elif bool not in types and all(issubclass(each, _NUMBERS) for each in types):
        _refuse_rounded([cell for cell in cells if isinstance(cell, numbers.Integral)], name)
        _append_numbers(data, [name], np.array(cells, dtype=np.float64))
    elif all(issubclass(each, datetime.date) for each in types):
        append_column(data, name, np.array(list(map(_in_utc, cells)), "datetime64[us]"))
    elif all(issubclass(each, (datetime.time, datetime.timedelta)) for each in types):
        append_column(data, name, np.array(list(map(_span, cells)), "timedelta64[us]"))
    else:
        texts = [None if cell is None else encode(_label(cell)) for cell in cells]
        listed = (ctypes.c_char_p * len(texts))(*texts)
        call(library.data_append_text, data, encode(name), listed, len(texts))
        data.texts.add(name)


def _as_array(values: Any, name: str) -> NDArray[Any]:
    if isinstance(values, np.ma.MaskedArray):
        if values.dtype.kind in "mM":
            return np.where(values.mask, np.array("NaT", values.dtype), values.data)
        if values.dtype.kind not in "iuf":
            return np.array(values.tolist(), dtype=object)
        if values.dtype.kind != "f" and values.ndim == 1:
            # NaN makes doubles of them, so first let the library refuse those that would round.
            _append_numbers(Data(), [name], values.filled(0))
        return np.where(values.mask, np.nan, values.data)
    try:
        array = np.asarray(values)
    except ValueError as failure:
        raise Error(f"{name}: the rows differ in length", "bad_data") from failure
    # NumPy turns every cell into text when one is, NaN too.
    if array.dtype.kind in "US" and not isinstance(values, np.ndarray):
        return np.asarray(values, dtype=object)
    return array


def append_column(data: Data, name: str, values: Any) -> None:
    column = values._as_column(name) if hasattr(values, "_as_column") else plain_column(values)
    if isinstance(column, Coded):
        kind = ORDINAL if column.ordered else CATEGORICAL
        _append_labels(data, name, column.codes, list(map(_label, column.labels)), kind)
        if column.is_plain_text:
            data.texts.add(name)
    elif not isinstance(column, Stored):
        _append_array(data, name, _as_array(column, name))
    elif column.labels:
        _append_labels(data, name, column.codes(), column.labels, column.kind)
    else:
        _append_numbers(data, [name], column.values, column.kind)


def _append_array(data: Data, name: str, array: NDArray[Any]) -> None:
    if array.ndim != 1:
        raise Error(f"column {name!r} must have one dimension, not {array.ndim}")
    if array.dtype.kind in "iuf":
        _append_numbers(data, [name], array)
    elif array.dtype.kind == "b":
        _append_labels(data, name, array, ["false", "true"], CATEGORICAL)
    elif array.dtype.kind in "mM":
        span = array - np.datetime64("1970-01-01") if array.dtype.kind == "M" else array
        # Microseconds reach any date, but would cut short durations.
        unit = "ns" if np.datetime_data(span.dtype)[0] == "ns" and array.dtype.kind == "m" else "us"
        _append_numbers(data, [name], span.astype(f"timedelta64[{unit}]") / np.timedelta64(1, "D"))
        if array.dtype.kind == "M":
            data.dates.append(name)
    else:
        _append_cells(data, name, array.tolist())


def _named_columns(values: Any) -> Iterable[tuple[Hashable, Any]] | None:
    if isinstance(values, Mapping):
        return values.items()
    if isinstance(values, np.ndarray) and values.dtype.names:
        return [(name, values[name]) for name in values.dtype.names]
    return frame_columns(values)


def append_all(data: Data, values: Any, argument: str, numbered: bool) -> list[Hashable]:
    """Appends every column of `values`, and returns what the caller calls them.

    Columns without names are `numbered` from 0, or else named after the `argument`.
    """
    if type(values) is not np.ndarray or values.dtype.names:
        if (columns := _named_columns(values)) is not None:
            keys = []
            for key, column in columns:
                append_column(data, str(key), column)
                keys.append(key)
            return keys
        if is_series(values):
            name = 0 if numbered else name_of(values)
            append_column(data, argument if name is None else str(name), values)
            return [name]
        values = _as_array(values, argument)
    if values.ndim not in (1, 2):
        shape = (
            f"{values.ndim} dimensions" if values.ndim else f"one {type(values.item()).__name__}"
        )
        raise Error(f"{argument} must be a column or a table, not {shape}")
    width = 1 if values.ndim == 1 else values.shape[1]
    if numbered:
        names = [str(j) for j in range(width)]
    else:
        names = [argument] if values.ndim == 1 else [f"{argument}[{j}]" for j in range(width)]
    if values.dtype.kind in "iuf":
        _append_numbers(data, names, values)
    else:
        for name, column in zip(names, values.reshape(len(values), width).T, strict=True):
            append_column(data, name, column)
    return list(range(width))


def labels_of(data: Handle, column: int) -> list[str]:
    return texts_of(library.data_label_count, library.data_label, data, column)


def _look_measured(numerals: list[str], rows: int) -> bool:
    """Whole numbers that repeat, such as years or postcodes, may well be meant as labels."""
    return 2 * len(numerals) > rows or any("." in each or "," in each for each in numerals)


def warn_of_stray_words(data: Data) -> None:
    """pandas reads a column of numbers as text if one cell is a word."""
    for column in range(library.data_column_count(data)):
        if library.data_label_count(data, column) <= _FEW_LABELS:
            continue
        labels = labels_of(data, column)
        words = [label for label in labels if not _NUMERAL.fullmatch(label)]
        name = decode(library.data_column_name(data, column))
        if 0 < len(words) < len(labels) / 2:
            message = (
                f"column {name!r} holds numbers but also {words[0]!r}, so it counts as labels; "
                "declare that with `categorical`, or the word as a missing cell with `na`"
            )
            warn([message])
        elif (
            not words
            and name in data.texts
            and _look_measured(labels, library.data_row_count(data))
        ):
            message = (
                f"column {name!r} holds numbers as text, so it counts as labels; convert it, or "
                "declare that with `categorical`"
            )
            warn([message])
