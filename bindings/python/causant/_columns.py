"""Python's containers as the library's columns."""

import datetime
import decimal
import numbers
import re
import warnings
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from causant._library import DataWarning, Error, Handle, call, decode, encode, library, text_array

CONTINUOUS, ORDINAL, CATEGORICAL = range(3)
_NUMBERS = (numbers.Real, decimal.Decimal)
_FLAGS = (bool, np.bool_)
_NUMERAL = re.compile(r"\s*[-+]?[\d.,]+(e[-+]?\d+)?\s*", re.IGNORECASE)
_FEW_LABELS = 10


def _append_numbers(data: Handle, names: list[str], block: NDArray[Any]) -> None:
    """Appends a vector or a matrix, which the library copies from where it lies."""
    # Integers go as such, so that the library can refuse those that a double would round.
    exact = block.dtype.kind in "iu" and np.can_cast(block.dtype, np.int64)
    block = block.astype(np.int64 if exact else np.float64, copy=False)
    if not block.flags.aligned:
        block = block.copy()
    call(
        library.data_append_i64 if exact else library.data_append_f64,
        data,
        text_array(names),
        block.ctypes.data,
        len(block),
        len(names),
        block.strides[0] // 8,
        block.strides[-1] // 8,
        CONTINUOUS,
    )


def append_labels(data: Handle, name: str, codes: Any, labels: list[str], kind: int) -> None:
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


def _append_cells(data: Handle, name: str, given: Iterable[object]) -> None:
    """Appends Python objects: as numbers or dates if all of them are, and otherwise as labels."""
    cells: list[Any] = []
    for row, cell in enumerate(given):
        if isinstance(cell, (list, dict, np.ndarray, complex)):
            kind = type(cell).__name__
            raise Error(f"row {row}, column {name!r} is a {kind}, not a number or a label")
        cells.append(None if _is_missing(cell) else cell)
    types = set(map(type, cells)) - {type(None)}
    if bool not in types and all(issubclass(each, _NUMBERS) for each in types):
        _append_numbers(data, [name], np.array(cells, dtype=np.float64))
    elif all(issubclass(each, datetime.date) for each in types):
        append_column(data, name, np.array([_in_utc(cell) for cell in cells], "datetime64[us]"))
    else:
        code_of: dict[str, int] = {}
        codes = [-1 if c is None else code_of.setdefault(_label(c), len(code_of)) for c in cells]
        append_labels(data, name, codes, list(code_of), CATEGORICAL)


def _in_utc(moment: datetime.date | None) -> datetime.date | None:
    if isinstance(moment, datetime.datetime) and moment.tzinfo:
        return moment.astimezone(datetime.timezone.utc).replace(tzinfo=None)
    return moment


def as_array(values: Any, name: str) -> NDArray[Any]:
    if isinstance(values, np.ma.MaskedArray):
        if values.dtype.kind in "iuf":
            return np.where(values.mask, np.nan, values.data)
        return np.array(values.tolist(), dtype=object)
    try:
        array = np.asarray(values)
    except ValueError as failure:
        raise Error(f"{name}: the rows differ in length", "bad_data") from failure
    # NumPy turns every cell into text when one is, NaN too.
    if array.dtype.kind in "US" and not isinstance(values, np.ndarray):
        return np.asarray(values, dtype=object)
    return array


def append_column(data: Handle, name: str, values: Any) -> None:
    categories = getattr(values, "cat", values)
    if hasattr(categories, "categories"):
        labels = [_label(label) for label in categories.categories]
        kind = ORDINAL if categories.ordered else CATEGORICAL
        append_labels(data, name, categories.codes, labels, kind)
        return
    array = as_array(values, name)
    if array.ndim != 1:
        raise Error(f"column {name!r} must have one dimension, not {array.ndim}")
    if array.dtype.kind in "iuf":
        _append_numbers(data, [name], array)
    elif array.dtype.kind == "b":
        append_labels(data, name, array, ["false", "true"], CATEGORICAL)
    elif array.dtype.kind in "mM":
        span = array - np.datetime64("1970-01-01") if array.dtype.kind == "M" else array
        _append_numbers(data, [name], span.astype("timedelta64[us]") / np.timedelta64(1, "D"))
    else:
        _append_cells(data, name, array.tolist())


def _named_columns(values: Any) -> Iterable[tuple[Hashable, Any]] | None:
    if isinstance(values, Mapping):
        return values.items()
    if hasattr(values, "columns"):
        if hasattr(values, "items"):
            return values.items()  # type: ignore[no-any-return]
        return [(name, values[name]) for name in values.columns]
    if isinstance(values, np.ndarray) and values.dtype.names:
        return [(name, values[name]) for name in values.dtype.names]
    return None


def append_all(data: Handle, values: Any, argument: str, numbered: bool) -> list[Hashable]:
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
        if getattr(values, "ndim", None) == 1 and not numbered:
            name = getattr(values, "name", None)
            append_column(data, argument if name is None else str(name), values)
            return [name]
        values = as_array(values, argument)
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
    count = library.data_label_count(data, column)
    return [decode(library.data_label(data, column, code)) for code in range(count)]


def warn_of_stray_words(data: Handle) -> None:
    """pandas reads a column of numbers as text if one cell is a word."""
    for column in range(library.data_column_count(data)):
        if library.data_label_count(data, column) <= _FEW_LABELS:
            continue
        labels = labels_of(data, column)
        words = [label for label in labels if not _NUMERAL.fullmatch(label)]
        if 0 < len(words) < len(labels) / 2:
            message = (
                f"column {decode(library.data_column_name(data, column))!r} holds numbers but also "
                f"{words[0]!r}, so it counts as labels; declare that with `categorical`, or the "
                "word as a missing cell with `na`"
            )
            warnings.warn(message, DataWarning, stacklevel=4)
