// The graph, with the stability of each edge and the evidence for it.
import {
  edgeMeaning,
  edgeTitle,
  evidenceFacts,
  isUnstable,
  stabilityWords,
  suggestionWords,
} from "./edge_words.js";
import {
  element,
  explorer,
  facts,
  fillBriefly,
  firstFew,
  legend,
  nameChoice,
  nameList,
  note,
} from "./elements.js";
import { graphLayouts } from "./graph_layout.js";
import { drawEdgeLine, drawnMark, graphPicture } from "./graph_picture.js";
import { counted, percent } from "./text.js";

// Past so many edges, figures on them would crowd the picture, and one column's can be shown alone.
const MANY_EDGES = 30;
const ROOM = { besidePanel: 720, alone: 1112 };
const EDGE_STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function graphLegend(edges, { kind }) {
  const sample = (mark, adjacency = 0.5) => {
    const svg = d3.create("svg").attr("viewBox", "0 0 38 14").attr("width", 38);
    const points = [1, 37].map((x) => ({ x, y: 7 }));
    drawEdgeLine(svg.append("g").attr("class", "sample"), points, mark, adjacency);
    return svg.attr("aria-hidden", true).node();
  };
  const meanings = {
    "-->": "may cause",
    "---":
      { undirected: "dependent, given the rest", pag: "selected together" }[kind] ??
      "direction open",
    "<->": "hidden common cause",
    "o->": "cause, or hidden common cause",
    "o-o": "both ends open",
    "--o": "cause, or selected together",
  };
  const entries = Object.entries(meanings)
    .filter(([mark]) => edges.some((edge) => edge.mark === mark))
    .map(([mark, meaning]) => [sample(mark), meaning]);
  if (edges.some((edge) => drawnMark(edge).includes("^"))) {
    entries.push([sample("--^"), "arrow in under half of the resamples"]);
  }
  if (edges.some((edge) => edge.suggestion?.suggested)) {
    entries.push([sample("--?"), "suggested direction"]);
  }
  if (edges.some((edge) => isUnstable(edge.adjacency))) {
    entries.push([sample("---", 0.2), "joined in under half"]);
  }
  return legend(entries);
}

function edgeDetails(edge, study) {
  return element(
    "div",
    element("h3", edgeTitle(edge)),
    element("p", edgeMeaning(edge, study)),
    element("p", stabilityWords(edge, study)),
    facts([
      ...evidenceFacts(edge),
      ...(edge.suggestion ? [["Suggestion", suggestionWords(edge)]] : []),
    ]),
  );
}

function graphExplorer(edges, study, onNode) {
  const isLabelled = edges.length <= MANY_EDGES && "stability" in study.analysis;
  const layouts = graphLayouts(edges, study.analysis.nodes, ROOM.alone, isLabelled);
  const pictures = layouts.map(graphPicture);
  const svg = d3.selectAll(pictures);
  const panel = element("div.panel.on-screen");
  panel.ariaLive = "polite";
  let picked;
  function pick(edge) {
    picked = edge;
    svg.selectAll(".edge").classed("picked", (each) => each === edge);
    svg.selectAll(".node").classed("chosen", ({ name }) => name === edge.from || name === edge.to);
    panel.replaceChildren(edgeDetails(edge, study));
  }
  function onKey(key) {
    if (!(key in EDGE_STEPS)) return false;
    pick(edges.at((edges.indexOf(picked) + EDGE_STEPS[key]) % edges.length));
    return true;
  }
  const fade = (isFaded) => svg.selectAll(".edge").classed("faded", isFaded);
  svg.selectAll(".edge").on("click", pick);
  svg
    .selectAll(".node")
    .on("mouseenter", ({ name }) => fade(({ from, to }) => from !== name && to !== name))
    .on("mouseleave", () => fade(false))
    .on("click", ({ name }) => onNode?.(name));
  pick(edges[0]);
  const label = "Graph. The arrow keys go from edge to edge.";
  const isWide = layouts.some(({ width }) => width > ROOM.besidePanel);
  return explorer({ figure: pictures, label, onKey, panel, isWide });
}

