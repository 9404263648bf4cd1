// What an edge means, and the evidence for it, in plain words.
import { columnName } from "./elements.js";
import { percent, probability, significant, whole } from "./text.js";

const SIGNS = { "-->": "→", "---": "—", "<->": "↔", "o->": "○→", "o-o": "○–○", "--o": "—○" };

// Which of these an edge has depends on the search. Others go by their own keys.
const EVIDENCE_TITLES = {
  p_value: "p-value",
  q_value: "q-value",
  n: "Rows",
  gain: "Gain in score",
  coefficient: "Coefficient",
  probability: "Probability",
  reverse_probability: "Of the reverse",
};

export function isUnstable(share) {
  return share !== null && share < 0.5;
}

export function isUntested({ evidence }) {
  return evidence.p_value === null;
}

export function edgeTitle({ from, mark, to }) {
  return [columnName(from), ` ${SIGNS[mark]} `, columnName(to)];
}

export function edgeMeaning(edge, { analysis: { kind } }) {
  const { from, mark, to } = edge;
  const [a, b] = [from, to].map(columnName);
  if (isUntested(edge)) return ["The edge between ", a, " and ", b, " stands with no test of it."];
  if (kind === "undirected")
    return [a, " and ", b, " depend on each other, given the other columns."];
  if (mark === "---" && kind === "pag")
    return [a, " and ", b, " may both bear on which rows were kept."];
  return {
    "-->": [a, " may cause ", b, kind === "pag" ? ", perhaps by way of something hidden." : "."],
    "---": ["One of ", a, " and ", b, " may cause the other; the search cannot tell which."],
    "<->": [a, " and ", b, " may share a cause that is not in the table."],
    "o->": [a, " may cause ", b, ", or share a hidden cause with it; but not the reverse."],
    "o-o": ["Either of ", a, " and ", b, " may cause the other, or they share a hidden cause."],
    "--o": [a, " may cause ", b, ", or bear on which rows were kept."],
  }[mark];
}

export function stabilityWords({ adjacency, frequency }, { analysis: { stability } }) {
  if (!stability) return null;
  const times = (share) => whole(Math.round(share * stability.resamples));
  const joined = `Joined in ${times(adjacency)} of ${whole(stability.resamples)} resamples`;
  return adjacency > 0 ? `${joined}, and marked this way in ${times(frequency)}.` : `${joined}.`;
}

export function suggestionWords({ suggestion }) {
  if (!suggestion) return null;
  const { from, to, suggested, reason } = suggestion;
  if (!suggested) return `none (${reason})`;
  const odds = suggestion.probability > 0.99 ? "over 99%" : percent(suggestion.probability);
  return [edgeTitle({ from, mark: "-->", to }), `, ${odds} by the pair's shape alone`];
}

// As a title and a text each.
export function evidenceFacts({ evidence }) {
  const known = Object.keys(EVIDENCE_TITLES).filter((key) => key in evidence);
  const keys = new Set([...known, ...Object.keys(evidence)]);
  return [...keys]
    .filter((key) => !key.startsWith("log_"))
    .map((key) => [EVIDENCE_TITLES[key] ?? key.replaceAll("_", " "), evidenceText(evidence, key)]);
}

function evidenceText(evidence, key) {
  const value = evidence[key];
  if (typeof value === "string") return value;
  if (/^[pq]_value$/.test(key)) return probability(value, evidence[`log_${key}`]);
  return Number.isInteger(value) ? whole(value) : significant(value);
}
