"""Causal graphs, and the analysis of a whole table."""

import textwrap
from collections.abc import Hashable
from typing import Any

from causant import _printing
from causant._dependence import method_name, run_on_table
from causant._library import Handle, buffer_text, library
from causant._result import Result
from causant._table import Table, as_table

_SHOWN_PAIRS = 20


class GraphResult(Result):
    """A result that holds a causal graph. `result["edges"]` has the evidence for each edge."""

    def __init__(self, handle: Handle, graph: Handle, table: Table) -> None:
        super().__init__(handle)
        self.warnings[:0] = table._notes()
        self._dot = buffer_text(library.graph_to_dot, graph)
        self._node_keys = table._keys

    def edges(self) -> list[tuple[Hashable, str, Hashable]]:
        """Each edge as (a, mark, b), with the columns' names, or their numbers if they have none.

        "-->" says that a causes b, and "---" that the data leave the direction open.
        """
        edges, key = self["edges"], self._node_keys.get
        ends = zip(edges["from"], edges["mark"], edges["to"], strict=True)
        return [(key(a, a), mark, key(b, b)) for a, mark, b in ends]

    def to_dot(self) -> str:
        """The graph in Graphviz's DOT language."""
        return self._dot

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
        bounds = [text for text in self["bounds"] if text not in self.warnings]
        cautions += [_printing.paragraph(text, "bound: ") for text in bounds]
        lines += ["", *cautions] if cautions else []
        if is_analysis:
            title = f"Dependences, by {self['measure']}"
            fields = "x y effect p_value log_p_value q_value n"
            lines += self._section(title, "dependences", fields, _SHOWN_PAIRS)
        title = f"Edges, by {self['search' if is_analysis else 'method']} with {self['test']}"
        lines += self._section(title, "edges", "from mark to p_value log_p_value n")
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
