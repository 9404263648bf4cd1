"""Measures, tests, the screen and the choice of columns."""

from collections.abc import Hashable
from typing import Any, Literal, overload

from causant._arguments import as_declared_table, as_variable, noted, table_result
from causant._calls import brief_result_of, result_of
from causant._library import Function, HandleArray, encode_choice, library, warn
from causant._methods import documented
from causant._options import Options
from causant._result import Result
from causant._table import Table

# With default options, so few values take well under a second: not worth a helper thread.
_BRIEF_CELLS = 12_000
_BRIEF_METHODS = {"pearson", "spearman", "kendall", "fisher_z", "chi_square", "kci", "rcot"}
_BRIEF_OPTIONS = {"seed", "threads", "missing"}


def _of_pair(
    function: Function, x: Any, y: Any, given: Any, method: str | None, options: Options
) -> Result:
    variables = as_variable(x, "x"), as_variable(y, "y")
    condition = None if given is None else as_variable(given, "given")
    arguments = *variables, condition, encode_choice(method)
    width = sum(map(library.data_column_count, arguments[:3]))
    is_small = width * library.data_row_count(variables[0]) <= _BRIEF_CELLS
    is_plain = method in _BRIEF_METHODS and function is not library.dependence_interval
    is_brief = is_small and is_plain and _BRIEF_OPTIONS.issuperset(options)
    return (brief_result_of if is_brief else result_of)(function, options, *arguments)


def measured(result: Result, as_result: bool) -> float | Result:
    if as_result:
        return result
    warn(result.warnings)
    return float(result["value"])


@overload
def measure(
    x: Any,
    y: Any,
    given: Any = None,
    method: str | None = None,
    *,
    as_result: Literal[False] = False,
    **options: Any,
) -> float: ...
@overload
def measure(
    x: Any,
    y: Any,
    given: Any = None,
    method: str | None = None,
    *,
    as_result: Literal[True],
    **options: Any,
) -> Result: ...
@documented("measure")
def measure(
    x: Any,
    y: Any,
    given: Any = None,
    method: str | None = None,
    *,
    as_result: bool = False,
    **options: Any,
) -> float | Result:
    """How strongly `x` and `y` depend on each other. Each may have many columns.

    With `as_result` it gives the `value` in a result, with `n`, `settings` and the warnings.
    """
    return measured(_of_pair(library.dependence_measure, x, y, given, method, options), as_result)


@documented("measure", "conditional_test", call="test")
def test(x: Any, y: Any, given: Any = None, method: str | None = None, **options: object) -> Result:
    """Tests whether `x` and `y` are independent, given `given` if that is set.

    The result has `statistic`, `p_value`, `log_p_value` and `n`.
    """
    return _of_pair(library.dependence_test, x, y, given, method, options)


# Keeps pytest from collecting it in a module that imports it by name.
test.__test__ = False  # type: ignore[attr-defined]


@documented("measure", call="screen")
def screen(table: Any, method: str | None = None, **options: object) -> Result:
    """Tests all pairs of columns, or with `target` each column against that one.

    The result has `names`; the arrays `value`, `effect`, `p_value`, `q_value` and `n`; and the
    ranked table `pairs`.
    """
    return table_result(library.dependence_screen, table, options, encode_choice(method))


@documented("measure", call="select")
def select(table: Any, target: Hashable, method: str | None = None, **options: object) -> Result:
    """Chooses the columns that `target` depends on: `selected`, and the table `steps`."""
    settings = {**options, "target": target}
    return table_result(library.dependence_select, table, settings, encode_choice(method))


@documented("measure", call="interval")
def interval(
    x: Any, y: Any, given: Any = None, method: str | None = None, **options: object
) -> Result:
    """A measure's `value`, with a bootstrap interval from `lower` to `upper`."""
    return _of_pair(library.dependence_interval, x, y, given, method, options)


@documented("joint_test")
def joint(*variables: Any, method: str | None = None, **options: object) -> Result:
    """Tests whether the variables, or the columns of a single table, are all independent."""
    tables: list[Table] = []
    remaining: Options = options
    if len(variables) == 1:
        table, remaining = as_declared_table(variables[0], options)
        tables, handles = [table], [table._handle]
    else:
        handles = [as_variable(each, f"variable {k}") for k, each in enumerate(variables)]
    arguments = HandleArray(handles), len(handles), encode_choice(method)
    return noted(result_of(library.dependence_joint, remaining, *arguments), *tables)
