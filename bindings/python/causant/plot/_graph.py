"""A causal graph."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, FancyBboxPatch, PathPatch, Polygon
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from causant._graph import as_graph
from causant.plot._layout import Layout, Point
from causant.plot._style import BLUE, GREY, ORANGE, PLAIN, axes, legend_below, shown

# An edge's meaning, colour and dashes.
_Style = tuple[str, str, Any]

_FONT_SIZE, _PADDING, _TIP = 10.0, 8.0, 7.0
_MOST_INCHES = 30.0
_OPEN: _Style = "direction open", ORANGE, (0, (4, 2))
_STYLES: dict[str, _Style] = {
    "-->": ("cause", GREY, "-"),
    "<->": ("hidden common cause", BLUE, (0, (1, 1.5))),
}


class _Name(Text):
    """A text that grows and shrinks with its box, which is in the units of the data."""

    def draw(self, renderer: RendererBase) -> None:
        (start, _), (end, _) = self.get_transform().transform([(0, 0), (_FONT_SIZE, 0)])
        # FreeType refuses letters under a pixel.
        if (pixels := abs(end - start)) >= 1:
            self.set_fontsize(max(1, pixels / renderer.points_to_pixels(1)))
            super().draw(renderer)


def graph(graph: Any, *, ax: Axes | None = None) -> Axes:
    """A `Graph`, or the result of `discover` or `analyze`, with causes to the left of effects.

    The graph may also be its file's path, a networkx graph or a list of edges.
    """
    found = as_graph(graph)
    numbers = {node: number for number, node in enumerate(found.nodes)}
    marks = {(numbers[a], numbers[b]): mark for a, mark, b in found.edges()}
    names = [shown(node) for node in numbers]
    arrows = [link for link, mark in marks.items() if mark in ("-->", "o->")]
    layout = Layout([_width(name) + 2 * _PADDING for name in names], list(marks), arrows)
    inches = np.array([layout.width + 30, layout.height + 20]) / 72
    width, height = inches * min(1, _MOST_INCHES / inches.max())
    ax = axes(ax, max(width, 2.5), height + 0.7)
    ax.set(xlim=(-4, layout.width + 4), ylim=(layout.height + 1, -4), aspect="equal")
    ax.set_axis_off()
    for node, name in enumerate(names):
        box = layout.boxes[node]
        corner, style = (box.left, box.middle - box.height / 2), "round,pad=0,rounding_size=4"
        ax.add_artist(FancyBboxPatch(corner, box.width, box.height, style, fc="#f2f2f2", ec=GREY))
        centre = box.left + box.width / 2, box.middle
        ax.add_artist(
            _Name(*centre, name, ha="center", va="center_baseline", color="black", **PLAIN)
        )
    legend = {}
    for link, mark in marks.items():
        meaning, colour, dashes = _STYLES.get(mark, _OPEN)
        _draw_edge(ax, layout.routes[link], mark, colour, dashes)
        legend[meaning] = Line2D([], [], color=colour, linestyle=dashes)
    if set(marks.values()) - {"-->"} and found.kind != "undirected":
        legend_below(ax, dict(sorted(legend.items())), offset=0)
    return ax


def _width(name: str) -> float:
    font = FontProperties(size=_FONT_SIZE)
    return float(text_to_path.get_text_width_height_descent(name, font, ismath=False)[0])


def _draw_edge(ax: Axes, route: list[Point], mark: str, colour: str, dashes: Any) -> None:
    points = np.array(route)
    step = np.array([np.sign(points[1, 0] - points[0, 0]) * _TIP, 0])
    for end, sign, inwards in ((0, mark[0], step), (-1, mark[2], -step)):
        tip, base = points[end].copy(), points[end] + inwards
        if sign in "<>":
            ax.add_artist(Polygon([tip, base + (0, 3), base - (0, 3)], color=colour, linewidth=0))
        elif sign == "o":
            ax.add_artist(Circle(tuple((tip + base) / 2), _TIP / 2.4, fc="white", ec=colour))
        points[end] = tip if sign == "-" else base
    vertices: list[Any] = []
    codes: list[np.uint8] = []
    for start, end in zip(points[::2], points[1::2], strict=True):
        middle = (start[0] + end[0]) / 2
        vertices += [start, (middle, start[1]), (middle, end[1]), end]
        codes += [Path.LINETO if codes else Path.MOVETO, *[Path.CURVE4] * 3]
    ax.add_artist(PathPatch(Path(vertices, codes), fill=False, ec=colour, linestyle=dashes))
