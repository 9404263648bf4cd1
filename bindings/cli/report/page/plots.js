// Scatter plots, rank plots and histograms of the plotted rows.
import { picture, textWidth } from "./elements.js";
import { shortened, shortNames } from "./text.js";

const PLOT = { width: 240, height: 220, top: 8, right: 12, bottom: 38, font: 10 };
const FEW_VALUES = 16;

// The same on every opening of the page, and unrelated between columns.
function noiseFor(column) {
  let state = Math.imul(column.index + 1, 0x9e3779b9) | 1;
  return column.values.map(() => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (Math.imul(state, 0x2545f491) >>> 0) / 2 ** 32;
  });
}

function hasLabels(column) {
  return column.labelCount > 0;
}

export function isSpread(column) {
  return hasLabels(column) || column.distinct <= FEW_VALUES;
}

function numberTicks(scale, count) {
  const size = d3.max(scale.domain(), Math.abs);
  const format = scale.tickFormat(count, size >= 1e6 || size < 1e-3 ? "~e" : "~f");
  return scale.ticks(count).map((value) => [value, value === 0 ? "0" : format(value)]);
}

// An axis has the rows' `places`, their `domain`, and its `ticks` as values with their texts.
function valueAxis(column, rows) {
  let places = rows.map((row) => column.values[row]);
  const levels = [...new Set(places)].sort(d3.ascending);
  if (isSpread(column)) {
    const gap = hasLabels(column) ? 1 : (d3.min(d3.pairs(levels, (a, b) => b - a)) ?? 1);
    const noise = noiseFor(column);
    places = places.map((value, k) => value + 0.6 * gap * (noise[rows[k]] - 0.5));
  }
  if (hasLabels(column)) {
    const ticks = shortNames(column.labels, 12).map((label, code) => [code, label]);
    return { places, domain: [-0.5, column.labelCount - 0.5], ticks };
  }
  const domain = d3.extent(places);
  const ticks =
    column.distinct <= 3
      ? levels.map((level) => [level, shortened(String(level), 12)])
      : numberTicks(d3.scaleLinear().domain(domain), 4);
  return { places, domain, ticks };
}

function rankAxis(column, rows) {
  const noise = noiseFor(column);
  const byValue = (a, b) => column.values[a] - column.values[b] || noise[a] - noise[b];
  const ranks = new Map([...rows].sort(byValue).map((row, rank) => [row, rank]));
  return {
    places: rows.map((row) => (ranks.get(row) + 0.5) / rows.length),
    domain: [0, 1],
    ticks: [0, 0.5, 1].map((share) => [share, `${100 * share}%`]),
  };
}

function widestTick(axis) {
  return d3.max(axis.ticks, ([, text]) => textWidth(text, PLOT.font)) ?? 0;
}

function drawTicks(svg, side, scale, { ticks }) {
  const axis = side(scale)
    .tickValues(ticks.map(([value]) => value))
    .tickFormat((_, k) => ticks[k][1])
    .tickSize(3);
  return svg.append("g").attr("class", "axis").call(axis).attr("font-family", null);
}

function drawDots(svg, across, up) {
  const count = across.length;
  svg
    .append("g")
    .attr("class", "dots")
    .attr("fill-opacity", Math.max(0.25, Math.min(0.8, 9 / Math.sqrt(count))))
    .selectAll("circle")
    .data(across)
    .join("circle")
    .attr("cx", (place) => place.toFixed(1))
    .attr("cy", (_, k) => up[k].toFixed(1))
    .attr("r", count > 600 ? 1.4 : 2);
}

function dotPlot(kind, axisOf, x, y, height = PLOT.height) {
  const { width, top, right, font } = PLOT;
  const rows = completeRows(x, y);
  const [across, up] = [axisOf(x, rows), axisOf(y, rows)];
  const left = widestTick(up) + 24;
  const isCrowded = (widestTick(across) + 4) * across.ticks.length > width - left - right;
  const bottom = PLOT.bottom + (isCrowded ? 0.7 * widestTick(across) - font / 2 : 0);
  const [end, base] = [width - right, height - bottom];
  const toX = d3
    .scaleLinear()
    .domain(across.domain)
    .range([left + 5, end - 5]);
  const toY = d3
    .scaleLinear()
    .domain(up.domain)
    .range([base - 5, top + 5]);

  const svg = picture(width, height, `${kind} of ${y.name} against ${x.name}`).attr(
    "class",
    "plot",
  );
  svg.append("path").attr("class", "ground").attr("d", `M${left},${top}H${end}V${base}H${left}Z`);
  drawTicks(svg, d3.axisLeft, toY, up).attr("transform", `translate(${left},0)`);
  const below = drawTicks(svg, d3.axisBottom, toX, across).attr(
    "transform",
    `translate(0,${base})`,
  );
  if (isCrowded) {
    below
      .attr("text-anchor", "end")
      .selectAll("text")
      .attr("transform", "translate(-6,2)rotate(-45)");
  }
  drawDots(svg, across.places.map(toX), up.places.map(toY));
  const title = (place) => svg.append("text").attr("class", "title").attr("transform", place);
  title(`translate(${(left + end) / 2},${height - 6})`).text(shortened(x.name, 28));
  title(`translate(10,${(top + base) / 2})rotate(-90)`).text(shortened(y.name, 24));
  return svg.node();
}

export function completeRows(x, y) {
  return d3
    .range(x.values.length)
    .filter((row) => x.values[row] !== null && y.values[row] !== null);
}

export function scatterPlot(x, y, height) {
  return dotPlot("Scatter plot", valueAxis, x, y, height);
}

export function rankPlot(x, y) {
  return dotPlot("Rank plot", rankAxis, x, y);
}

export function histogram(column) {
  const [width, height] = [72, 30];
  const values = column.values.filter((value) => value !== null);
  const bins = Math.min(column.distinct, FEW_VALUES);
  const binOf =
    column.distinct <= FEW_VALUES
      ? d3.scaleOrdinal(d3.range(bins)).domain([...values].sort(d3.ascending))
      : d3.scaleQuantize().domain(d3.extent(values)).range(d3.range(bins));
  const counts = new Array(bins).fill(0);
  for (const value of values) counts[binOf(value)] += 1;
  const toX = d3.scaleBand(d3.range(bins), [0, width]).paddingInner(0.2);
  const tallest = Math.max(1, ...counts);
  const heightOf = (count) => count && Math.max(1, (height * count) / tallest);
  const svg = picture(width, height, `Histogram of ${column.name}`).attr("class", "histogram");
  svg
    .selectAll("rect")
    .data(counts)
    .join("rect")
    .attr("x", (_, bin) => toX(bin))
    .attr("y", (count) => height - heightOf(count))
    .attr("width", toX.bandwidth())
    .attr("height", heightOf);
  return svg.node();
}
