#include "reports.hpp"

#include <algorithm>

#include "record_columns.hpp"

namespace cli {
namespace {

constexpr double kDiscoveryRate = 0.05;

std::string bulleted(const std::string& title, const Texts& items, const Catalog& catalog) {
  std::string text = items.empty() ? "" : "\n" + title + "\n";
  for (const std::string& item : items) text += paragraph("  - ", catalog.with_flags(item), 4);
  return text;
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

}  // namespace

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

}  // namespace cli
