#include "record_columns.hpp"

#include <array>
#include <cmath>
#include <cstdio>

namespace cli {
namespace {

constexpr std::size_t kListedNames = 40;

}  // namespace

std::string listed(const std::string& label, Texts items) {
  if (items.empty()) return "";
  if (const std::size_t count = items.size(); count > kListedNames) {
    items.resize(kListedNames);
    items.push_back("and " + std::to_string(count - kListedNames) + " more");
  }
  return paragraph("  " + label + ": ", join(items, ", "), 4);
}

TextColumn name_column(const Result& table, const std::string& key, const std::string& title,
                       std::size_t rows) {
  Texts names = table.texts(key);
  names.resize(rows);
  return {title, std::move(names)};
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

TextColumn decimal_column(const Result& table, const std::string& key, std::size_t rows) {
  const std::vector<double> values = table.reals(key);
  return number_column(key, rows, [&](std::size_t row) { return decimal_text(values[row]); });
}

std::string records_report(const Result& result, const std::string& key) {
  const std::size_t rows = result.rows(key);
  if (rows == 0) return "";
  const Result table = result.inner(key);
  std::vector<TextColumn> columns;
  for (const std::string& field : table.keys()) {
    if (table.type(field) == CAUSANT_TYPE_TEXTS) {
      columns.push_back(name_column(table, field, field == "mark" ? "" : field, rows));
    } else if (field == "p_value" || field == "q_value") {
      columns.push_back(probability_column(table, field, rows));
    } else if (field != "log_p_value") {
      const std::vector<double> values = table.reals(field);
      columns.push_back(number_column(field, rows, [&](std::size_t row) {
        return std::isnan(values[row]) ? "-" : number_text(values[row], 3);
      }));
    }
  }
  return aligned(columns);
}

}  // namespace cli
