"""Tests on time series."""

from typing import Any

from causant._arguments import as_variable, not_a_name
from causant._calls import result_of
from causant._library import Function, Handle, encode_choice, library
from causant._methods import documented
from causant._options import Options
from causant._result import Result
from causant._table import Table


def _run(
    function: Function,
    series: list[Handle | None],
    time: Any,
    group: Any,
    method: str | None,
    options: Options,
) -> Result:
    columns = {key: each for key, each in (("time", time), ("group", group)) if each is not None}
    for key, values in columns.items():
        if isinstance(values, str):
            raise not_a_name(key, values)
    index = Table(columns)._handle if columns else None
    settings = {**options, **{key: key for key in columns}}
    return result_of(function, settings, *series, index, encode_choice(method))


@documented("granger_test", call="granger")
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


@documented("series_test", call="series-test")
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
