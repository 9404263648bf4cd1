"""A pair copula."""

from statistics import NormalDist
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from causant._copulas import Copula, edge_copula
from causant._library import Error
from causant.plot._style import BLUE, PLAIN, axes, axis_name, name_axes, points

_REACH = 3.2
_LEVELS = (0.005, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.5)


def copula(copula: Copula, table: Any = None, *, ax: Axes | None = None) -> Axes:
    """Contours of a pair copula's density, and the rows of `table` if that is given.

    Both margins are made standard normal, since on the unit square most densities are unbounded.
    Independence then gives circles, and dependence in a tail a pointed corner.
    """
    if not isinstance(copula, Copula) or len(copula.names) != 2:
        raise Error("plot.copula takes a Copula of two columns, such as vine.pair(0)")
    normal = NormalDist()
    scores = np.linspace(-_REACH, _REACH, 121)
    levels = np.array([normal.cdf(score) for score in scores])
    heights = np.array([normal.pdf(score) for score in scores])
    grid = np.stack(np.meshgrid(levels, levels), axis=-1).reshape(-1, 2)
    # Without the margins that it may have been fitted with.
    pair = edge_copula(copula, 0)
    density = np.exp(pair.log_density(grid)).reshape(len(scores), -1) * np.outer(heights, heights)
    rows = None if table is None else copula.uniforms(table, missing="drop")
    ax = axes(ax, 4.6, 4.6)
    if rows is not None:
        inside = np.clip(rows[np.isfinite(rows).all(axis=1)], 1e-9, 1 - 1e-9)
        points(ax, *np.vectorize(normal.inv_cdf, otypes=[float])(inside).T)
    contours = ax.contour(scores, scores, density, _LEVELS, colors=BLUE, linewidths=1.2)
    ax.clabel(contours, fmt="%g", fontsize="x-small")
    ax.set_aspect("equal")
    name_axes(ax, *(f"{axis_name(name)}, as a normal score" for name in copula.names))
    turned = f" turned by {pair.rotation}°" if pair.rotation else ""
    ax.set_title(f"{pair.family}{turned}, Kendall's τ = {pair.tau:.2f}", **PLAIN)
    return ax
