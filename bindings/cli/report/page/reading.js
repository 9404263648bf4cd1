// What was read, and the warnings about it.
import { bullets, columnName, element, fillBriefly, note } from "./elements.js";
import { histogram } from "./plots.js";
import { counted, whole } from "./text.js";

function roleOf(column, settings) {
  if (column.name === settings.time) return "It orders the rows.";
  if (column.name === settings.group) return "It groups the rows.";
  return `Left out: it ${column.note}.`;
}

function columnCard(column, settings) {
  const parts = [
    column.kind,
    column.distinct > 1 && counted(column.distinct, column.labelCount > 0 ? "label" : "value"),
    column.missing > 0 && `${whole(column.missing)} missing`,
  ];
  const words = element(
    "div",
    columnName(column.name),
    note(parts.filter(Boolean).join(" · ")),
    !column.used && note(roleOf(column, settings)),
  );
  return column.used ? element("li", words, histogram(column)) : element("li.unused", words);
}

export function readingSection({ table, columns, analysis, plottedRows, readingNotes }) {
  const kinds = ["continuous", "ordinal", "categorical"]
    .map((kind) => [columns.filter((column) => column.kind === kind).length, kind])
    .filter(([count]) => count > 0)
    .map(([count, kind]) => `${whole(count)} ${kind}`);
  const missing = d3.sum(columns, (column) => column.missing);
  const list = element("ul.columns");
  const draw = (column) => columnCard(column, analysis.settings);
  return [
    element(
      "p",
      `${counted(table.rows, "row")} and ${counted(columns.length, "column")}: `,
      `${kinds.join(", ")}. `,
      missing > 0
        ? `${counted(missing, "cell is", "cells are")} missing. `
        : "No cell is missing. ",
      plottedRows < table.rows &&
        `The plots show ${whole(plottedRows)} of the rows, drawn at random from all through the table.`,
    ),
    readingNotes.length > 0 && bullets(readingNotes),
    list,
    fillBriefly(list, columns, draw, { first: 16, printsAll: true }),
  ];
}

export function warningSection({ warnings }) {
  const list = element("ul");
  const draw = (warning) => element("li", warning);
  const more = fillBriefly(list, warnings, draw, { first: 20, printsAll: true });
  return element("div.caution", list, more);
}
