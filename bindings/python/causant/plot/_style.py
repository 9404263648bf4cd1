"""What the pictures share: colours, new figures, and users' names as plain text."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.transforms import ScaledTranslation

from causant._models import Array
from causant._printing import visible

# From the palette of Okabe and Ito, which colour-blind readers can tell apart.
BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#555555"
SEQUENTIAL, DIVERGING = "cividis", "RdBu"
# The properties of a text that holds a user's name.
PLAIN: dict[str, Any] = {"parse_math": False, "usetex": False}

_LONGEST_NAME = 32


def axes(ax: Axes | None, width: float = 5.6, height: float = 4.4) -> Axes:
    """`ax`, or else a new figure of so many inches."""
    if ax is not None:
        return ax
    from matplotlib import pyplot

    return pyplot.figure(figsize=(width, height), layout="constrained").add_subplot()


def shown(name: object) -> str:
    """A long name loses its middle: the ends tell most names apart."""
    text, half = visible(str(name)), _LONGEST_NAME // 2
    return text if len(text) <= _LONGEST_NAME else f"{text[:half]}…{text[1 - half :]}"


def axis_name(name: str) -> str:
    return f"column {name}" if name.isdigit() else shown(name)


def name_ticks(axis: Axis, names: Sequence[object], **properties: Any) -> None:
    axis.set_ticks(range(len(names)), [shown(name) for name in names], **PLAIN, **properties)


def name_axes(ax: Axes, x: str, y: str) -> None:
    ax.set_xlabel(x, **PLAIN)
    ax.set_ylabel(y, **PLAIN)


def points(ax: Axes, x: Array, y: Array, color: str = GREY, marker: str = "o") -> Any:
    """Draws all of them: the more, the smaller and fainter."""
    weight = float(np.clip(np.sqrt(300 / max(len(x), 1)), 0.1, 1))
    style = {"markersize": 1 + 2.5 * weight, "alpha": 0.6 * weight, "markeredgewidth": 0}
    return ax.plot(x, y, marker, color=color, rasterized=len(x) > 5000, **style)[0]  # type: ignore[arg-type]


def legend_below(ax: Axes, entries: dict[str, Any], offset: float = 36) -> None:
    """A legend `offset` points under the Axes, where it hides nothing."""
    below = ax.transAxes + ScaledTranslation(0, -offset / 72, ax.figure.dpi_scale_trans)
    legend = ax.legend(
        entries.values(),
        entries,
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=below,
        frameon=False,
        fontsize="small",
    )
    for text in legend.get_texts():
        text.set(**PLAIN)
