// One pair's scatter plot, rank plot and test.
import { edgeTitle } from "./edge_words.js";
import { columnName, element, facts, nameChoice, note } from "./elements.js";
import { pairVerdict } from "./pair_words.js";
import { completeRows, isSpread, rankPlot, scatterPlot } from "./plots.js";
import { decimal, equated, probability, significant, whole } from "./text.js";

function inGraph(x, y, study) {
  if (study.isOverTime) return null;
  const [edge, removal] = [study.edgeOf(x, y), study.removalOf(x, y)];
  if (edge) return ["In the graph: ", edgeTitle(edge), "."];
  if (!removal || removal.n === 0) return "The graph has no edge between them.";
  return [
    "No edge in the graph: the search found no dependence",
    removal.given && [" given ", columnName(removal.given)],
    ` (${equated("p", removal.p_value)}).`,
    removal.unreliable &&
      " That test is unreliable, since what was given nearly fixes one of the two.",
  ];
}

function testFacts(pair, { measure }) {
  return facts([
    ["Strength", decimal(pair.effect)],
    ["Correlation", decimal(pair.pearson)],
    [`Value of ${measure}`, significant(pair.value)],
    ["Rank correlation", decimal(pair.spearman)],
    ["p-value", probability(pair.p_value, pair.log_p_value)],
    ["q-value", probability(pair.q_value)],
    ["Rows", whole(pair.n)],
  ]);
}

function pairPlots(x, y, pair) {
  const shown = completeRows(x, y).length;
  const figure = (plot, caption) => element("figure", plot, element("figcaption", caption));
  return element(
    "div.plots",
    figure(scatterPlot(x, y), [
      "Values",
      [x, y].some(isSpread) && ", with ties spread out",
      shown < pair?.n && `: ${whole(shown)} of ${whole(pair.n)} rows`,
    ]),
    figure(rankPlot(x, y), "Ranks: uniform if independent"),
  );
}

// Its two lists call `onChoose` with a pair of names. Choosing the other one turns the pair round.
export function pairPanel(study, names, onChoose) {
  let shown;
  const lists = ["Column across", "Column up"].map((label) => {
    const list = nameChoice(names);
    list.ariaLabel = label;
    list.addEventListener("change", () => {
      const [x, y] = lists.map(({ value }) => value);
      onChoose(...(x === y ? shown.reverse() : [x, y]));
    });
    return list;
  });
  const words = element("div.words");
  words.ariaLive = "polite";
  const node = element(
    "div.panel",
    element("div.choice", lists[0], "and", lists[1]),
    element("div"),
    words,
  );

  function show(x, y) {
    shown = [x, y];
    [lists[0].value, lists[1].value] = shown;
    const pair = study.pairOf(x, y);
    node.children[1].replaceWith(pairPlots(study.columnOf.get(x), study.columnOf.get(y), pair));
    const content = element(
      "div",
      element("span.unseen", `${x} and ${y}. `),
      element("p", pairVerdict({ q_value: null, ...pair, x, y }, study)),
      pair && testFacts(pair, study.analysis),
      note(inGraph(x, y, study)),
    );
    words.replaceChildren(content);
  }
  return { node, show };
}
