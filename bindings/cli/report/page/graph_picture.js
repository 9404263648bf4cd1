// Draws a graph's layout.
import { isUnstable } from "./edge_words.js";
import { picture } from "./elements.js";
import { DOT, NODE } from "./graph_layout.js";
import { percent } from "./text.js";

const HEAD = 9;
// By the sign in a mark. "^" is an unstable arrowhead, and "?" a suggested one.
const ARROWHEAD = `M-1,0L-${HEAD + 1},4.5v-9Z`;
const ENDS = {
  "<": ["end", ARROWHEAD],
  ">": ["end", ARROWHEAD],
  "^": ["end thin", "M-8,4.5L-1,0L-8,-4.5M-1,0H-9"],
  "?": ["end hollow", ARROWHEAD],
  o: ["end hollow", "M-8,0a4,4 0 1 0 8,0a4,4 0 1 0 -8,0"],
};

export function drawnMark({ mark, suggestion, frequency }) {
  if (suggestion?.suggested) return "--?";
  return isUnstable(frequency) ? mark.replace(/[<>]/g, "^") : mark;
}

// Draws the mark at one end, and gives the point where the line should stop.
function drawEnd(group, sign, tip, before) {
  if (sign === "-") return tip;
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  const [look, shape] = ENDS[sign];
  group
    .append("path")
    .attr("class", look)
    .attr("transform", `translate(${tip.x},${tip.y})rotate(${(180 * angle) / Math.PI})`)
    .attr("d", shape);
  return { x: tip.x - HEAD * Math.cos(angle), y: tip.y - HEAD * Math.sin(angle) };
}

export function drawEdgeLine(group, points, mark, adjacency) {
  const line = group.append("path").attr("class", "line");
  const start = drawEnd(group, mark[0], points[0], points[1]);
  const end = drawEnd(group, mark[2], points.at(-1), points.at(-2));
  const path = d3.line().curve(d3.curveBasis)(
    [start, ...points.slice(1, -1), end].map(({ x, y }) => [x, y]),
  );
  line
    .attr("d", path)
    .attr("stroke-width", 1 + 1.6 * (adjacency ?? 0.4))
    .classed("unstable", isUnstable(adjacency));
  return path;
}

function drawEdge({ edge, points, x, y }) {
  const group = d3.select(this).datum(edge);
  const path = drawEdgeLine(group, points, drawnMark(edge), edge.adjacency);
  group.append("path").attr("class", "target").attr("d", path);
  const bend = points.findIndex((point) => point.x === x && point.y === y);
  if (bend < 0) return;
  // The curve passes near the label's point, not through it.
  const [before, , after] = points.slice(bend - 1);
  group
    .append("text")
    .attr("x", (before.x + 4 * x + after.x) / 6)
    .attr("y", (before.y + 4 * y + after.y) / 6)
    .text(percent(edge.adjacency));
}

function drawBoxes(nodes) {
  nodes
    .append("rect")
    .attr("x", ({ width }) => -width / 2)
    .attr("y", -NODE.height / 2)
    .attr("width", ({ width }) => width)
    .attr("height", NODE.height)
    .attr("rx", 6);
  return nodes.append("text").attr("font-size", NODE.font);
}

function drawNodeDots(nodes) {
  nodes.append("circle").attr("r", DOT.radius);
  return nodes
    .append("text")
    .attr("font-size", DOT.font)
    .attr("y", -DOT.radius - DOT.font);
}

// Each ".edge" has its edge as datum, and each ".node" one with its `name`.
export function graphPicture({ width, height, nodes, edges, isLayered }) {
  const svg = picture(width, height, "Nodes and edges, which the table below lists")
    .attr("class", isLayered ? "graph" : "graph network")
    .style("--width", `${width}px`);
  const draw = (look, items) => svg.selectAll(`.${look}`).data(items).join("g").attr("class", look);
  draw("edge", edges).each(drawEdge);
  const groups = draw("node", nodes).attr("transform", ({ x, y }) => `translate(${x},${y})`);
  (isLayered ? drawBoxes : drawNodeDots)(groups).text(({ text }) => text);
  groups.append("title").text(({ name }) => name);
  return svg.node();
}
