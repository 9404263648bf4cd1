"""Structural equation models."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from causant._density import _warn
from causant._dependence import method_name, run_on_table
from causant._direction import run
from causant._graph import Graph
from causant._library import (
    Error,
    Handle,
    buffer_text,
    encode,
    library,
)
from causant._methods import add_help
from causant._models import Model, loads
from causant._table import Table, as_table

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

    _kind = "sem"

    def __init__(self, equations: Equations) -> None:
        self._handle = Handle(library.sem_free, library.sem_parse, encode(_text_of(equations)))

    @classmethod
    def _of(cls, handle: Handle) -> "Sem":
        sem = cls.__new__(cls)
        sem._handle = handle
        return sem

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
        return cls._of(run(library.sem_free, library.sem_create, settings, b"coefficients"))

    @classmethod
    def random(
        cls, node_count: int | None = None, method: str | None = None, **options: object
    ) -> "Sem":
        """A model for benchmarks, by "random_linear" or "random_nonlinear"."""
        settings = {"node_count": node_count, **options}
        return cls._of(run(library.sem_free, library.sem_create, settings, method_name(method)))

    @classmethod
    def fit(cls, data: Any, graph: Any, method: str | None = None, **options: object) -> "Sem":
        """Fits a mechanism to each node of a DAG."""
        table, remaining = as_table(data, options)
        settings, name = {**remaining, "graph": graph}, method_name(method)
        fitted = cls._of(run_on_table(library.sem_free, library.sem_fit, table, settings, name))
        _warn(fitted.describe())
        return fitted

    @property
    def graph(self) -> Graph:
        return Graph._of(Handle(library.graph_free, library.sem_graph, self._handle))

    def _intervention(self, do: Equations) -> str:
        rows = self._description["mechanisms"].rows()
        return _text_of(do, frozenset(row["name"] for row in rows if row["kind"] != "continuous"))

    def intervene(self, do: Equations) -> "Sem":
        """The model with some nodes set to a number, a label or another formula."""
        text = encode(self._intervention(do))
        return self._of(Handle(library.sem_free, library.sem_intervene, self._handle, text))

    def sample(self, n: int, do: Equations | None = None, **options: object) -> Table:
        """Draws rows. With one seed, a row has the same noise under every intervention `do`."""
        if not isinstance(n, (int, np.integer)) or not 0 <= n < 2**63:
            raise Error(f"n must be a whole number from 0, not {n!r}")
        settings = {"do": None if do is None else [self._intervention(do)], **options}
        return Table._of(run(library.data_free, library.sem_sample, settings, self._handle, n), {})

    def counterfactual(self, data: Any, do: Equations, **options: object) -> Table:
        """What each row would have been under the intervention. A row may be a plain mapping."""
        if hasattr(data, "keys") and all(np.ndim(value) == 0 for _, value in data.items()):
            row: dict[Hashable, Any] = {name: [value] for name, value in data.items()}
            data = row
        table, remaining = as_table(data, options)
        settings = {**remaining, "do": [self._intervention(do)]}
        arguments = self._handle, table._handle
        return Table._of(
            run(library.data_free, library.sem_counterfactual, settings, *arguments), {}
        )

    def __repr__(self) -> str:
        return buffer_text(library.sem_summary, self._handle).rstrip()


@loads("sem")
def _loaded(model: Handle) -> Sem:
    return Sem._of(Handle(library.sem_free, library.model_sem, model))


add_help(Sem.fit.__func__, "", "sem")  # type: ignore[attr-defined]
add_help(Sem.random.__func__, "", "created_sem")  # type: ignore[attr-defined]
add_help(Sem.sample, "sem_sample")
add_help(Sem.counterfactual, "counterfactual")