function graphViews(study, joined) {
  const { edges } = study;
  if (edges.length <= MANY_EDGES) return graphExplorer(edges, study);
  const list = nameChoice(joined);
  list.add(new Option("every column", "", true, true), 0);
  const view = element("div.views");
  const draw = () => {
    const shown = edges.filter(({ from, to }) => [from, to, ""].includes(list.value));
    view.replaceChildren(graphExplorer(shown, study, showOnly));
  };
  const showOnly = (name) => {
    list.value = name;
    draw();
    list.scrollIntoView({ block: "center" });
  };
  list.addEventListener("change", draw);
  draw();
  return [element("p", element("label", "The edges of ", list)), view];
}

function shareBar(share) {
  const bar = element("span.bar");
  bar.style.setProperty("--share", percent(share));
  return [bar, percent(share)];
}

function edgeTable({ edges, analysis }) {
  const hasSuggestions = edges.some((edge) => edge.suggestion);
  const row = (tag, title, figures, last) =>
    element(
      "tr",
      element(tag, title),
      figures.map((figure) => element(`${tag}.figure`, figure)),
      hasSuggestions && element(`${tag}.remark`, last),
    );
  const draw = (edge) => {
    const shares = analysis.stability ? [edge.adjacency, edge.frequency].map(shareBar) : [];
    const evidence = evidenceFacts(edge).map(([, text]) => text);
    return row("td", edgeTitle(edge), [...shares, ...evidence], suggestionWords(edge));
  };
  const titles = [
    ...(analysis.stability ? ["Joined", "Same mark"] : []),
    ...evidenceFacts(edges[0]).map(([title]) => title),
  ];
  const body = element("tbody");
  const table = element(
    "table",
    element("thead", row("th", "Edge", titles, "Suggested direction")),
    body,
  );
  return [
    element("div.table", table),
    fillBriefly(body, edges, draw, { first: 20, printsAll: true }),
  ];
}

function evidenceNote({ edges, analysis }) {
  const { stability, search } = analysis;
  const isByTests = "test" in analysis && !["timino", "resit"].includes(search);
  return note(
    stability &&
      "Joined is the share of resamples with any edge between the two, and same mark the share with this very edge. ",
    "p_value" in edges[0].evidence &&
      (isByTests
        ? "The p-value is that of the test which came nearest to removing the edge."
        : "The p-values come from the rows that chose the edges, so they overstate the evidence."),
  );
}

// Pairs that the graph lacks, though most resamples join them.
function nearMisses({ analysis: { stability }, edgeOf }) {
  const absent = new Map();
  for (const edge of stability?.edges ?? []) {
    if (edge.adjacency <= 0.5 || edgeOf(edge.from, edge.to)) continue;
    absent.set(JSON.stringify([edge.from, edge.to].sort()), edge);
  }
  const named = [...absent.values()]
    .sort((a, b) => b.adjacency - a.adjacency)
    .map((edge) => [edgeTitle({ ...edge, mark: "---" }), ` (${percent(edge.adjacency)})`]);
  return (
    named.length > 0 && element("p", "Not in the graph, but in most resamples: ", firstFew(named))
  );
}

export function graphSection(study) {
  const { edges, analysis, isOverTime } = study;
  const { search, test, stability } = analysis;
  const method = `The search (${search}${test ? `, test ${test}` : ""})`;
  if (edges.length === 0) return [element("p", `${method} found no edges.`), nearMisses(study)];
  const joined = new Set(edges.flatMap(({ from, to }) => [from, to]));
  const apart = analysis.nodes.filter(
    (name) => !joined.has(name) && (!isOverTime || name.endsWith("[t]")),
  );

  return [
    element(
      "p",
      `${method} found ${counted(edges.length, "edge")}. `,
      isOverTime && "A node such as x[t-1] is x one step earlier. ",
      stability
        ? `It ran again on ${counted(stability.resamples, "resample")}: an edge's thickness, and any figure on it, is the share that joined its pair. `
        : "Their stability was not measured; --resamples does that. ",

      element("span.on-screen", "Pick an edge, by pointer or arrow keys, to see its evidence."),
    ),
    graphLegend(edges, analysis),
    graphViews(study, joined),
    apart.length > 0 && element("p", "With no edge: ", nameList(apart), "."),
    nearMisses(study),
    element("h3", "Every edge"),
    edgeTable(study),
    evidenceNote(study),
  ];
}
