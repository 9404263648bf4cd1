"""A pair, with the verdict on which of the two is the cause."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from causant import _direction
from causant._arguments import as_variable
from causant._library import warn
from causant._models import Array
from causant._result import Result
from causant._table import Table
from causant.plot._style import (
    BLUE,
    ORANGE,
    PLAIN,
    axes,
    legend_below,
    name_axes,
    name_ticks,
    points,
    shown,
)

_MOST_BINS, _LEAST_BIN = 20, 30


def direction(
    x: Any, y: Any, method: str | None = None, *, ax: Axes | None = None, **options: object
) -> Axes:
    """The rows, under the verdict of `causant.direction` with these options.

    Two bands show the middle 80% of each variable given the other. That of an effect given its
    cause tends to be the simpler, such as a curve with an even width.
    """
    columns = Table._of(as_variable(x, "x")), Table._of(as_variable(y, "y"))
    verdict = _direction.direction(*columns, method, **options)
    warn(verdict.warnings)
    first, second = (shown(column.names[0]) for column in columns)
    rows = np.column_stack(columns)
    across, up = rows[np.isfinite(rows).all(axis=1)].T
    ax = axes(ax, 5.6, 5)
    points(ax, across, up)
    given, low, middle, high = _band(across, up)
    ax.fill_between(given, low, high, color=BLUE, alpha=0.2, linewidth=0)
    (forward,) = ax.plot(given, middle, color=BLUE, linewidth=2)
    given, low, middle, high = _band(up, across)
    ax.fill_betweenx(given, low, high, color=ORANGE, alpha=0.2, linewidth=0)
    (backward,) = ax.plot(middle, given, "--", color=ORANGE, linewidth=2)
    for axis, column in zip((ax.xaxis, ax.yaxis), columns, strict=True):
        if labels := column.labels(column.names[0]):
            name_ticks(axis, labels)
    name_axes(ax, first, second)
    ax.set_title(_title(verdict, first, second), fontsize="medium", **PLAIN)
    bands = {
        f"median and middle 80% of {second} given {first}": forward,
        f"the same of {first} given {second}": backward,
    }
    legend_below(ax, bands)
    return ax


def _band(given: Array, values: Array) -> Array:
    """In bins of `given`, which keep its ties together: its median, and three quantiles."""
    if not len(given):
        return np.empty((4, 0))
    count = int(np.clip(len(given) // _LEAST_BIN, 1, _MOST_BINS))
    bins = np.searchsorted(np.quantile(given, np.arange(1, count) / count), given)
    insides = (bins == each for each in np.unique(bins))
    rows = [(np.median(given[k]), *np.quantile(values[k], [0.1, 0.5, 0.9])) for k in insides]
    return np.array(rows).T


def _title(verdict: Result, x: str, y: str) -> str:
    decisions = {"x_causes_y": f"{x} → {y}", "y_causes_x": f"{y} → {x}"}
    decision = decisions.get(verdict["decision"]) or f"undecided: {verdict['reason']}"
    return f"{decision}\nscore {verdict['score']:+.2f}, by {verdict['method']}"
