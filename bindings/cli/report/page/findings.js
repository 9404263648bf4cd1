// The findings in plain words.
import { edgeMeaning, isUnstable, isUntested, stabilityWords } from "./edge_words.js";
import { button, element, fillBriefly, firstFew, nameList, note } from "./elements.js";
import { pairTitle, pairVerdict } from "./pair_words.js";
import { scatterPlot } from "./plots.js";
import { counted, decimal, equated, whole } from "./text.js";

const CARDS_IN_ROW = 4;
const CARD_PLOT_HEIGHT = 180;
const ARROWS_NAMED = 6;

export function summary({ table, pairs, found, missed, used, edges, isOverTime }) {
  const when = isOverTime ? " at the same time step" : "";
  const dependences =
    found.length === 0
      ? `no dependence was found${when}.`
      : `${whole(found.length)} of ${counted(pairs.length, "pair")} ${found.length === 1 ? "is" : "are"} dependent${when}.`;
  return [
    `In ${counted(table.rows, "row")} of ${counted(used.length, "column")}, ${dependences}`,
    missed.length > 0 &&
      ` Correlation misses ${found.length === 1 ? "it" : `${whole(missed.length)} of them`}.`,
    ` The graph has ${edges.length === 0 ? "no edges" : counted(edges.length, "edge")}.`,
  ];
}

function pairCard(pair, study, onPick) {
  const [x, y] = [pair.x, pair.y].map((name) => study.columnOf.get(name));
  return element(
    pair.isMissed ? "li.card.missed" : "li.card",
    element(
      "h4",
      button(() => onPick(pair), pairTitle(pair)),
    ),
    scatterPlot(x, y, CARD_PLOT_HEIGHT),
    element("p", pairVerdict(pair, study)),
    note(`Strength ${decimal(pair.effect)} · ${equated("q", pair.q_value)}`),
  );
}

function missedFindings(study, draw) {
  const { missed, found, analysis } = study;
  if (missed.length === 0) {
    const reason = ["pearson", "spearman", "kendall"].includes(analysis.measure)
      ? `The measure, ${analysis.measure}, is itself a correlation. The default one looks for more.`
      : "Wherever correlation is defined, it shows at least half of the strength found.";
    return element("p", "None. ", found.length > 0 && reason);
  }
  const list = element("ul.cards");
  return [
    element("p", "A table of correlations would show each of these at under half of its strength."),
    list,
    fillBriefly(list, missed, draw, { first: 2 * CARDS_IN_ROW }),
  ];
}

function otherFindings({ found, missed, used, pairs, isOverTime }, draw) {
  const nothing = `No dependence${isOverTime ? " at the same time step" : ""} was found for `;
  const others = found.filter((pair) => !pair.isMissed).slice(0, CARDS_IN_ROW);
  const namesIn = (some) => new Set(some.flatMap(({ x, y }) => [x, y]));
  const [linked, tested] = [found, pairs.filter((pair) => pair.q_value !== null)].map(namesIn);
  const alone = used
    .map(({ name }) => name)
    .filter((name) => tested.has(name) && !linked.has(name));
  return [
    others.length > 0 && [
      element(
        "h3",
        missed.length > 0 ? "The strongest of the others" : "The strongest dependences",
      ),
      element("ul.cards", others.map(draw)),
    ],
    alone.length > 0 && element("p", nothing, nameList(alone), "."),
  ];
}

function arrowFindings(arrows, firm, study) {
  const { edges, analysis } = study;

  const draw = (edge) =>
    element("li", edgeMeaning(edge, study), " ", element("span.note", stabilityWords(edge, study)));
  const list = element("ul.causes");
  return [
    element(
      "p",
      `The search names a cause for ${whole(arrows.length)} of its ${counted(edges.length, "edge")}`,
      analysis.stability &&
        `, and ${firm.length > 0 ? whole(firm.length) : "none"} of those arrows came back in at least half of the resamples`,
      ". ",
      analysis.conflicts > 0 && "Its tests disagreed on some directions. ",
      firm.length > 0 && "An arrow is a hypothesis to check, and rests on the assumptions below.",
    ),
    firm.length > 0 && [list, fillBriefly(list, firm, draw, { first: ARROWS_NAMED })],
  ];
}

function causeFindings(study) {
  const { edges, analysis } = study;
  if (edges.length === 0 || analysis.kind === "undirected") return null;
  const arrows = edges.filter(({ mark }) => mark === "-->");
  const firm = arrows.filter(({ frequency }) => !isUnstable(frequency));
  firm.sort((a, b) => b.frequency - a.frequency);
  const links = edges
    .filter((edge) => !isUnstable(edge.adjacency) && !isUntested(edge) && !firm.includes(edge))
    .map(({ from, to }) => pairTitle({ x: from, y: to }));
  return [
    element("h3", "What may cause what"),
    arrows.length > 0
      ? arrowFindings(arrows, firm, study)
      : element("p", "The search names no cause."),
    links.length > 0 &&
      element("p", "Linked directly, but in no sure direction: ", firstFew(links)),
  ];
}

export function findingSection(study, onPick) {
  const draw = (pair) => pairCard(pair, study, onPick);
  return [
    element("h3", "Dependences that correlation misses"),
    missedFindings(study, draw),
    otherFindings(study, draw),
    causeFindings(study),
  ];
}
