// The assumptions that bear on this result, and the command that gives it again.
import { bullets, button, element, facts, note } from "./elements.js";
import { DISCOVERY_RATE } from "./study.js";
import { counted, percent, shellWord, whole } from "./text.js";

const LINEAR = "relations are linear";
const SHAPES = {
  fisher_z: LINEAR,
  ges: "relations between numbers are linear",
  boss: "relations between numbers are linear",
  lingam: `${LINEAR}, with noise that is not Gaussian`,
  var_lingam: `${LINEAR}, with noise that is not Gaussian`,
  cam: "each effect is a sum of curves, plus noise",
  resit: "each effect is a smooth function of its causes, plus noise",
  timino: "each effect is a smooth function of its causes, plus noise",
  rcc: "the data are like the synthetic examples that it learnt from",
};

function rowAssumption({ time, group }) {
  if (time && group)
    return `Rows follow each other in time, within separate groups. Pairs were tested by shuffling blocks of rows within each group.`;
  if (time)
    return "Rows follow each other in time, under one unchanging process. Pairs were tested by shuffling blocks of rows.";
  if (group)
    return "Rows are independent within each group. A pair's p-value and strength are of dependence within groups, while its plots are of all rows together.";
  return "Rows are independent of each other. If they follow in time or come in groups, p-values are too small: use --time or --group.";
}

function chanceAssumption(correction) {
  const rate = percent(DISCOVERY_RATE);
  const meaning = {
    none: `That allows nothing for the number of pairs: ${rate} of the independent ones pass by chance.`,
    bh: `On average, at most ${rate} of the pairs so found are chance; they will be among the weakest.`,
  };
  meaning.by = meaning.bh;
  return `A pair counts as dependent at q ≤ ${DISCOVERY_RATE}. ${meaning[correction] ?? `The chance of any false finding is at most ${rate}.`}`;
}

function pairAssumptions({ analysis: { settings, measure }, columns }) {
  return [
    rowAssumption(settings),
    `Strength is the effect size of the measure ${measure}: 0 for none, up to 1. It compares pairs, and says nothing of cause.`,
    chanceAssumption(settings["measure.correction"]),
    columns.some(({ used, missing }) => used && missing > 0) &&
      "Rows with a missing cell were left out where that cell was needed. This biases a result if the gaps depend on the values.",
  ];
}

function causalAssumptions({ analysis, edges }) {
  const { kind, search, test, settings, conflicts, ambiguous } = analysis;
  if (kind === "undirected")
    return ["The graph shows dependence given other columns, and no causes."];
  const shape = SHAPES[search] ?? SHAPES[test];
  const disputes = [
    conflicts > 0 && counted(conflicts, "arrow"),
    ambiguous > 0 && counted(ambiguous, "triple of columns", "triples of columns"),
  ];
  return [
    kind === "pag"
      ? "The search allows for common causes that are not in the table."
      : "No cause of two columns is missing from the table. A hidden one can add an edge or turn an arrow; --search fci allows for that.",
    "No effect feeds back at once on its cause, and effects along different paths do not cancel.",
    shape && `The search assumes that ${shape}.`,
    kind === "dag" && "The search directs every edge, even where the data cannot.",
    ["knowledge", "required", "forbidden", "tiers"].some((key) => key in settings) &&
      "The background knowledge is taken as true. Edges and directions that it fixes are not findings, however stable.",
    conflicts + ambiguous > 0 &&
      `The tests disagreed on ${disputes.filter(Boolean).join(" and ")}, which --json lists.`,
    edges.some((edge) => edge.suggestion?.suggested) &&
      "A suggested direction is a guess from one pair's shape. On real pairs about one in four is wrong.",
  ];
}

function stabilityAssumption({ stability }) {
  if (!stability) return null;
  const { unit, replace, resamples } = stability;
  const drawn = replace
    ? `Each resample draws ${unit}s with replacement.`
    : `Each resample holds half of the ${unit}s, and so finds a weak edge less often.`;
  return `${drawn} From ${whole(resamples)}, a share has a standard error of up to ${percent(0.5 / Math.sqrt(resamples))}; --resamples sets their number. A search can be stable and wrong.`;
}

function withFlagsAsCode(text) {
  return text
    .split(/(?<= )(--search fci|--[a-z-]+)/)
    .map((part, k) => (k % 2 ? element("code.flag", part) : part));
}

export function assumptionSection(study) {
  const { analysis } = study;
  const ofGraph = [...causalAssumptions(study), ...study.bounds, stabilityAssumption(analysis)];
  const part = (title, items) =>
    element("div", element("h3", title), bullets(items.filter(Boolean).map(withFlagsAsCode)));
  return element(
    "div.halves",
    part("Of the dependences", pairAssumptions(study)),
    part("Of the graph", ofGraph),
  );
}

export function commandSection({ words, path, version, analysis }) {
  const command = element("code", ["causant", ...words].map(shellWord).join(" "));
  const copy = button(async () => {
    getSelection().selectAllChildren(command);
    await navigator.clipboard.writeText(command.textContent);
    copy.textContent = "Copied";
  }, "Copy");
  const settings = Object.entries(analysis.settings).map(([key, value]) => [
    key,
    [value].flat().join(", "),
  ]);
  return [
    element("div.command", element("pre", command), copy),
    note(
      `Run it with Causant ${version}, `,
      path === "-" ? "with the same table on standard input." : "in the same folder.",
    ),
    element("details.settings", element("summary", "Every setting used"), facts(settings)),
  ];
}
