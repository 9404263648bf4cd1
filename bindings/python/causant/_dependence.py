"""Measures, tests, the screen and the choice of columns."""

import ctypes
import warnings
from collections.abc import Callable
from typing import Any

from causant._interrupt import interruptible
from causant._library import DataWarning, Handle, encode, library
from causant._methods import reader_keys
from causant._options import Options, options_handle
from causant._result import Result
from causant._table import Table, as_table, as_variable

# With default options, so few values take well under a second: not worth a helper thread.
_BRIEF_CELLS = 12_000
_BRIEF_METHODS = {"pearson", "spearman", "kendall", "fisher_z", "chi_square", "kci", "rcot"}
_BRIEF_OPTIONS = {"seed", "threads", "missing"}


def method_name(method: str | None) -> bytes | None:
    return None if method is None else encode(method)


def _of_pair(
    function: Callable[..., int], x: Any, y: Any, given: Any, method: str | None, options: Options
) -> Result:
    variables = [as_variable(x, "x"), as_variable(y, "y")]
    condition = None if given is None else as_variable(given, "given")
    settings = options_handle(options)
    arguments = *variables, condition, method_name(method), settings

    def work() -> Handle:
        return Handle(library.result_free, function, *arguments)

    width = sum(map(library.data_column_count, arguments[:3]))
    is_small = width * library.data_row_count(variables[0]) <= _BRIEF_CELLS
    is_plain = method in _BRIEF_METHODS and function is not library.dependence_interval
    if is_small and is_plain and _BRIEF_OPTIONS.issuperset(options):
        return Result(work())
    return Result(interruptible(work, settings))


def run_on_table(
    free: Callable[..., None],
    function: Callable[..., int],
    table: Table,
    options: Options,
    *arguments: object,
) -> Handle:
    """The handle made by `function(table, *arguments, options)`."""
    settings = options_handle(options)
    return interruptible(
        lambda: Handle(free, function, table._handle, *arguments, settings), settings
    )


def _of_table(
    function: Callable[..., int], table: Any, method: str | None, options: Options
) -> Result:
    data, remaining = as_table(table, options)
    result = Result(
        run_on_table(library.result_free, function, data, remaining, method_name(method))
    )
    result.warnings[:0] = data._notes()
    return result


def measure(
    x: Any, y: Any, given: Any = None, method: str | None = None, **options: object
) -> float:
    """How strongly `x` and `y` depend on each other. Each may have many columns."""
    result = _of_pair(library.dependence_measure, x, y, given, method, options)
    for message in result.warnings:
        warnings.warn(message, DataWarning, stacklevel=2)
    return float(result["value"])


def test(x: Any, y: Any, given: Any = None, method: str | None = None, **options: object) -> Result:
    """Tests whether `x` and `y` are independent, given `given` if that is set.

    The result has `statistic`, `p_value`, `log_p_value` and `n`.
    """
    return _of_pair(library.dependence_test, x, y, given, method, options)


# Keeps pytest from collecting it in a module that imports it by name.
test.__test__ = False  # type: ignore[attr-defined]


def screen(table: Any, method: str | None = None, **options: object) -> Result:
    """Tests all pairs of columns, or with `target` each column against that one.

    The result has `names`; the arrays `value`, `effect`, `p_value`, `q_value` and `n`; and the
    ranked table `pairs`.
    """
    return _of_table(library.dependence_screen, table, method, options)


def select(table: Any, target: object, method: str | None = None, **options: object) -> Result:
    """Chooses the columns that `target` depends on: `selected`, and the table `steps`."""
    return _of_table(library.dependence_select, table, method, {**options, "target": target})


def interval(
    x: Any, y: Any, given: Any = None, method: str | None = None, **options: object
) -> Result:
    """A measure's `value`, with a bootstrap interval from `lower` to `upper`."""
    return _of_pair(library.dependence_interval, x, y, given, method, options)


def joint(*variables: Any, method: str | None = None, **options: object) -> Result:
    """Tests whether the variables, or the columns of a single table, are all independent."""
    if len(variables) == 1:
        table, remaining = as_table(variables[0], options)
        declarations = {key: remaining[key] for key in remaining.keys() & reader_keys()}
        remaining = {key: remaining[key] for key in remaining.keys() - declarations.keys()}
        handles = [table._declared(declarations)]
    else:
        remaining = options
        handles = [as_variable(each, f"variable {k}") for k, each in enumerate(variables)]
    listed = (ctypes.c_void_p * len(handles))(*(each._as_parameter_ for each in handles))
    settings = options_handle(remaining)
    arguments = listed, len(handles), method_name(method), settings
    return Result(
        interruptible(
            lambda: Handle(library.result_free, library.dependence_joint, *arguments), settings
        )
    )
