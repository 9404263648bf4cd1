"""Pair copulas, vines and margins."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from causant._density import Array, Density
from causant._direction import run
from causant._library import Handle, library
from causant._models import loads
from causant._result import Result
from causant._table import as_table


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
        super().__init__(
            self._create(
                "pair", {"family": family, "parameters": listed, "rotation": rotation, **options}
            )
        )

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

    def test(self, data: Any, **options: object) -> Result:
        """Tests by parametric bootstrap whether the data come from its family."""
        table, remaining = as_table(data, options)
        return Result(
            run(library.result_free, library.density_test, remaining, self._handle, table._handle)
        )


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
        super().__init__(self._create("vine", options))

    def pair(self, edge: int) -> Copula:
        """The copula in this row of `edges`."""
        return Copula._of(Handle(library.density_free, library.density_edge, self._handle, edge))

    def adapt(self, source: Any, target: Any, **options: object) -> "Vine":
        """Refits what differs in `target`, which may lack cells and columns.

        The new vine names it in `changed_margins`, `changed_edges` and `comparisons`.
        """
        tables = as_table(source, options)[0]._handle, as_table(target, options)[0]._handle
        return Vine._of(
            run(library.density_free, library.density_adapt, options, self._handle, *tables)
        )


class Margin(Density):
    """Columns' own distributions, as in `Margin.fit(x, margins="kernel")`; by default empirical."""

    _usual_method = "margins"


def pseudo_observations(data: Any, **options: object) -> Array:
    """Each column's ranks over n + 1. Ties share their mean rank."""
    table, remaining = as_table(data, options)
    margins = Margin._of(
        run(library.density_free, library.density_fit, remaining, table._handle, b"margins")
    )
    return margins.uniforms(table, missing=options.get("missing"))


@loads("density")
def density_in(model: Handle) -> Density:
    """The density of a loaded model, as the class that its method belongs to."""
    density = Density(Handle(library.density_free, library.model_density, model))
    kinds: dict[str, type[Density]] = {
        "pair": Copula,
        "gp": Copula,
        "local": Copula,
        "margins": Margin,
    }
    return kinds.get(density.method, Vine if "trees" in density.describe() else Density)._of(
        density._handle
    )
