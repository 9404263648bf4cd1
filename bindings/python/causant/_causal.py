"""Causal graphs, and the analysis of a whole table."""

import textwrap
from typing import Any

from causant import _printing
from causant._dependence import method_name, run_on_table
from causant._graph import Graph, GraphMethods
from causant._library import Handle, library
from causant._result import Result
from causant._table import Table, as_table

_SHOWN_PAIRS = 20


class GraphResult(Result, GraphMethods):
    """A result that holds a causal graph. `result["edges"]` has the evidence for each edge."""

    def __init__(self, handle: Handle, graph: Handle, table: Table) -> None:
        super().__init__(handle)
        self.warnings[:0] = table._notes()
        self._graph = graph
        self._node_keys = table._keys

    @property
    def graph(self) -> Graph:
        """The graph alone."""
        return Graph._of(self._graph, self._node_keys)

    def __getstate__(self) -> dict[str, Any]:
        return {**super().__getstate__(), "_graph": self.graph}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _graph=state["_graph"]._graph)

    def _section(self, title: str, key: str, fields: str, limit: int | None = None) -> list[str]:
        wanted = fields.split()
        rows = [{name: row[name] for name in wanted if name in row} for row in self[key].rows()]
        return ["", f"{title}:", textwrap.indent(_printing.table(rows, limit), "  ")]

    def __repr__(self) -> str:
        is_analysis = "dependences" in self.keys()  # noqa: SIM118
        lines = [f"{self['n']} rows"]
        if is_analysis:
            lines += self._section("Columns", "columns", "name kind distinct missing note")
        cautions = [_printing.paragraph(text, "warning: ") for text in self.warnings]
        bounds = [text for text in getattr(self, "bounds", []) if text not in self.warnings]
        cautions += [_printing.paragraph(text, "bound: ") for text in bounds]
        lines += ["", *cautions] if cautions else []
        if is_analysis:
            title = f"Dependences, by {self['measure']}"
            fields = "x y effect p_value log_p_value q_value n"
            lines += self._section(title, "dependences", fields, _SHOWN_PAIRS)
        title = f"Edges, by {self['search' if is_analysis else 'method']}"
        title += f" with {self['test']}" if hasattr(self, "test") else ""
        lines += self._section(title, "edges", " ".join(self["edges"]))
        if "suggestions" in self.keys() and self["suggestions"]["from"]:  # noqa: SIM118
            title = f"Suggestions for the open edges, by {self['direction']}"
            lines += self._section(title, "suggestions", "from to suggested probability n reason")
        return "\n".join(lines)


def discover(table: Any, method: str | None = None, **options: object) -> GraphResult:
    """Learns a causal graph whose nodes are the table's columns."""
    data, remaining = as_table(table, options)
    name = method_name(method)
    graph = run_on_table(library.graph_free, library.graph_discover, data, remaining, name)
    return GraphResult(Handle(library.result_free, library.graph_describe, graph), graph, data)


def analyze(table: Any, **options: object) -> GraphResult:
    """Checks a table, ranks the `dependences` of all its pairs, and learns its causal graph."""
    data, remaining = as_table(table, options)
    result = run_on_table(library.result_free, library.data_analyze, data, remaining)
    graph = Handle(library.graph_free, library.result_graph, result, b"graph")
    return GraphResult(result, graph, data)
