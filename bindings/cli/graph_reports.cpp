#include "graph_reports.hpp"

#include "record_columns.hpp"

namespace cli {
namespace {

std::size_t rows_of(const Result& result, const std::string& key) {
  return result.has(key) ? result.rows(key) : 0;
}

// The removals and orientations that the search itself doubts.
std::string doubt_report(const Result& result) {
  Texts unreliable;
  if (rows_of(result, "removed") > 0) {
    const Result removed = result.inner("removed");
    const Texts x = removed.texts("x");
    const Texts y = removed.texts("y");
    const std::vector<double> flags = removed.reals("unreliable");
    for (std::size_t i = 0; i < flags.size(); ++i) {
      if (flags[i] != 0) unreliable.push_back(x[i] + " --- " + y[i]);
    }
  }
  std::string text = listed("Removed, but not reliably", unreliable);
  Texts disputed;
  for (const auto& [key, noun] : {std::pair("conflicts", "arrow"), {"ambiguous", "triple"}}) {
    if (rows_of(result, key) > 0) disputed.push_back(counted(result.rows(key), noun));
  }
  if (disputed.empty()) return text;
  return text + "  The tests disagree on " + join(disputed, " and ") + ", which --json lists.\n";
}

std::string legend(const std::string& kind) {
  if (kind == "undirected") return "a --- b: they depend on each other, given the other columns.";
  if (kind == "pag") {
    return "a --> b: a causes b. a <-> b: neither causes the other; a cause of both is hidden. "
           "a o-> b: b does not cause a. a o-o b: the data leave both ends open.";
  }
  return std::string(
             "a --> b: a causes b, provided that no cause of two columns is missing from the "
             "table.") +
         (kind == "dag" ? "" : " a --- b: the data leave the direction open.");
}

}  // namespace

std::string graph_report(const Result& result, const std::string& search) {
  const std::size_t rows = result.rows("edges");
  std::string text = "\nGraph by " + search +
                     (result.has("test") ? " with " + result.text("test") : "") + ": " +
                     counted(rows, "edge");
  if (result.has("test_count")) text += ", from " + counted(result.integer("test_count"), "test");
  if (result.has("depth")) text += " to depth " + std::to_string(result.integer("depth"));
  text += "\n" + records_report(result, "edges");
  if (rows > 0) {
    const bool is_by_removal = result.has("removed") && result.inner("edges").has("p_value");
    text +=
        "\n" + paragraph("  ",
                         legend(result.has("kind") ? result.text("kind") : "") +
                             (is_by_removal
                                  ? " p is that of the test that came nearest to removing the edge."
                                  : ""),
                         2);
  }
  if (result.has("blanket")) text += listed("Markov blanket", result.texts("blanket"));
  return text + doubt_report(result);
}

std::string suggestion_report(const Result& result) {
  const std::size_t rows = rows_of(result, "suggestions");
  if (rows == 0) return "";
  const Result edges = result.inner("suggestions");
  TextColumn marks{"", {}};
  for (const double is_suggested : edges.reals("suggested")) {
    marks.cells.emplace_back(is_suggested != 0 ? "..>" : "---");
  }
  return "\nSuggestions for the open edges, by " + result.text("direction") + "\n" +
         aligned({name_column(edges, "from", "from", rows), marks,
                  name_column(edges, "to", "to", rows), decimal_column(edges, "probability", rows),
                  count_column(edges, rows),
                  name_column(edges, "reason", "withheld because", rows)}) +
         "\n" +
         paragraph("  ",
                   "a ..> b: the shape of this pair alone suggests that a causes b. On real pairs "
                   "about one such guess in four is wrong, so the graph leaves the edge open.",
                   2);
}

std::string bootstrap_report(const Result& result) {
  return "\nEdges by " + result.text("method") + " in " +
         counted(result.integer("resamples"), "resample") + " of the " + result.text("unit") +
         "s, " + (result.integer("replace") ? "with" : "without") + " replacement\n" +
         records_report(result, "edges") + "\n" +
         paragraph("  ",
                   "frequency is the share of resamples with that very edge, and adjacency the "
                   "share with any edge between the two. They show stability: a search can be "
                   "stable and wrong.",
                   2);
}

std::string check_report(const Result& result) {
  return "\nBy " + result.text("test") + ", " + std::to_string(result.rows("failed")) +
         " of the graph's " + counted(result.rows("independences"), "independence") +
         " failed; for the whole graph, p = " + number_text(result.real("p_value"), 2) + "\n" +
         records_report(result, "failed");
}

}  // namespace cli
