#include "reports.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>

#include "format.hpp"

namespace cli {
namespace {

constexpr std::size_t kListedNames = 40;
constexpr double kDiscoveryRate = 0.05;

std::string listed(const std::string& label, Texts items) {
  if (items.empty()) return "";
  if (const std::size_t count = items.size(); count > kListedNames) {
    items.resize(kListedNames);
    items.push_back("and " + std::to_string(count - kListedNames) + " more");
  }
  return paragraph("  " + label + ": ", join(items, ", "), 4);
}

std::string bulleted(const std::string& title, const Texts& items, const Catalog& catalog) {
  std::string text = items.empty() ? "" : "\n" + title + "\n";
  for (const std::string& item : items) text += paragraph("  - ", catalog.with_flags(item), 4);
  return text;
}

TextColumn name_column(const Result& table, const std::string& key, const std::string& title,
                       std::size_t rows) {
  Texts names = table.texts(key);
  names.resize(rows);
  return {title, std::move(names)};
}

template <class Print>
TextColumn number_column(const std::string& title, std::size_t rows, const Print& print) {
  TextColumn column{title, Texts(rows), true};
  for (std::size_t row = 0; row < rows; ++row) column.cells[row] = print(row);
  return column;
}

TextColumn probability_column(const Result& table, const std::string& key, std::size_t rows) {
  const std::vector<double> values = table.reals(key);
  const std::vector<double> logarithms =
      table.has("log_" + key) ? table.reals("log_" + key) : std::vector<double>(rows, -HUGE_VAL);
  return number_column(key.substr(0, 1), rows, [&](std::size_t row) {
    return probability_text(values[row], logarithms[row], 2);
  });
}

TextColumn count_column(const Result& table, std::size_t rows) {
  const std::vector<double> counts = table.reals("n");
  return number_column("n", rows, [&](std::size_t row) { return number_text(counts[row], 1); });
}

std::string decimal_text(double value) {
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.3f", value);
  return std::isnan(value) ? "-" : text.data();
}

// A correlation's effect is its size, and is shown with its sign.
TextColumn effect_column(const Result& table, std::size_t rows) {
  std::vector<double> effects = table.reals("effect");
  const std::vector<double> values = table.reals("value");
  for (std::size_t row = 0; row < rows; ++row) {
    if (values[row] == -effects[row] && values[row] < 0) effects[row] = values[row];
  }
  return number_column("effect", rows, [&](std::size_t row) { return decimal_text(effects[row]); });
}

TextColumn decimal_column(const Result& table, const std::string& key, std::size_t rows) {
  const std::vector<double> values = table.reals(key);
  return number_column(key, rows, [&](std::size_t row) { return decimal_text(values[row]); });
}

std::string plain_value(const Result& result, const std::string& key) {
  const int32_t type = result.type(key);
  if (type == CAUSANT_TYPE_TEXT) return result.text(key);
  if (type == CAUSANT_TYPE_INTEGER) return std::to_string(result.integer(key));
  if (type == CAUSANT_TYPE_TEXTS) return join(result.texts(key), ", ");
  if (type == CAUSANT_TYPE_REAL) {
    if (!result.has("log_" + key)) return number_text(result.real(key), 6);
    return probability_text(result.real(key), result.real("log_" + key), 6);
  }
  Texts numbers;
  if (type == CAUSANT_TYPE_INTEGERS || type == CAUSANT_TYPE_REALS) {
    for (const double value : result.reals(key)) numbers.push_back(number_text(value, 6));
  }
  return join(numbers, ", ");
}

std::string settings_text(const Result& settings) {
  Texts pairs;
  for (const std::string& key : settings.keys()) {
    pairs.push_back(key + "=" + plain_value(settings, key));
  }
  return join(pairs, " ");
}

// The removals and orientations that the search itself doubts.
std::string doubt_report(const Result& result) {
  Texts unreliable;
  if (result.rows("removed") > 0) {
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
    if (result.rows(key) > 0) disputed.push_back(counted(result.rows(key), noun));
  }
  if (disputed.empty()) return text;
  return text + "  The tests disagree on " + join(disputed, " and ") + ", which --json lists.\n";
}

}  // namespace

std::string table_report(const std::string& path, const Result& description,
                         const Catalog& catalog) {
  const Result columns = description.inner("columns");
  const Texts names = columns.texts("name");
  const Texts kinds = columns.texts("kind");
  const std::vector<double> labels = columns.reals("labels");
  const std::vector<double> missing = columns.reals("missing");
  std::string text = "Read " + (path == "-" ? "standard input" : printable(path)) + ": " +
                     counted(description.integer("rows"), "row") + ", " +
                     counted(names.size(), "column") + "\n";
  for (const char* kind : {"continuous", "ordinal", "categorical"}) {
    Texts of_kind;
    for (std::size_t j = 0; j < names.size(); ++j) {
      if (kinds[j] != kind) continue;
      of_kind.push_back(names[j] + (labels[j] > 0 ? " (" + counted(labels[j], "label") + ")" : ""));
    }
    text += listed(kind, of_kind);
  }
  Texts incomplete;
  for (std::size_t j = 0; j < names.size(); ++j) {
    if (missing[j] > 0) incomplete.push_back(number_text(missing[j], 1) + " in " + names[j]);
  }
  text += listed("missing cells", incomplete.empty() ? Texts{"none"} : incomplete);
  for (const std::string& note : description.warnings()) {
    text += paragraph("  note: ", catalog.with_flags(note), 4);
  }
  return text;
}

std::string caution_report(const Result& result, const Catalog& catalog) {
  Texts unused;
  if (result.has("columns") && result.inner("columns").has("used")) {
    const Result columns = result.inner("columns");
    const Texts names = columns.texts("name");
    const Texts notes = columns.texts("note");
    const std::vector<double> used = columns.reals("used");
    for (std::size_t j = 0; j < names.size(); ++j) {
      if (used[j] == 0) unused.push_back(names[j] + " (" + catalog.with_flags(notes[j]) + ")");
    }
  }
  const Texts bounds = result.has("bounds") ? result.texts("bounds") : Texts();
  Texts warnings = result.warnings();
  for (const std::string& bound : bounds) std::erase(warnings, bound);
  return listed("left out", unused) + bulleted("Warnings", warnings, catalog) +
         bulleted("Bounds on the search", bounds, catalog);
}

std::string value_report(const Result& result) {
  Texts keys = result.keys();
  std::erase_if(keys, [](const std::string& key) { return key.starts_with("log_"); });
  std::size_t width = 0;
  for (const std::string& key : keys) width = std::max(width, key.size() + 2);
  std::string text;
  for (const std::string& key : keys) {
    const bool is_inner = result.type(key) == CAUSANT_TYPE_RESULT;
    const std::string value =
        is_inner ? settings_text(result.inner(key)) : plain_value(result, key);
    if (!value.empty()) text += paragraph(key + std::string(width - key.size(), ' '), value, width);
  }
  return text;
}

std::string column_report(const Result& result, const std::string& key) {
  std::string text = key + "\n";
  for (const double value : result.reals(key)) {
    std::array<char, 32> cell{};
    std::snprintf(cell.data(), cell.size(), "%.9g", value);
    text.append(std::isnan(value) ? "NA" : cell.data()).append("\n");
  }
  return text;
}

std::string pair_report(const Result& result, const std::string& key, const std::string& measure,
                        std::size_t top) {
  const std::size_t count = result.rows(key);
  if (count == 0) return "\nThere are no pairs to test.\n";
  const Result pairs = result.inner(key);
  const std::vector<double> q = pairs.reals("q_value");
  const auto found =
      std::count_if(q.begin(), q.end(), [](double v) { return v <= kDiscoveryRate; });
  const std::size_t rows = top ? std::min(top, count) : count;
  std::string text = "\nDependences by " + measure + ": " + std::to_string(found) + " of " +
                     counted(count, "pair") + " at q <= " + number_text(kDiscoveryRate, 2) + "\n";
  text += aligned({name_column(pairs, "x", "x", rows), name_column(pairs, "y", "y", rows),
                   effect_column(pairs, rows), probability_column(pairs, "p_value", rows),
                   probability_column(pairs, "q_value", rows), count_column(pairs, rows)});
  if (rows < count) text += "  and " + std::to_string(count - rows) + " more; --top 0 prints all\n";
  return text;
}

std::string selection_report(const Result& result) {
  const Result steps = result.inner("steps");
  const std::string action = steps.has("added") ? "added" : "removed";
  TextColumn criteria{result.text("criterion"), {}, true};
  for (const double value : steps.reals("criterion"))
    criteria.cells.push_back(number_text(value, 4));
  return "\n" +
         paragraph("Selected by " + result.text("method") + ": ",
                   join(result.texts("selected"), ", "), 2) +
         aligned({{action, steps.texts(action)}, criteria});
}

std::string graph_report(const Result& result, const std::string& search) {
  const std::size_t rows = result.rows("edges");
  std::string text = "\nGraph by " + search + " with " + result.text("test") + ": " +
                     counted(rows, "edge") + ", from " +
                     counted(result.integer("test_count"), "test") + " to depth " +
                     std::to_string(result.integer("depth")) + "\n";
  if (rows == 0) return text + doubt_report(result);
  const Result edges = result.inner("edges");
  text += aligned({name_column(edges, "from", "from", rows), name_column(edges, "mark", "", rows),
                   name_column(edges, "to", "to", rows), probability_column(edges, "p_value", rows),
                   count_column(edges, rows)});
  return text + "\n" +
         paragraph("  ",
                   "a --> b: a causes b, provided that no cause of two columns is missing from the "
                   "table. a --- b: the data leave the direction open. p is that of the test that "
                   "came nearest to removing the edge.",
                   2) +
         doubt_report(result);
}

std::string suggestion_report(const Result& result) {
  const std::size_t rows = result.has("suggestions") ? result.rows("suggestions") : 0;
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

std::string verdict_report(const Result& result) {
  const std::size_t rows = result.rows("pairs");
  if (rows == 0) return "\nThere are no pairs to judge.\n";
  const Result pairs = result.inner("pairs");
  TextColumn marks = name_column(pairs, "decision", "", rows);
  for (std::string& mark : marks.cells) {
    mark = mark == "undecided" ? "---" : mark == "x_causes_y" ? "..>" : "<..";
  }
  return "\nDirections by " + result.text("method") + "\n" +
         aligned({name_column(pairs, "x", "x", rows), marks, name_column(pairs, "y", "y", rows),
                  decimal_column(pairs, "score", rows), decimal_column(pairs, "probability", rows),
                  count_column(pairs, rows),
                  name_column(pairs, "reason", "undecided because", rows)});
}

std::string vote_report(const Result& result) {
  if (!result.has("votes")) return "";
  const std::size_t rows = result.rows("votes");
  const Result votes = result.inner("votes");
  return "\nVotes\n" +
         aligned({name_column(votes, "method", "method", rows),
                  decimal_column(votes, "score", rows), decimal_column(votes, "log_odds", rows)});
}

std::string pair_csv(const causant_data* pair) {
  std::vector<double> cells(2 * causant_data_row_count(pair));
  for (const int column : {0, 1}) call(causant_data_values, pair, column, &cells[column], 2);
  std::string text = "x,y\n";
  for (std::size_t k = 0; k < cells.size(); ++k) {
    std::array<char, 32> digits{};
    text.append(digits.data(), std::to_chars(digits.data(), &digits.back(), cells[k]).ptr);
    text += k % 2 == 0 ? ',' : '\n';
  }
  return text;
}

}  // namespace cli
