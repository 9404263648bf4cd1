// The clustered heat map of all pairs.
import { clusterTree } from "./clusters.js";
import { element, explorer, legend, picture, textWidth } from "./elements.js";
import { pairPanel } from "./pair_panel.js";
import { DISCOVERY_RATE } from "./study.js";
import { decimal, shortNames } from "./text.js";

// One hue that only darkens reads alike in grey and to every eye.
const shadeOf = d3.scaleQuantize(d3.quantize((t) => d3.interpolateBlues(0.16 + 0.84 * t), 10));
const MOST_BESIDE_PANEL = 24;
const TREE_WIDTH = 44;
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function clustered({ used, pairOf }) {
  const strength = (a, b) => (a === b ? 1 : (pairOf(a.name, b.name)?.effect ?? 0));
  const tree = clusterTree(used.map((a) => used.map((b) => (strength(a, b) + strength(b, a)) / 2)));
  return { tree, names: tree.order.map((item) => used[item].name) };
}

function mapLayout(names) {
  const isWide = names.length > MOST_BESIDE_PANEL;
  const room = isWide ? 1064 : 560;
  const font = Math.max(9, Math.min(13, Math.floor((0.8 * room) / names.length)));
  const labels = shortNames(names, 22);
  const left = d3.max(labels, (label) => textWidth(label, font)) + 10;
  const cell = Math.max(9, Math.min(isWide ? 24 : 72, Math.floor((room - left) / names.length)));
  const isUpright = cell < 1.5 * font;
  const top = isUpright ? left : 0.75 * left + font;
  const side = cell * names.length;
  const right = Math.max(TREE_WIDTH + 8, isUpright ? 0 : 0.72 * left - cell / 2);
  return { isWide, isUpright, font, labels, cell, side, left, top, right };
}

function drawTree(map, tree, { cell, side }) {
  const rowOf = new Map(tree.order.map((item, row) => [item, row]));
  const root = d3.hierarchy(tree).eachAfter((node) => {
    node.x = side + 4 + TREE_WIDTH * (1 - node.data.closeness);
    node.y = node.children
      ? d3.mean(node.children, (child) => child.y)
      : cell * (rowOf.get(node.data.order[0]) + 0.5);
  });
  const elbow = ({ source, target }) => `M${source.x},${source.y}V${target.y}H${target.x}`;
  map.append("path").attr("class", "tree").attr("d", root.links().map(elbow).join(""));
}

function ringPath(x, y, radius) {
  return `M${x - radius},${y}${[2, -2].map((way) => `a${radius},${radius} 0 1 0 ${way * radius},0`).join("")}`;
}

// One path for each look, since a wide table has too many cells to give each an element.
function drawCells(map, cells, { cell }) {
  const size = cell - (cell > 20 ? 2 : 1);
  const square = ({ x, y }) => `M${x - size / 2},${y - size / 2}h${size}v${size}h${-size}Z`;
  const draw = (look, some, shape) =>
    map.append("path").attr("class", look).attr("d", some.map(shape).join(""));
  const isTested = ({ pair }) => (pair?.q_value ?? null) !== null;
  const found = cells.filter(({ pair }) => pair?.isFound);
  draw(
    "blank",
    cells.filter((each) => isTested(each) && !each.pair.isFound),
    square,
  );
  for (const shade of shadeOf.range()) {
    draw(
      "found",
      found.filter(({ pair }) => shadeOf(pair.effect) === shade),
      square,
    ).attr("fill", shade);
  }
  const slash = ({ x, y }) => `M${x - size / 3},${y + size / 3}L${x + size / 3},${y - size / 3}`;
  draw(
    "untested",
    cells.filter((each) => !isTested(each)),
    slash,
  );

  const hasNumbers = cell >= 34;
  const corner = hasNumbers ? size / 2 - 7 : 0;
  const dot = ({ x, y }) => ringPath(x + corner, y - corner, Math.min(4, size / 3));
  draw(
    "missed-mark",
    found.filter(({ pair }) => pair.isMissed),
    dot,
  );
  map
    .append("g")
    .attr("class", "numbers")
    .selectAll("text")
    .data(hasNumbers ? found : [])
    .join("text")
    .attr("x", ({ x }) => x)
    .attr("y", ({ y }) => y)
    .classed("light", ({ pair }) => pair.effect >= 0.6)
    .text(({ pair }) => decimal(pair.effect));
}

