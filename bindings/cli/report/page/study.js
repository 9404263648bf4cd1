// The command's data, joined into columns, pairs and edges.

import { sentence } from "./text.js";

export const DISCOVERY_RATE = 0.05;

function rowsOf(fields) {
  const keys = Object.keys(fields);
  return (fields[keys[0]] ?? []).map((_, k) =>
    Object.fromEntries(keys.map((key) => [key, fields[key][k]])),
  );
}

function keyOf(...names) {
  return JSON.stringify(names);
}

// Finds the row of two names: in that order if there is one, or else in the other.
function finder(rows, first, second) {
  const byKey = new Map(rows.map((row) => [keyOf(row[first], row[second]), row]));
  return (a, b) => byKey.get(keyOf(a, b)) ?? byKey.get(keyOf(b, a));
}

// Whether a correlation shows under half of a dependence's strength.
export function fallsShort(correlation, pair) {
  return correlation !== null && Math.abs(correlation) < pair.effect / 2;
}

function judged(pair) {
  const isFound = pair.q_value !== null && pair.q_value <= DISCOVERY_RATE;
  return { ...pair, isFound, isMissed: isFound && fallsShort(pair.pearson, pair) };
}

// A measure such as xi tests each pair in both orders. The stronger finding stands for both.
function distinctPairs(tests) {
  const best = new Map();
  for (const test of [...tests.filter((each) => each.isFound), ...tests]) {
    const key = keyOf(...[test.x, test.y].sort());
    if (!best.has(key)) best.set(key, test);
  }
  return [...best.values()];
}

function edgesOf({ edges, stability, suggestions = [] }) {
  const suggestionOf = finder(suggestions, "from", "to");
  const resampled = stability?.edges ?? [];
  const anyMark = finder(resampled, "from", "to");
  const sameMark = new Map(resampled.map((row) => [keyOf(row.from, row.mark, row.to), row]));
  const joined = edges.map(({ from, mark, to, ...evidence }) => ({
    from,
    mark,
    to,
    evidence,
    suggestion: suggestionOf(from, to),
    adjacency: stability ? (anyMark(from, to)?.adjacency ?? 0) : null,
    frequency: stability ? (sameMark.get(keyOf(from, mark, to))?.frequency ?? 0) : null,
  }));
  return joined.sort((a, b) => b.adjacency - a.adjacency || b.frequency - a.frequency);
}

export function studyOf(data) {
  const { analysis } = data;
  const plotted = new Map(data.plotted.map((column, index) => [column.name, { ...column, index }]));
  const analyzed = new Map(analysis.columns.map((column) => [column.name, column]));
  const columns = data.table.columns.map((read) => ({
    ...read,
    ...analyzed.get(read.name),
    labelCount: read.labels,
    ...plotted.get(read.name),
  }));
  const tests = rowsOf(analysis.dependences).map(judged);
  const pairs = distinctPairs(tests);
  const edges = edgesOf(analysis);
  const methods = [analysis.measure, analysis.search, analysis.test, "kci"];
  const sentences = (messages) => messages.map((message) => sentence(message, methods));
  return {
    ...data,
    columns,
    columnOf: new Map(columns.map((column) => [column.name, column])),
    used: columns.filter((column) => column.used),
    plottedRows: data.plotted[0].values.length,
    pairs,
    pairOf: finder(tests, "x", "y"),
    found: pairs.filter((pair) => pair.isFound),
    missed: pairs.filter((pair) => pair.isMissed),
    edges,
    edgeOf: finder(edges, "from", "to"),
    removalOf: finder(rowsOf(analysis.removed), "x", "y"),
    isOverTime: "links" in analysis,
    readingNotes: sentences(data.table.warnings),
    bounds: sentences(analysis.bounds),
    warnings: sentences(analysis.warnings.filter((warning) => !analysis.bounds.includes(warning))),
  };
}
