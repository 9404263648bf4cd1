"""What to adjust for, and the average effect of one variable on another."""

from collections.abc import Hashable
from typing import Any

from causant._dependence import method_name, run_on_table
from causant._graph import as_graph
from causant._library import Handle, encode, library
from causant._methods import add_help
from causant._options import names_of, options_handle
from causant._result import Result
from causant._table import as_table


def adjustment(
    graph: Any, x: Hashable, y: Hashable, given: Any = None, **options: object
) -> Result:
    """The `optimal`, `minimal` and `parents` sets to adjust for in the effect of `x` on `y`.

    With `given`, it also says whether that set is `valid`, and if not the `reason`.
    """
    settings = {"given": None if given is None else names_of(given), **options}
    arguments = as_graph(graph)._graph, encode(str(x)), encode(str(y)), options_handle(settings)
    return Result(Handle(library.result_free, library.graph_adjustment, *arguments))


def effect(
    table: Any,
    x: Hashable,
    y: Hashable,
    graph: Any = None,
    given: Any = None,
    method: str | None = None,
    **options: object,
) -> Result:
    """The average `effect` of the column `x` on `y`, with an interval from `lower` to `upper`.

    It adjusts for the columns that `graph` calls for, or for those `given`. If the graph's open
    edges allow several effects, they are in `effects`, and range from `least` to `greatest`.
    """
    data, remaining = as_table(table, options)
    settings = {**remaining, "graph": graph, "given": None if given is None else names_of(given)}
    arguments = encode(str(x)), encode(str(y)), method_name(method)
    result = Result(
        run_on_table(library.result_free, library.effect_estimate, data, settings, *arguments)
    )
    result.warnings[:0] = data._notes()
    return result


add_help(adjustment, "adjustment")
add_help(effect, "effect", "effect")
