"""Graphs: making, reading, writing, converting and comparing them."""

import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from ctypes import byref, c_char_p, c_int32, c_int64
from typing import Any

import numpy as np
from numpy.typing import NDArray

from causant._calls import run
from causant._library import (
    Error,
    FilePath,
    Function,
    Handle,
    buffer_text,
    call,
    decode,
    encode,
    encode_choice,
    encode_path,
    library,
    text_array,
    texts_of,
)
from causant._methods import documented
from causant._options import HandleOption, names_of
from causant._printing import Block, Printable, Verbatim, visible
from causant._result import Result, plain_result

Edge = tuple[Hashable, str, Hashable]
# The marks that networkx also gets as an arc back.
_SYMMETRIC = ("---", "<->", "o-o")
_MARK_CODES = {"o": 1, ">": 2, "<": 2, "-": 3}


def _marked(edge: Sequence[Any]) -> Edge:
    if isinstance(edge, str) or len(edge) not in (2, 3):
        raise Error(f"an edge is (a, b) or (a, mark, b), not {edge!r}")
    return edge[0], edge[1] if len(edge) == 3 else "-->", edge[-1]


def _created(nodes: Iterable[Hashable], edges: list[Edge], kind: str | None) -> Handle:
    names = names_of(nodes)
    places = {name: place for place, name in enumerate(names)}
    ends = [(c_int64 * len(edges))(*(places[str(edge[k])] for edge in edges)) for k in (0, 2)]
    marks = text_array([edge[1] for edge in edges])
    listed = text_array(names), len(names), ends[0], marks, ends[1], len(edges)
    return Handle(library.graph_free, library.graph_create, *listed, encode_choice(kind))


class GraphMethods(HandleOption):
    """What a `Graph` shares with the results of `discover` and `analyze`."""

    _graph: Handle
    # The user's own objects, by their names.
    _node_keys: dict[str, Hashable]

    def _as_option(self) -> tuple[Function, Handle]:
        return library.options_set_graph, self._graph

    def _description(self) -> Result:
        return plain_result(library.graph_describe, self._graph)

    @property
    def nodes(self) -> list[Hashable]:
        """The columns' names, or their numbers if they have none."""
        names = texts_of(library.graph_node_count, library.graph_node_name, self._graph)
        return [self._node_keys.get(name, name) for name in names]

    @property
    def kind(self) -> str:
        """One of "dag", "cpdag", "pdag", "undirected", "mag" and "pag"."""
        return str(self._description()["kind"])

    def edges(self) -> list[Edge]:
        """Each edge as (a, mark, b), with the columns' names, or their numbers if they have none.

        "-->" says that a causes b, and "---" that the direction is open. With hidden causes, "<->"
        says that neither causes the other, and "o" is an end that could be either.
        """
        nodes, edges = self.nodes, []
        a, mark, b = c_int64(), c_char_p(), c_int64()
        for edge in range(library.graph_edge_count(self._graph)):
            call(library.graph_edge, self._graph, edge, byref(a), byref(mark), byref(b))
            edges.append((nodes[a.value], decode(mark.value or b""), nodes[b.value]))
        return edges

    def to_text(self, format: str) -> str:
        """In the format "dot", "json", "graphml", "matrix", "edges" or "tetrad"."""
        return buffer_text(library.graph_to_text, self._graph, encode(format))

    def to_dot(self) -> str:
        """The graph in Graphviz's DOT language."""
        return self.to_text("dot")

    def save(self, path: FilePath, format: str | None = None) -> None:
        """Writes `to_text(format)`. By default the path's extension decides the format."""
        call(library.graph_write, self._graph, encode_path(path), encode_choice(format))

    def to_matrix(self) -> NDArray[np.int64]:
        """1 at [a, b] for a --> b, and both ways for a --- b.

        For a MAG or a PAG, [a, b] is the mark at b: 1 for a circle, 2 an arrowhead and 3 a tail.
        """
        places = {node: place for place, node in enumerate(self.nodes)}
        holds_marks = self.kind in ("mag", "pag")
        matrix = np.zeros((len(places), len(places)), np.int64)
        for a, mark, b in self.edges():
            cells = (
                (_MARK_CODES[mark[2]], _MARK_CODES[mark[0]]) if holds_marks else (1, mark == "---")
            )
            matrix[places[a], places[b]], matrix[places[b], places[a]] = cells
        return matrix

    def to_networkx(self) -> Any:
        """A DiGraph whose arcs have a `mark`. An edge with like ends is an arc each way."""
        import networkx

        graph = networkx.DiGraph(kind=self.kind)
        graph.add_nodes_from(self.nodes)
        for a, mark, b in self.edges():
            graph.add_edges_from([(a, b), (b, a)] if mark in _SYMMETRIC else [(a, b)], mark=mark)
        return graph

    @documented(call="convert")
    def convert(self, kind: str, **options: object) -> "Graph":
        """Its class ("cpdag", "pag"), a member of it ("dag", "mag") or its skeleton ("undirected").

        `hidden` names the nodes of a DAG that a MAG or a PAG is to leave out.
        """
        handle = run(library.graph_free, library.graph_convert, options, self._graph, encode(kind))
        return Graph._of(handle, self._node_keys)

    def separated(self, x: Any, y: Any, given: Any = ()) -> bool:
        """Whether it implies that x and y, each a node or a list, are independent given others."""
        sets = [names_of(nodes) for nodes in (x, y, () if given is None else given)]
        arguments = [part for names in sets for part in (text_array(names), len(names))]
        answer = c_int32()
        call(library.graph_separated, self._graph, *arguments, byref(answer))
        return bool(answer.value)

    def compare(self, truth: Any) -> Result:
        """The structural Hamming distance `shd` from `truth`, with `precision` and `recall`."""
        graphs = self._graph, as_graph(truth, self.nodes)._graph
        return plain_result(library.graph_compare, *graphs)


