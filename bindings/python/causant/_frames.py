"""Columns of pandas and Polars, which are known by their types' modules and never imported."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from causant._library import Error


@dataclass
class Coded:
    """A column of positions in `labels`, with -1 for a missing cell."""

    codes: Any
    labels: Iterable[object]
    ordered: bool
    is_plain_text: bool = False


def _is_from(package: str, values: object) -> bool:
    return any(each.__module__.partition(".")[0] == package for each in type(values).__mro__)


def _from_pandas(column: Any) -> Any:
    is_text = column.dtype.name in ("str", "string")
    if is_text:
        column = column.astype("category")
    dtype = column.dtype
    if dtype.name == "category":
        return Coded(getattr(column, "cat", column).codes, dtype.categories, dtype.ordered, is_text)
    if getattr(dtype, "tz", None):
        return column.to_numpy("datetime64[us]")
    if dtype.kind in "iu" and hasattr(dtype, "numpy_dtype"):
        return np.ma.array(column.to_numpy(dtype.numpy_dtype, na_value=0), mask=column.isna())
    return column


def _from_polars(column: Any) -> Any:
    kind = column.dtype.base_type().__name__
    if kind in ("String", "Categorical"):
        texts = column.cast(str)
        codes = texts.rank("dense").cast(int).fill_null(0).to_numpy() - 1
        return Coded(
            codes, texts.drop_nulls().unique().sort(), ordered=False, is_plain_text=kind == "String"
        )
    if kind == "Enum":
        codes = column.to_physical().cast(int).fill_null(-1).to_numpy()
        return Coded(codes, column.dtype.categories, ordered=True)
    if column.dtype.is_integer() and not kind.endswith("128"):
        if not column.null_count():
            return column.to_numpy()
        return np.ma.array(column.fill_null(0).to_numpy(), mask=column.is_null().to_numpy())
    if column.dtype.is_float() or kind in ("Boolean", "Date", "Datetime", "Duration"):
        return column.to_numpy()
    return np.fromiter(column.to_list(), object, len(column))


def plain_column(values: Any) -> Any:
    """A Series as a `Coded`, or as what NumPy takes without loss. Anything else, as it is."""
    if not hasattr(values, "dtype") or isinstance(values, np.ndarray):
        return values
    if _is_from("polars", values):
        return _from_polars(values)
    return _from_pandas(values) if _is_from("pandas", values) else values


def is_series(values: Any) -> bool:
    return getattr(values, "ndim", None) == 1 or (
        _is_from("polars", values) and hasattr(values, "dtype")
    )


def name_of(series: Any) -> Hashable:
    name: Hashable = getattr(series, "name", None)
    return None if name == "" else name


def frame_columns(values: Any) -> Iterable[tuple[Hashable, Any]] | None:
    """The named columns of a DataFrame; None for anything else."""
    if type(values).__name__ == "LazyFrame":
        raise Error("a LazyFrame holds no rows yet: pass frame.collect()")
    # A Series of pandas offers its row labels as attributes, so ask the type.
    if not hasattr(type(values), "columns"):
        return None
    if hasattr(values, "items"):
        return values.items()  # type: ignore[no-any-return]
    return [(name, values[name]) for name in getattr(values, "column_names", values.columns)]
