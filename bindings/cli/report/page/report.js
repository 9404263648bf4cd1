// Puts the sections together. The page calls drawReport.
import { assumptionSection, commandSection } from "./assumptions.js";
import { element } from "./elements.js";
import { findingSection, summary } from "./findings.js";
import { graphSection } from "./graph.js";
import { heatMapSection } from "./heat_map.js";
import { readingSection, warningSection } from "./reading.js";
import { studyOf } from "./study.js";

function addSection(id, title, content) {
  const section = element("section", element("h2", title), content);
  section.id = id;
  document.querySelector("main").append(section);
  const link = element("a", title);
  link.href = `#${id}`;
  document.querySelector("nav").append(link);
}

export function drawReport(data) {
  const study = studyOf(data);
  const title = data.path === "-" ? "Standard input" : data.path.split("/").at(-1);
  document.title = `${title} · Causant report`;
  document.querySelector("h1").textContent = title;
  document.querySelector(".lede").replaceWith(element("p.lede", summary(study)));

  const heatMap = heatMapSection(study);
  addSection("read", "What was read", readingSection(study));
  if (study.warnings.length > 0) addSection("warnings", "Warnings", warningSection(study));
  addSection("findings", "Findings", findingSection(study, heatMap.goTo));
  addSection("pairs", "Every pair", heatMap.content);
  addSection(
    "graph",
    study.analysis.kind === "undirected" ? "Graph" : "Causal graph",
    graphSection(study),
  );
  addSection("assumptions", "Assumptions", assumptionSection(study));
  addSection("command", "To reproduce", commandSection(study));
}
