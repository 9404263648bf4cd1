"""What to adjust for, and the average effect of one variable on another."""

from collections.abc import Hashable
from typing import Any

from causant._arguments import table_result
from causant._calls import result_of
from causant._graph import as_graph
from causant._library import encode, encode_choice, library
from causant._methods import documented
from causant._options import names_of
from causant._result import Result


@documented(call="adjustment")
def adjustment(
    graph: Any, x: Hashable, y: Hashable, given: Any = None, **options: object
) -> Result:
    """The `optimal`, `minimal` and `parents` sets to adjust for in the effect of `x` on `y`.

    With `given`, it also says whether that set is `valid`, and if not the `reason`.
    """
    settings = {"given": None if given is None else names_of(given), **options}
    arguments = as_graph(graph)._graph, encode(str(x)), encode(str(y))
    return result_of(library.graph_adjustment, settings, *arguments)


@documented("effect", call="effect")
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
    settings = {**options, "graph": graph, "given": None if given is None else names_of(given)}
    arguments = encode(str(x)), encode(str(y)), encode_choice(method)
    return table_result(library.effect_estimate, table, settings, *arguments)
