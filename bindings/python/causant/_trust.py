"""How far to trust a graph."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np

from causant._arguments import as_table, noted, table_result
from causant._calls import result_of
from causant._graph import GraphMethods, as_graph
from causant._library import Error, encode_choice, library
from causant._methods import documented
from causant._records import Records
from causant._result import Result


@documented("search", call="bootstrap")
def bootstrap(table: Any, method: str | None = None, **options: object) -> Result:
    """How often a search, with its options, finds each of the `edges` in resampled data."""
    return table_result(library.graph_bootstrap, table, options, encode_choice(method))


def _resample_range(part: Result) -> range:
    return range(first := part.settings.first_resample, first + part.settings.resamples)


def merge_bootstraps(parts: Iterable[Result]) -> Result:
    """One result from those of a `bootstrap` that was shared out by `first_resample`."""
    parts = sorted(parts, key=lambda part: _resample_range(part).start)
    if not parts:
        raise Error("there are no bootstraps to merge")
    settings = [
        {key: repr(part.settings[key]) for key in part.settings if "resample" not in key}
        for part in parts
    ]
    for k, part in enumerate(parts[1:]):
        if (part.method, part.n, settings[k + 1]) != (parts[k].method, parts[k].n, settings[k]):
            raise Error("the bootstraps differ in their method, data or options")
        if _resample_range(part).start < _resample_range(parts[k]).stop:
            raise Error("the bootstraps share resamples; give each its own first_resample")
    edges: Counter[tuple[str, str, str]] = Counter()
    pairs: Counter[frozenset[str]] = Counter()
    constant: Counter[str] = Counter()
    for part in parts:
        for edge in part["edges"].rows():
            edges[edge["from"], edge["mark"], edge["to"]] += edge["count"]
            pairs[frozenset((edge["from"], edge["to"]))] += edge["count"]
        constant.update({row["column"]: row["count"] for row in part["constant"].rows()})
    total = sum(part.resamples for part in parts)
    ranked = sorted(edges, key=lambda edge: (-edges[edge], edge))
    counts = np.array([edges[edge] for edge in ranked], np.int64)
    values = {key: parts[0][key] for key in parts[0]}
    values |= {
        "resamples": total,
        "failures": sum(part.failures for part in parts),
        "edges": Records(
            {key: [edge[k] for edge in ranked] for k, key in enumerate(["from", "mark", "to"])},
            count=counts,
            frequency=counts / total,
            adjacency=np.array([pairs[frozenset(edge[::2])] for edge in ranked]) / total,
        ),
        "constant": Records(
            column=sorted(constant),
            count=np.array([constant[name] for name in sorted(constant)], np.int64),
        ),
    }
    used = {key: parts[0].settings[key] for key in parts[0].settings}
    values["settings"] = Result._of(used | {"resamples": total + values["failures"]}, [])
    return Result._of(values, list(dict.fromkeys(text for part in parts for text in part.warnings)))


@documented("conditional_test", call="check")
def check(graph: Any, table: Any, **options: object) -> Result:
    """Tests the independences that a graph implies, and lists those that have `failed`.

    The graph may also be its file's path, a networkx graph or a list of edges.
    """
    if isinstance(table, GraphMethods):
        raise Error("the graph comes first: check(graph, table)")
    data, remaining = as_table(table, options)
    arguments = as_graph(graph)._graph, data._handle
    return noted(result_of(library.graph_check, remaining, *arguments), data)
