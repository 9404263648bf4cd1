"""Tests on time series."""

from collections.abc import Callable
from typing import Any

from causant._dependence import method_name
from causant._interrupt import interruptible
from causant._library import Error, Handle, library
from causant._methods import add_help
from causant._options import Options, options_handle
from causant._result import Result
from causant._table import Table, as_variable


def _index(time: Any, group: Any) -> tuple[Handle | None, dict[str, str]]:
    """The table of times and groups, and the options that name its columns."""
    columns = {key: each for key, each in (("time", time), ("group", group)) if each is not None}
    for key, values in columns.items():
        if isinstance(values, str):
            raise Error(f"{key} must hold values, not a name: pass table[{values!r}]")
        if isinstance(values, Table):
            columns[key] = _cells(values, key)
    return Table(columns)._handle if columns else None, {key: key for key in columns}


def _cells(column: Table, key: str) -> Any:
    """Labels stay labels, unless their codes give their order."""
    if column.shape[1] != 1:
        raise Error(f"{key} must be one column, not {column.shape[1]}")
    codes = column.__array__()
    if column.describe().columns["kind"][0] != "categorical":
        return codes
    labels = column.labels(column.names[0])
    return [labels[int(code)] if code == code else None for code in codes]


def _run(
    function: Callable[..., int],
    series: list[Handle | None],
    time: Any,
    group: Any,
    method: str | None,
    options: Options,
) -> Result:
    index, names = _index(time, group)
    settings = options_handle({**options, **names})
    arguments = *series, index, method_name(method), settings
    return Result(
        interruptible(lambda: Handle(library.result_free, function, *arguments), settings)
    )


def granger(
    cause: Any,
    effect: Any,
    given: Any = None,
    method: str | None = None,
    *,
    time: Any = None,
    group: Any = None,
    **options: object,
) -> Result:
    """Tests whether the past of `cause` bears on `effect`, given the past of `effect` and `given`.

    `time` and `group` hold a value for each row. The result has `statistic`, `p_value`, `lags`
    and `n`.
    """
    series: list[Handle | None] = [as_variable(cause, "cause"), as_variable(effect, "effect")]
    series.append(None if given is None else as_variable(given, "given"))
    return _run(library.series_granger, series, time, group, method, options)


def series_test(
    x: Any,
    y: Any,
    method: str | None = None,
    *,
    time: Any = None,
    group: Any = None,
    **options: object,
) -> Result:
    """Tests whether two autocorrelated series are independent, at every lag up to `lags`.

    `time` and `group` hold a value for each row. The result has the family-wise `p_value`, the
    strongest `lag`, which is positive where `x` leads, and the table `by_lag`.
    """
    series: list[Handle | None] = [as_variable(x, "x"), as_variable(y, "y")]
    return _run(library.series_test, series, time, group, method, options)


add_help(granger, "granger", "granger_test")
add_help(series_test, "series-test", "series_test")
