// Where a graph's nodes and edges go. A layout has a `width`, a `height`, `nodes` with their
// places, and `edges` with their `points`.
import { textWidth } from "./elements.js";
import { shortNames } from "./text.js";

export const NODE = { font: 13, height: 28, padding: 24 };
export const DOT = { font: 11, radius: 5, gap: 80, stretch: 1.35 };
const PORT = { gap: 14, reach: 18 };
// Past this, layers take long to find and are hard to follow.
const MOST_LAYERED = 80;
// A figure can shrink by so much and stay legible.
const MOST_SHRINKING = 4 / 3;

function connectedParts(edges) {
  const all = new dagre.graphlib.Graph();
  for (const { ends } of edges) all.setEdge(...ends);
  return dagre.graphlib.alg
    .components(all)
    .sort((a, b) => b.length - a.length)
    .map((ids) => edges.filter(({ ends }) => ids.includes(ends[0])));
}

// dagre aims an edge at a node's centre, which can take it behind the node's neighbours. This makes
// each one leave squarely, from a place of its own on the side that it faces.
function squareEnds(graph) {
  const [along, across, depth, breadth] =
    graph.graph().rankdir === "TB" ? ["y", "x", "height", "width"] : ["x", "y", "width", "height"];
  const nodes = graph.nodes().map((id) => graph.node(id));
  const ends = graph.edges().flatMap((id) => {
    const { points } = graph.edge(id);
    return [
      { node: graph.node(id.v), next: points[1], put: (two) => points.splice(0, 1, ...two) },
      {
        node: graph.node(id.w),
        next: points.at(-2),
        put: (two) => points.splice(-1, 1, ...two.reverse()),
      },
    ];
  });
  ends.sort((a, b) => a.next[across] - b.next[across]);
  for (const [node, way] of d3.cross(nodes, [-1, 1])) {
    const onSide = ends.filter(
      (end) => end.node === node && Math.sign(end.next[along] - node[along]) === way,
    );
    const gap = Math.min(PORT.gap, (node[breadth] - 6) / onSide.length);
    const rankDepth = d3.max(nodes, (other) => (other[along] === node[along] ? other[depth] : 0));
    onSide.forEach(({ put }, k) => {
      const place = node[across] + gap * (k - (onSide.length - 1) / 2);
      const point = (reach) => ({ [across]: place, [along]: node[along] + way * reach });
      put([point(node[depth] / 2), point(rankDepth / 2 + PORT.reach)]);
    });
  }
}

function layered(edges, names, rankdir, isLabelled) {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir, nodesep: 22, edgesep: 18, ranksep: 62, marginx: 6, marginy: 6 });
  const texts = shortNames(names, 26);
  for (const { edge, ends } of edges) {
    for (const id of ends) {
      const width = textWidth(texts[id], NODE.font) + NODE.padding;
      graph.setNode(id, { name: names[id], text: texts[id], width, height: NODE.height });
    }
    graph.setEdge(...ends, { edge, labelpos: "c", ...(isLabelled && { width: 32, height: 14 }) });
  }
  dagre.layout(graph);
  squareEnds(graph);
  return {
    ...graph.graph(),
    isLayered: true,
    nodes: graph.nodes().map((id) => graph.node(id)),
    edges: graph.edges().map((id) => graph.edge(id)),
  };
}

// Dots that repel each other, stretched sideways to leave room for their names.
function sprung(edges, names, room) {
  const { stretch, font, gap } = DOT;
  const texts = shortNames(names, 18);
  const ids = [...new Set(edges.flatMap(({ ends }) => ends))];
  const nodes = ids.map((id) => ({ id, name: names[id], text: texts[id] }));
  const links = edges.map(({ edge, ends: [source, target] }) => ({ edge, source, target }));
  const margin = 8 + d3.max(nodes, ({ text }) => textWidth(text, font)) / 2;
  const wall = (room / 2 - margin) / stretch;
  const keepInside = () => {
    for (const node of nodes)
      node.vx -= (Math.sign(node.x) * Math.max(0, Math.abs(node.x) - wall)) / 2;
  };
  d3.forceSimulation(nodes)
    .force(
      "edges",
      d3
        .forceLink(links)
        .id(({ id }) => id)
        .distance(gap),
    )
    .force("apart", d3.forceManyBody().strength(-200))
    .force("height", d3.forceY().strength(0.02))
    .force("walls", keepInside)
    .stop()
    .tick(200)
    // Only now, since solid dots could not pass each other to untangle.
    .force("names", d3.forceCollide(Math.max(gap / 2, margin / stretch)).iterations(3))
    .alpha(0.3)
    .tick(200);
  const [left, top] = ["x", "y"].map((way) => d3.min(nodes, (node) => node[way]));
  for (const node of nodes) {
    node.x = margin + (node.x - left) * stretch;
    node.y = 3 * font + (node.y - top) / Math.sqrt(stretch);
  }
  const rim = (node, other) => {
    const share = DOT.radius / Math.hypot(other.x - node.x, other.y - node.y);
    return { x: node.x + share * (other.x - node.x), y: node.y + share * (other.y - node.y) };
  };
  return {
    width: d3.max(nodes, ({ x }) => x) + margin,
    height: d3.max(nodes, ({ y }) => y) + font,
    nodes,
    edges: links.map(({ edge, source, target }) => ({
      edge,
      points: [rim(source, target), rim(target, source)],
    })),
  };
}

// Causes above their effects, or else to their left, or else as a network: the first that fits.
function fittingLayout(edges, names, room, isLabelled) {
  for (const direction of edges.length <= MOST_LAYERED ? ["TB", "LR"] : []) {
    const layout = layered(edges, names, direction, isLabelled);
    if (layout.width <= MOST_SHRINKING * room) return layout;
  }
  return sprung(edges, names, room);
}

// One for each connected part, the largest first.
export function graphLayouts(edges, names, room, isLabelled) {
  // dagre keeps nodes as an object's keys, which a name such as "constructor" would upset.
  const idOf = new Map(names.map((name, k) => [name, String(k)]));
  const linked = edges.map((edge) => {
    const { from, to } = edge.suggestion?.suggested ? edge.suggestion : edge;
    return { edge, ends: [idOf.get(from), idOf.get(to)] };
  });
  return connectedParts(linked).map((part) => fittingLayout(part, names, room, isLabelled));
}