function drawLabels(map, names, { labels, font, cell, isUpright }) {
  const draw = (look, place) => {
    const texts = map
      .append("g")
      .attr("class", look)
      .attr("font-size", font)
      .selectAll("text")
      .data(labels)
      .join("text")
      .attr("transform", (_, k) => place(cell * (k + 0.5)))
      .text(String);
    texts.append("title").text((_, k) => names[k]);
    return texts;
  };
  return [
    draw("column-labels", (x) => `translate(${x},-7)rotate(${isUpright ? -90 : -45})`),
    draw("row-labels", (y) => `translate(-7,${y})`),
  ];
}

function mapLegend(cells) {
  const swatch = (look, path) => {
    const svg = d3.create("svg").attr("viewBox", "0 0 14 14").attr("width", 14);
    svg.append("path").attr("class", look).attr("d", path);
    return svg.attr("aria-hidden", true).node();
  };
  const ramp = picture(120, 14, "from light to dark").attr("width", 120);
  shadeOf.range().forEach((shade, k) => {
    ramp
      .append("path")
      .attr("d", `M${12 * k},0h12v14h-12Z`)
      .attr("fill", shade);
  });
  const entries = [
    ["Strength 0", ramp.node(), "1"],
    [swatch("blank", "M0,0H14V14H0Z"), `none found (q > ${DISCOVERY_RATE})`],
  ];
  if (cells.some(({ pair }) => pair?.isMissed)) {
    entries.push([swatch("missed-mark", ringPath(7, 7, 4)), "correlation misses it"]);
  }
  if (cells.some(({ pair }) => (pair?.q_value ?? null) === null)) {
    entries.push([swatch("untested", "M2,12L12,2"), "not tested"]);
  }
  return legend(entries);
}

// Gives the section's content, and a function that goes to a pair in it.
export function heatMapSection(study) {
  const { tree, names } = clustered(study);
  const layout = mapLayout(names);
  const { cell, side, left, top, right, isWide } = layout;
  const cells = d3
    .cross(d3.range(names.length), d3.range(names.length))
    .filter(([i, j]) => i !== j)
    .map(([i, j]) => ({
      x: cell * (i + 0.5),
      y: cell * (j + 0.5),
      pair: study.pairOf(names[i], names[j]),
    }));
  const width = left + side + right;
  const svg = picture(width, top + side + 4, "Heat map of the strength of each pair")
    .attr("class", "heat-map")
    .style("--width", `${width}px`);
  const map = svg.append("g").attr("transform", `translate(${left},${top})`);
  drawCells(map, cells, layout);
  drawTree(map, tree, layout);
  const labels = drawLabels(map, names, layout);
  const guides = map.append("path").attr("class", "guides");
  const cursor = map.append("g").attr("class", "picked");
  for (const look of ["halo", "ring"]) {
    cursor.append("rect").attr("class", look).attr("width", cell).attr("height", cell);
  }
  const panel = pairPanel(study, names, (x, y) => pick([names.indexOf(x), names.indexOf(y)]));

  let picked;
  function pick(place) {
    if (place[0] === place[1] || place.some((k) => !(k in names))) return;
    picked = place;
    const [x, y] = place.map((k) => k * cell);
    cursor.attr("transform", `translate(${x},${y})`);
    if (isWide) guides.attr("d", `M0,${y + cell / 2}H${x}M${x + cell / 2},0V${y}`);
    for (const way of [0, 1]) labels[way].classed("chosen", (_, k) => k === place[way]);
    panel.show(...place.map((k) => names[k]));
  }
  function onKey(key) {
    if (!(key in STEPS)) return false;
    const moved = (steps) => picked.map((k, way) => k + steps * STEPS[key][way]);
    const [i, j] = moved(1);
    pick(moved(i === j ? 2 : 1));
    return true;
  }
  map
    .append("rect")
    .attr("class", "target")
    .attr("width", side)
    .attr("height", side)
    .on("click", () => pick(d3.mouse(map.node()).map((place) => Math.floor(place / cell))));
  const pickPair = ({ x, y }) => pick([names.indexOf(x), names.indexOf(y)]);
  pickPair(study.missed[0] ?? study.pairs[0] ?? { x: names[0], y: names[1] });

  const label = "Heat map. The arrow keys pick a pair.";
  const view = explorer({ figure: svg.node(), label, onKey, panel: panel.node, isWide });
  return {
    content: [
      element(
        "p",
        "Columns that depend on each other stand together. ",
        element("span.on-screen", "Pick a cell, by pointer or arrow keys, to see its pair."),
      ),
      mapLegend(cells),
      view,
    ],
    goTo(pair) {
      pickPair(pair);
      view.firstChild.focus({ preventScroll: true });
      (isWide ? cursor : svg).node().scrollIntoView({ block: "center", inline: "center" });
    },
  };
}