class Graph(GraphMethods, Printable):
    """A causal graph. Each edge is (cause, effect), or (a, mark, b) as `edges()` gives them.

    `nodes` sets the order, and adds nodes with no edges. `kind` is "dag", "cpdag", "pdag",
    "undirected", "mag" or "pag"; by default, the narrowest that the marks allow.
    """

    def __init__(
        self,
        edges: Iterable[Sequence[Any]] = (),
        nodes: Iterable[Hashable] = (),
        kind: str | None = None,
    ) -> None:
        marked = [_marked(edge) for edge in edges]
        everyone = dict.fromkeys([*nodes, *(end for a, _, b in marked for end in (a, b))])
        self._graph = _created(everyone, marked, kind)
        self._node_keys = {str(node): node for node in everyone}

    @classmethod
    def _of(cls, handle: Handle, keys: Mapping[str, Hashable] | None = None) -> "Graph":
        graph = cls.__new__(cls)
        graph._graph, graph._node_keys = handle, dict(keys or {})
        return graph

    @classmethod
    def read(cls, path: FilePath) -> "Graph":
        """Reads GraphML, JSON, Tetrad's text, an adjacency matrix or a list of edges."""
        return cls._of(Handle(library.graph_free, library.graph_read, encode_path(path)))

    @classmethod
    def from_text(cls, text: str) -> "Graph":
        """The same from a file's text."""
        data = encode(text)
        return cls._of(Handle(library.graph_free, library.graph_parse, data, len(data)))

    @classmethod
    def from_matrix(
        cls, matrix: Any, nodes: Iterable[Hashable] | None = None, kind: str | None = None
    ) -> "Graph":
        """The inverse of `to_matrix`. Outside a "mag" or a "pag", any number but 0 is an edge."""
        cells = np.asarray(matrix, dtype=float)
        listed = list(getattr(matrix, "columns", range(len(cells))) if nodes is None else nodes)
        if cells.shape != (len(listed), len(listed)):
            raise Error(f"a matrix of {len(listed)} nodes cannot have the shape {cells.shape}")
        if len(set(listed)) < len(listed):
            raise Error("two nodes of the matrix have the same name")
        if hasattr(matrix, "loc") and set(matrix.index) == set(matrix.columns):
            cells = np.asarray(matrix.loc[matrix.columns], dtype=float)
        # The text has the nodes' numbers, since a cell of it cannot hold every name.
        lines = [["marks" if kind in ("mag", "pag") else "", *range(len(listed))]]
        lines += [[place, *row] for place, row in enumerate(cells.tolist())]
        found = cls.from_text("\n".join(",".join(map(str, line)) for line in lines))
        found._node_keys = {str(place): node for place, node in enumerate(listed)}
        return cls(found.edges(), listed, kind)

    @classmethod
    def from_networkx(cls, graph: Any) -> "Graph":
        """The inverse of `to_networkx`. With no `mark`, arcs both ways are an open edge."""
        edges = [
            (a, mark or ("---" if graph.has_edge(b, a) else "-->"), b)
            for a, b, mark in graph.edges(data="mark")
        ]
        kind = graph.graph.get("kind") or (None if graph.is_directed() else "undirected")
        return cls(edges, graph.nodes, kind)

    def describe(self) -> Result:
        """`kind`, `nodes` and the table `edges`, with the evidence if a search has found them."""
        return self._description()

    def __reduce__(self) -> tuple[Any, ...]:
        return Graph, (self.edges(), self.nodes, self.kind)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Graph):
            return NotImplemented
        return set(self.nodes) == set(other.nodes) and self.edges() == other.edges()

    def __hash__(self) -> int:
        return hash(tuple(self.edges()))

    def _blocks(self) -> list[Block]:
        lines = [visible(f"  {a} {mark} {b}") for a, mark, b in self.edges()]
        title = f"{self.kind} of {len(self.nodes)} nodes and {len(lines)} edges"
        return [Verbatim("\n".join([title, *lines]))]


def as_graph(value: Any, nodes: Iterable[Hashable] = ()) -> GraphMethods:
    """A graph, its file's path, a networkx graph, or a list of edges among `nodes`."""
    if isinstance(value, GraphMethods):
        return value
    if isinstance(value, Printable):
        raise Error(f"expected a graph, not a {type(value).__name__}")
    if isinstance(value, (str, os.PathLike)):
        return Graph.read(value)
    return Graph.from_networkx(value) if hasattr(value, "is_directed") else Graph(value, nodes)
