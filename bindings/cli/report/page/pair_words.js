// What a pair's test says, in plain words.
import { columnName } from "./elements.js";
import { fallsShort } from "./study.js";
import { decimal } from "./text.js";

export function pairTitle({ x, y }) {
  return [columnName(x), " and ", columnName(y)];
}

function strengthWord(effect) {
  if (effect < 0.1) return "very weak";
  if (effect < 0.3) return "weak";
  return effect < 0.6 ? "moderate" : "strong";
}

function missedWords(pair) {
  const { pearson, spearman } = pair;
  const missed = `, yet the correlation is only ${decimal(pearson)}.`;
  if (fallsShort(spearman, pair)) return `${missed} The pattern is not a steady rise or fall.`;
  if (Math.abs(spearman) < 2 * Math.abs(pearson)) return missed;
  return `${missed} That of the ranks is ${decimal(spearman)}: look for outliers or a sharp bend.`;
}

function shapeWords(pair, study) {
  const { x, y, spearman } = pair;
  if (pair.isMissed) return missedWords(pair);
  const label = [x, y].find((name) => study.columnOf.get(name).kind === "categorical");
  if (label) return [": ", columnName(label === x ? y : x), " differs by ", columnName(label), "."];
  if (spearman === null || fallsShort(spearman, pair)) return ".";
  const verb = spearman > 0 ? "rise" : "fall";
  return [": ", columnName(y), ` tends to ${verb} as `, columnName(x), " rises."];
}

export function pairVerdict(pair, study) {
  if (pair.q_value === null) return "This pair was not tested.";
  if (!pair.isFound) return "No dependence was found. One may still be there, too weak to see.";
  return [`A ${strengthWord(Number(decimal(pair.effect)))} dependence`, shapeWords(pair, study)];
}
