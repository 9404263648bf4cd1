"""Causal graphs, and the analysis of a whole table."""

from collections.abc import Hashable
from typing import Any

from causant._arguments import as_table, noted
from causant._calls import run
from causant._graph import Graph, GraphMethods
from causant._library import Function, Handle, encode_choice, library
from causant._methods import documented
from causant._options import Options
from causant._printing import Block, Grid, Notes
from causant._result import Result

_SHOWN_PAIRS = 20


class GraphResult(Result, GraphMethods):
    """A result that holds a causal graph. `result["edges"]` has the evidence for each edge."""

    def __init__(self, handle: Handle, graph: Handle, keys: dict[str, Hashable]) -> None:
        super().__init__(handle)
        self._graph, self._node_keys = graph, keys

    @property
    def graph(self) -> Graph:
        """The graph alone."""
        return Graph._of(self._graph, self._node_keys)

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "_graph": self.graph}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _graph=state["_graph"]._graph)

    def _grid(self, title: str, key: str, fields: str, limit: int | None = None) -> Grid:
        columns = self[key]
        return Grid(
            title, {name: columns[name] for name in fields.split() if name in columns}, limit
        )

    def _blocks(self) -> list[Block]:
        is_analysis = "dependences" in self
        blocks: list[Block] = [Notes("", [f"{self['n']} rows"])]
        if is_analysis:
            blocks.append(self._grid("Columns", "columns", "name kind distinct missing note"))
        bounds = [text for text in getattr(self, "bounds", []) if text not in self.warnings]
        blocks += [Notes("warning: ", self.warnings), Notes("bound: ", bounds)]
        if is_analysis:
            title = f"Dependences, by {self['measure']}"
            fields = "x y effect p_value log_p_value q_value n"
            blocks.append(self._grid(title, "dependences", fields, _SHOWN_PAIRS))
        title = f"Edges, by {self['search' if is_analysis else 'method']}"
        title += f" with {self['test']}" if "test" in self else ""
        blocks.append(Grid(title, self["edges"], None))
        if "suggestions" in self and self["suggestions"]["from"]:
            title = f"Suggestions for the open edges, by {self['direction']}"
            fields = "from to suggested probability n reason"
            blocks.append(self._grid(title, "suggestions", fields))
        return blocks


def searched(
    function: Function,
    options: Options,
    source: Handle,
    method: str | None,
    keys: dict[str, Hashable],
) -> GraphResult:
    """Of a call that makes a graph."""
    graph = run(library.graph_free, function, options, source, encode_choice(method))
    return GraphResult(Handle(library.result_free, library.graph_describe, graph), graph, keys)


def analyzed(
    function: Function, options: Options, source: Handle, keys: dict[str, Hashable]
) -> GraphResult:
    """Of a call that makes a result with a graph in it."""
    result = run(library.result_free, function, options, source)
    graph = Handle(library.graph_free, library.result_graph, result, b"graph")
    return GraphResult(result, graph, keys)


@documented("search", "conditional_test")
def discover(table: Any, method: str | None = None, **options: object) -> GraphResult:
    """Learns a causal graph whose nodes are the table's columns."""
    data, remaining = as_table(table, options)
    return noted(
        searched(library.graph_discover, remaining, data._handle, method, data._keys), data
    )


@documented(call="analyze")
def analyze(table: Any, **options: object) -> GraphResult:
    """Checks a table, ranks the `dependences` of all its pairs, and learns its causal graph."""
    data, remaining = as_table(table, options)
    return noted(analyzed(library.data_analyze, remaining, data._handle, data._keys), data)
