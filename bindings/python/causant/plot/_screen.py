"""The screen: a heat map of all pairs, or bars against one target."""

from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes

from causant._library import Error
from causant._models import Array
from causant._result import Result
from causant.plot._style import (
    BLUE,
    DIVERGING,
    PLAIN,
    SEQUENTIAL,
    axes,
    legend_below,
    name_ticks,
    shown,
)

_MOST_BARS = 40
# Beyond so many columns the names and the crosses could not be read.
_MOST_NAMED = 150
_KEYS = ("effect", "value")


def screen(
    result: Result, key: str = "effect", *, alpha: float = 0.05, ax: Axes | None = None
) -> Axes:
    """The `effect`, or the `value`, of each pair in the result of a `screen` or of `analyze`.

    A pair whose q-value is above `alpha` is crossed. A screen against a `target` gives bars, the
    strongest first, which are hollow in that case.
    """
    if not isinstance(result, Result) or not ("dependences" in result or "q_value" in result):
        raise Error("plot.screen takes the result of causant.screen or of causant.analyze")
    if key not in _KEYS:
        raise Error(f"key must be 'effect' or 'value', not {key!r}")
    label = f"{key}, by {result['measure' if 'dependences' in result else 'method']}"
    if "dependences" in result:
        pairs = result["dependences"]
        paired = {*pairs["x"], *pairs["y"]}
        names = [name for name in result["columns"]["name"] if name in paired]
        values, q_values = (_symmetric(pairs, names, each) for each in (key, "q_value"))
    elif result["q_value"].ndim == 1:
        return _bars(result["pairs"], result["settings"]["target"], key, label, alpha, ax)
    else:
        names, q_values = result["names"], result["q_value"]
        values = np.where(np.eye(len(names), dtype=bool), np.nan, result[key])
    return _heat_map(values, (q_values > alpha) & ~np.isnan(values), names, label, alpha, ax)


def _symmetric(pairs: dict[str, Any], names: list[str], key: str) -> Array:
    places = {name: place for place, name in enumerate(names)}
    x, y = ([places[name] for name in pairs[end]] for end in "xy")
    matrix = np.full((len(names), len(names)), np.nan)
    matrix[y, x] = pairs[key]
    # Last, so that a pair which is listed both ways keeps both values.
    matrix[x, y] = pairs[key]
    return matrix


def _heat_map(
    values: Array, doubtful: Any, names: list[str], label: str, alpha: float, ax: Axes | None
) -> Axes:
    side = float(np.clip(0.3 * len(names), 3, 14))
    margin = 0.8 + 0.075 * max((len(shown(name)) for name in names), default=0)
    ax = axes(ax, side + margin + 1, side + margin + 0.3)
    known = values[np.isfinite(values)]
    top, is_signed = float(np.abs(known).max(initial=0)) or 1, bool((known < 0).any())
    colours = colormaps[DIVERGING if is_signed else SEQUENTIAL].with_extremes(bad="white")
    image = ax.imshow(values, colours, vmin=-top * is_signed, vmax=top, interpolation="nearest")
    ax.figure.colorbar(image, ax=ax, shrink=0.8).set_label(label, **PLAIN)
    if len(names) > _MOST_NAMED:
        ax.set(xlabel="column number", ylabel="column number")
        return ax
    cell = 72 * ax.bbox.width / ax.figure.dpi / max(len(names), 1)
    size = min(10, 0.8 * cell)
    name_ticks(ax.xaxis, names, rotation=90, fontsize=size)
    name_ticks(ax.yaxis, names, fontsize=size)
    rows, columns = np.nonzero(doubtful)
    style: dict[str, Any] = {"color": "white", "markeredgecolor": "black", "markeredgewidth": 0.3}
    (crosses,) = ax.plot(columns, rows, "X", markersize=min(7, 0.45 * cell), **style)
    if len(rows):
        ax.legend(
            [crosses], [f"q > {alpha:g}"], loc="lower left", bbox_to_anchor=(0, 1), frameon=False
        )
    return ax


def _bars(
    pairs: dict[str, Any], target: str, key: str, label: str, alpha: float, ax: Axes | None
) -> Axes:
    others = [x if y == target else y for x, y in zip(pairs["x"], pairs["y"], strict=True)]
    order = np.argsort(-np.abs(pairs[key]), kind="stable")[:_MOST_BARS]
    ax = axes(ax, 6, 1.6 + 0.22 * len(order))
    bars = ax.barh(range(len(order)), pairs[key][order], color=BLUE, edgecolor=BLUE)
    doubtful = [bar for bar, q in zip(bars, pairs["q_value"][order], strict=True) if q > alpha]
    for bar in doubtful:
        bar.set_facecolor("white")
    if doubtful:
        legend_below(ax, {f"q > {alpha:g}": doubtful[0]})
    name_ticks(ax.yaxis, [others[row] for row in order])
    ax.set_ylim(len(order) - 0.3, -0.7)
    ax.set_xlabel(label, **PLAIN)
    cut = f": the strongest {len(order)} of {len(others)}" if len(order) < len(others) else ""
    ax.set_title(f"against {shown(target)}{cut}", **PLAIN)
    return ax
