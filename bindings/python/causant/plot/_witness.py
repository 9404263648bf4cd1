"""The witness function of two samples."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from causant import _samples
from causant._arguments import as_declared_table
from causant._columns import ORDINAL, Stored
from causant._frames import is_series, name_of
from causant._library import Error, warn
from causant._models import Array
from causant._table import Table
from causant.plot._style import (
    BLUE,
    DIVERGING,
    GREY,
    ORANGE,
    axes,
    axis_name,
    legend_below,
    name_axes,
    name_ticks,
    points,
)

_Witness = Callable[[Any], Array]
_LABEL = "witness: positive where x is denser"


def witness(
    x: Any, y: Any, method: str | None = None, *, ax: Axes | None = None, **options: Any
) -> Axes:
    """Where the samples `x` and `y` differ, by `causant.witness` with these options.

    They have one column, or two of numbers. Of more, choose with `columns`.
    """
    (first, remaining), (second, _) = (as_declared_table(each, options) for each in (x, y))
    first, second = _without_identifiers(first), _without_identifiers(second)
    names = first.names
    others: dict[str, Any] = dict(remaining)
    if set(second.names) == set(names):
        second = second[names]
    has_labels = any(map(first.labels, names))
    if len(names) != 1 and (len(names) != 2 or has_labels):
        raise Error("plot.witness draws one column, or two of numbers: choose with `columns`")

    def at(columns: Any) -> Array:
        rows = {name: _like(first, name, cells) for name, cells in zip(names, columns, strict=True)}
        return np.asarray(_samples.witness(first, second, at=rows, method=method, **others))

    titles = [axis_name(str(name_of(x) if is_series(x) and name_of(x) else each)) for each in names]
    if has_labels:
        return _bars(at, first, second, titles[0], ax)
    if second.shape[1] != len(names):
        raise Error(f"x has {len(names)} columns, but y has {second.shape[1]}", "bad_data")
    samples: list[Array] = [np.asarray(each).reshape(each.shape) for each in (first, second)]
    return (_curve if len(names) == 1 else _surface)(at, samples, titles, ax)


def _without_identifiers(sample: Table) -> Table:
    notes = {row["name"]: row["note"] for row in sample.describe()["columns"].rows() if row["note"]}
    if not 0 < len(notes) < sample.shape[1]:
        return sample
    warn([f"column {name!r} is left out: it {note}" for name, note in notes.items()])
    return Table(sample, exclude=list(notes))


def _like(sample: Table, name: str, cells: Any) -> Any:
    """These cells, as a column of the same kind as the sample's."""
    if sample.kinds[sample.names.index(name)] != "ordinal":
        return cells
    labels = sample.labels(name)
    return Stored(np.arange(len(labels), dtype=float) if labels else cells, labels, ORDINAL)


def _grid(samples: list[Array], column: int, count: int) -> Array:
    values = np.concatenate([sample[:, column] for sample in samples])
    known = values[np.isfinite(values)]
    low, high = (known.min(), known.max()) if len(known) else (0, 0)
    margin = 0.08 * (high - low) or 1
    return np.linspace(low - margin, high + margin, count, dtype=float)


def _bars(at: _Witness, first: Table, second: Table, title: str, ax: Axes | None) -> Axes:
    labels = list(dict.fromkeys(first.labels(first.names[0]) + second.labels(second.names[0])))
    values = at([labels])
    ax = axes(ax, 5.6, min(1.5 + 0.25 * len(labels), 20))
    ax.barh(range(len(labels)), values, color=[BLUE if value > 0 else ORANGE for value in values])
    ax.axvline(0, color=GREY, linewidth=0.8)
    name_ticks(ax.yaxis, labels)
    ax.invert_yaxis()
    name_axes(ax, _LABEL, title)
    return ax


def _curve(at: _Witness, samples: list[Array], titles: list[str], ax: Axes | None) -> Axes:
    grid = _grid(samples, 0, 400)
    values = at([grid])
    ax = axes(ax)
    ax.fill_between(grid, np.maximum(values, 0), color=BLUE, alpha=0.25, linewidth=0)
    ax.fill_between(grid, np.minimum(values, 0), color=ORANGE, alpha=0.25, linewidth=0)
    ax.plot(grid, values, color="black")
    ax.axhline(0, color=GREY, linewidth=0.8)
    ax.margins(y=0.14)
    rugs = {}
    sides = ("rows of x, along the top", 0.97, BLUE), ("rows of y, along the bottom", 0.03, ORANGE)
    for sample, (label, height, colour) in zip(samples, sides, strict=True):
        rugs[label] = points(ax, sample[:, 0], np.full(len(sample), height), colour, "|")
        rugs[label].set(transform=ax.get_xaxis_transform(), markeredgewidth=1, markersize=8)
    ax.relim()
    name_axes(ax, titles[0], _LABEL)
    legend_below(ax, rugs)
    return ax


def _surface(at: _Witness, samples: list[Array], titles: list[str], ax: Axes | None) -> Axes:
    across, up = np.meshgrid(_grid(samples, 0, 60), _grid(samples, 1, 60))
    values = at([across.ravel(), up.ravel()]).reshape(across.shape)
    ax = axes(ax, 6, 5.2)
    top = float(np.abs(values).max()) or 1
    # The palest third of the colours, so that the points show.
    colours: dict[str, Any] = {"cmap": DIVERGING, "vmin": -3 * top, "vmax": 3 * top}
    filled = ax.contourf(across, up, values, np.linspace(-top, top, 16), **colours)
    ax.figure.colorbar(filled, ax=ax, label=_LABEL, ticks=[-top, 0, top], format="%.2g")
    x, y = samples
    marks = {
        "rows of x": points(ax, x[:, 0], x[:, 1], BLUE),
        "rows of y": points(ax, y[:, 0], y[:, 1], ORANGE, "^"),
    }
    name_axes(ax, *titles)
    legend_below(ax, marks)
    return ax
