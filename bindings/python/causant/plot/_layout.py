"""Where a graph's boxes and edges go, in points, with causes to the left of their effects."""

import contextlib
import graphlib
import itertools
from collections import defaultdict
from dataclasses import dataclass

from fast_sugiyama import from_edges

Point = tuple[float, float]
Link = tuple[int, int]

# Between layers; between the boxes of a layer; between the edges on one side of a box.
_LAYER_GAP, _NODE_GAP, _PORT_GAP = 46.0, 14.0, 8.0
_LEAST_HEIGHT = 22.0
_LEAST_ROW = 360.0


@dataclass
class Box:
    left: float
    middle: float
    width: float
    height: float = _LEAST_HEIGHT


def _rightwards(count: int, links: list[Link], arrows: list[Link]) -> list[Link]:
    """Turns the open edges so that they close no cycle, which would turn an arrow back."""
    causes: dict[int, list[int]] = {node: [] for node in range(count)}
    for cause, effect in arrows:
        causes[effect].append(cause)
    with contextlib.suppress(graphlib.CycleError):
        order = graphlib.TopologicalSorter(causes).static_order()
        rank = {node: place for place, node in enumerate(order)}
        return [(a, b) if rank[a] < rank[b] else (b, a) for a, b in links]
    return links


class Layout:
    """The `boxes` of nodes numbered from 0, and for each link its `routes` from end to end.

    A route's points come in pairs, between which it bends. From one pair to the next it is level.
    """

    def __init__(self, widths: list[float], links: list[Link], arrows: list[Link]) -> None:
        self._widths = widths
        self.boxes: dict[int, Box] = {}
        self.routes: dict[Link, list[Point]] = {}
        self.width = self.height = 0.0
        # The engine numbers the bends of long edges after the nodes that it is given.
        joined = sorted({node for link in links for node in link})
        numbers = {node: number for number, node in enumerate(joined)}
        turned = [(numbers[a], numbers[b]) for a, b in _rightwards(len(widths), links, arrows)]
        parts = from_edges(turned, vertex_spacing=1000, dummy_vertices=True, dummy_size=0.3)
        for places, _, _, steps in sorted(parts, key=lambda part: -len(part[0])) if links else ():
            named = {int(k): joined[int(k)] if int(k) < len(joined) else -int(k) for k, _ in places}
            self._add_part(
                {named[int(k)]: place for k, place in places},
                [(named[int(a)], named[int(b)]) for a, b in steps or ()],
            )
        self._add_rows([node for node in range(len(widths)) if node not in numbers])

    def _add_part(self, places: dict[int, Point], steps: list[Link]) -> None:
        """Puts a connected part under the others. Its bends are nodes with negative numbers."""
        steps_at: dict[tuple[int, bool], list[int]] = defaultdict(list)
        for a, b in steps:
            is_rightwards = places[a][1] > places[b][1]
            steps_at[a, is_rightwards].append(b)
            steps_at[b, not is_rightwards].append(a)
        boxes = self._placed(places, steps_at)
        ports: dict[Link, Point] = {}
        for (node, is_right), others in steps_at.items():
            box = boxes[node]
            for k, other in enumerate(sorted(others, key=lambda other: boxes[other].middle)):
                offset = (k - (len(others) - 1) / 2) * _PORT_GAP
                ports[node, other] = box.left + is_right * box.width, box.middle + offset
        after = {a: b for a, b in steps if a < 0}
        for chain in ([a, b] for a, b in steps if a >= 0):
            while chain[-1] < 0:
                chain.append(after[chain[-1]])
            hops = itertools.pairwise(chain)
            route = [point for a, b in hops for point in (ports[a, b], ports[b, a])]
            self.routes[chain[0], chain[-1]], self.routes[chain[-1], chain[0]] = route, route[::-1]
        self._keep(boxes)

    def _placed(
        self, places: dict[int, Point], steps_at: dict[tuple[int, bool], list[int]]
    ) -> dict[int, Box]:
        layers: dict[float, list[int]] = defaultdict(list)
        for node in sorted(places, key=lambda node: (-places[node][1], places[node][0])):
            layers[places[node][1]].append(node)
        heights = dict.fromkeys(places, 0.0)
        for (node, _), others in steps_at.items():
            if node >= 0:
                heights[node] = max(heights[node], _LEAST_HEIGHT, len(others) * _PORT_GAP + 4)
        boxes, left = {}, 0.0
        for nodes in layers.values():
            width = max((self._widths[node] for node in nodes if node >= 0), default=0)
            bottom = self.height
            for node in nodes:
                # The engine takes all boxes to be alike, so a tall one pushes the next ones down.
                middle = self.height + _LEAST_HEIGHT / 2 + places[node][0] * 0.04
                middle = max(middle, bottom + heights[node] / 2)
                boxes[node] = Box(left, middle, width, heights[node])
                bottom = middle + heights[node] / 2 + _PORT_GAP
            left += width + _LAYER_GAP + 2 * len(nodes)
        return boxes

    def _add_rows(self, nodes: list[int]) -> None:
        """Puts the nodes without edges at the bottom."""
        boxes, left, middle = {}, 0.0, self.height + _LEAST_HEIGHT / 2
        for node in nodes:
            if left and left + self._widths[node] > max(self.width, _LEAST_ROW):
                left, middle = 0.0, middle + _LEAST_HEIGHT + _NODE_GAP
            boxes[node] = Box(left, middle, self._widths[node])
            left += self._widths[node] + _NODE_GAP
        self._keep(boxes)

    def _keep(self, boxes: dict[int, Box]) -> None:
        self.boxes |= {node: box for node, box in boxes.items() if node >= 0}
        for box in boxes.values():
            self.width = max(self.width, box.left + box.width)
            self.height = max(self.height, box.middle + box.height / 2 + _NODE_GAP)
