"""A result's matrices and lists as tables, labelled where they follow its columns' `names`."""

from collections.abc import Container
from typing import TYPE_CHECKING

import numpy as np

from causant._records import Records

if TYPE_CHECKING:
    from causant._result import Result

# Matrices with a row for each column of the data, and the key of those columns' names.
_LOADINGS = {"weights": "names", "loadings": "names", "weights_y": "names_y"}


def unused(name: str, taken: Container[str]) -> str:
    while name in taken:
        name += "_"
    return name


def is_loadings(result: "Result", key: str) -> bool:
    if key not in _LOADINGS or _LOADINGS[key] not in result:
        return False
    return np.ndim(result[key]) == 2 and len(result[key]) == len(result[_LOADINGS[key]])


def tabulated(result: "Result", key: str) -> tuple[Records, list[str] | None]:
    """The value as a table, and the names of its rows if they have any."""
    value = result[key]
    if isinstance(value, Records):
        return value, None
    if np.isscalar(value):
        return Records({key: [value]}), None
    is_by_pair = "names" in result and "pairs" in result and len(value) == len(result["names"])
    names = result["names"] if is_by_pair else None
    if np.ndim(value) == 1:
        return Records({key: value}), names
    columns = np.asarray(value).T
    header = names or map(str, range(len(columns)))
    if is_loadings(result, key):
        names = result[_LOADINGS[key]]
    return Records(zip(header, columns, strict=True)), names


def with_names(records: Records, names: list[str] | None) -> Records:
    return records if names is None else Records({unused("name", records): names, **records})
