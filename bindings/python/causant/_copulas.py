"""Pair copulas, vines and margins."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from causant._arguments import as_table, noted
from causant._calls import result_of
from causant._density import Density
from causant._library import Handle, library
from causant._methods import documented
from causant._models import Array
from causant._result import Result


@documented("created_copula", "pair_copula")
class Copula(Density):
    """A copula of two variables: `Copula("frank", parameters=[5.0])`, or `Copula.fit(u)`.

    It has the attributes `family`, `rotation`, `parameters`, `standard_errors`, `tau`, `spearman`,
    `lower_tail` and `upper_tail`.
    """

    _usual_method = "pair"

    def __init__(
        self, family: str, parameters: Any = None, rotation: int | None = None, **options: object
    ) -> None:
        """`tau=` may stand for the parameter that Kendall's tau determines."""
        listed = None if parameters is None else np.ravel(parameters)
        given = {"family": family, "parameters": listed, "rotation": rotation, **options}
        self._handle = self._create("pair", given)

    @staticmethod
    def _covers(description: Result) -> bool:
        return description["method"] in ("pair", "gp", "local")

    def h1(self, u: Any, **options: object) -> Array:
        """P(V <= v | U = u) at each row (u, v)."""
        return self.apply(u, "h1", **options)

    def h2(self, u: Any, **options: object) -> Array:
        """P(U <= u | V = v) at each row (u, v)."""
        return self.apply(u, "h2", **options)

    def inverse_h1(self, u: Any, **options: object) -> Array:
        """The v where h1(u, v) = p, at each row (u, p)."""
        return self.apply(u, "inverse_h1", **options)

    def inverse_h2(self, u: Any, **options: object) -> Array:
        """The u where h2(u, v) = p, at each row (p, v)."""
        return self.apply(u, "inverse_h2", **options)

    @documented(call="goodness")
    def test(self, table: Any, **options: object) -> Result:
        """Tests by parametric bootstrap whether the rows come from its family."""
        data, remaining = as_table(table, options)
        return noted(result_of(library.density_test, remaining, self._handle, data._handle), data)


def edge_copula(density: Density, edge: int) -> Copula:
    return Copula._of(Handle(library.density_free, library.density_edge, density._handle, edge))


class Vine(Density):
    """A vine copula. `Vine.fit` takes uniforms unless `margins=` is given."""

    _usual_method = "vine"

    def __init__(
        self, edges: Mapping[tuple[Hashable, ...], Copula], names: Sequence[str] | None = None
    ) -> None:
        """The key (a, b, c, d) joins a and b given c and d. Each tree must be whole."""
        pairs = edges.values()
        options = {
            "edges": list(edges),
            "families": [pair.family for pair in pairs],
            "edge_rotations": [pair.rotation for pair in pairs],
            "parameters": [value for pair in pairs for value in pair.parameters],
            "names": names,
        }
        self._handle = self._create("vine", options)

    @staticmethod
    def _covers(description: Result) -> bool:
        return "trees" in description and not any(
            kind._covers(description) for kind in (Copula, Margin)
        )

    def pair(self, edge: int) -> Copula:
        """The copula in this row of `edges`."""
        return edge_copula(self, edge)

    @documented(call="adapt")
    def adapt(self, source: Any, target: Any, **options: object) -> "Vine":
        """Refits what differs in `target`, which may lack cells and columns.

        The new vine names it in `changed_margins`, `changed_edges` and `comparisons`.
        """
        tables = as_table(source, options)[0]._handle, as_table(target, options)[0]._handle
        return Vine._made(library.density_adapt, options, self._handle, *tables)


class Margin(Density):
    """Columns' own distributions, as in `Margin.fit(x, margins="kernel")`; by default empirical."""

    _usual_method = "margins"

    @staticmethod
    def _covers(description: Result) -> bool:
        return bool(description["method"] == "margins")


def pseudo_observations(table: Any, **options: object) -> Array:
    """Each column's ranks over n + 1. Ties share their mean rank."""
    data, remaining = as_table(table, options)
    margins = Margin._made(library.density_fit, remaining, data._handle, b"margins")
    return margins.uniforms(data, missing=options.get("missing"))
