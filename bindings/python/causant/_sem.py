"""Structural equation models."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from causant._arguments import as_table
from causant._calls import run
from causant._graph import Graph
from causant._library import Error, Handle, buffer_text, encode, encode_choice, library
from causant._methods import documented
from causant._models import Model, Verbs, loads, model_table
from causant._printing import Block, Verbatim
from causant._table import Table

Equations = str | Mapping[Any, Any]


def _quoted(text: object, quote: str) -> str:
    return quote + str(text).replace(quote, 2 * quote) + quote


def _text_of(equations: Equations, labelled: frozenset[str] = frozenset()) -> str:
    if isinstance(equations, str):
        return equations
    if not isinstance(equations, Mapping):
        raise Error(f"equations are text, or a mapping from names to formulas, not {equations!r}")
    lines = []
    for name, value in equations.items():
        if str(name) in labelled and not str(value).lstrip().startswith("categorical("):
            value = _quoted(value, '"')
        elif isinstance(value, (bool, np.bool_, np.floating)):
            value = float(value)
        lines.append(f"{_quoted(name, '`')} = {value}")
    return "\n".join(lines)


class Sem(Model):
    """A structural equation model: `Sem("x = normal(); y = 2 * sin(x) + uniform(-1, 1)")`.

    The equations may also be a mapping from names to formulas. The keys of `describe()`, such as
    `nodes` and `coefficients`, are attributes too.
    """

    _verbs = Verbs(
        library.sem_free,
        library.sem_describe,
        library.sem_save,
        library.sem_to_bytes,
        library.model_sem,
    )

    def __init__(self, equations: Equations) -> None:
        self._handle = Handle(library.sem_free, library.sem_parse, encode(_text_of(equations)))

    @classmethod
    def linear(cls, coefficients: Any, **options: object) -> "Sem":
        """`coefficients[i][j]` is the direct effect of node i on node j.

        The options are `names`, `intercepts`, `deviations` and `noise`.
        """
        if hasattr(coefficients, "loc") and set(coefficients.index) == set(coefficients.columns):
            coefficients = coefficients.loc[coefficients.columns]
        matrix = np.asarray(coefficients, dtype=float)
        if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
            raise Error(f"coefficients must be a square matrix, not of the shape {matrix.shape}")
        names = getattr(coefficients, "columns", None)
        settings = {"coefficients": matrix.ravel(), "names": names, **options}
        return cls._made(library.sem_create, settings, b"coefficients")

    @classmethod
    @documented("created_sem")
    def random(
        cls, node_count: int | None = None, method: str | None = None, **options: object
    ) -> "Sem":
        """A model for benchmarks, by "random_linear" or "random_nonlinear"."""
        settings = {"node_count": node_count, **options}
        return cls._made(library.sem_create, settings, encode_choice(method))

    @classmethod
    @documented("sem")
    def fit(cls, table: Any, graph: Any, method: str | None = None, **options: object) -> "Sem":
        """Fits a mechanism to each node of a DAG."""
        data, remaining = model_table(table, options)
        arguments = data._handle, encode_choice(method)
        return cls._made(library.sem_fit, {**remaining, "graph": graph}, *arguments)._warned()

    @property
    def graph(self) -> Graph:
        """Its DAG."""
        return Graph._of(Handle(library.graph_free, library.sem_graph, self._handle))

    def _intervention(self, do: Equations) -> str:
        rows = self._description["mechanisms"].rows()
        return _text_of(do, frozenset(row["name"] for row in rows if row["kind"] != "continuous"))

    def intervene(self, do: Equations) -> "Sem":
        """The model with some nodes set to a number, a label or another formula."""
        text = encode(self._intervention(do))
        return self._of(Handle(library.sem_free, library.sem_intervene, self._handle, text))

    @documented(call="sem_sample")
    def sample(self, n: int, do: Equations | None = None, **options: object) -> Table:
        """Draws rows. With one seed, a row has the same noise under every intervention `do`."""
        if not isinstance(n, (int, np.integer)) or not 0 <= n < 2**63:
            raise Error(f"n must be a whole number from 0, not {n!r}")
        settings = {"do": None if do is None else [self._intervention(do)], **options}
        return Table._of(run(library.data_free, library.sem_sample, settings, self._handle, n))

    @documented(call="counterfactual")
    def counterfactual(self, table: Any, do: Equations, **options: object) -> Table:
        """What each row would have been under the intervention. A row may be a plain mapping."""
        if hasattr(table, "keys") and all(np.ndim(value) == 0 for _, value in table.items()):
            table = {name: [value] for name, value in table.items()}
        data, remaining = as_table(table, options)
        settings = {**remaining, "do": [self._intervention(do)]}
        arguments = self._handle, data._handle
        return Table._of(run(library.data_free, library.sem_counterfactual, settings, *arguments))

    def _blocks(self) -> list[Block]:
        return [Verbatim(buffer_text(library.sem_summary, self._handle))]


loads("sem")(Sem._in)
