#include "csv_output.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace cli {
namespace {

bool is_number(const std::string& text) {
  double value = 0;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, value).ptr == end && std::isfinite(value);
}

std::string csv_text(std::string text) {
  // The reader takes one apostrophe off, so a text that has one already gets another.
  const std::size_t first = text.find_first_not_of("' ");
  if (first != std::string::npos && first == text.find_first_of("=+-@\t\r") && !is_number(text))
    text.insert(0, "'");
  if (!text.empty() && text.find_first_of("\",;|\t\r\n #") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

// The shortest that reads back the same; whole numbers have no exponent.
void append_number(std::string& text, double value) {
  std::array<char, 32> digits;
  const bool is_whole = value == std::floor(value) && std::abs(value) < 1e15;
  const auto written =
      is_whole ? std::to_chars(digits.begin(), digits.end(), value, std::chars_format::fixed)
               : std::to_chars(digits.begin(), digits.end(), value);
  text.append(digits.begin(), written.ptr);
}

}  // namespace

std::string csv_header(const Texts& names) {
  std::string text;
  for (const std::string& name : names)
    text += csv_text(name) + (&name == &names.back() ? '\n' : ',');
  return text;
}

std::string csv_rows(std::span<const double> values, const std::vector<Texts>& labels) {
  std::string text;
  for (std::size_t k = 0; k < values.size(); ++k) {
    const Texts& own = labels[k % labels.size()];
    if (std::isnan(values[k])) {
      text += "NaN";
    } else if (own.empty()) {
      append_number(text, values[k]);
    } else {
      text += csv_text(own.at(static_cast<std::size_t>(values[k])));
    }
    text += (k + 1) % labels.size() ? ',' : '\n';
  }
  return text;
}

std::string csv_of_numbers(const Texts& names, std::span<const double> values) {
  return csv_header(names) + csv_rows(values, std::vector<Texts>(names.size()));
}

std::string csv_of_table(const causant_data* data, bool has_header) {
  const int64_t width = causant_data_column_count(data);
  Texts names;
  std::vector<Texts> labels(width);
  std::vector<double> values(causant_data_row_count(data) * width);
  for (int64_t j = 0; j < width; ++j) {
    names.emplace_back(causant_data_column_name(data, j));
    while (const char* label = causant_data_label(data, j, labels[j].size()))
      labels[j].emplace_back(label);
    if (!values.empty()) call(causant_data_values, data, j, &values[j], width);
  }
  return (has_header ? csv_header(names) : "") + csv_rows(values, labels);
}

}  // namespace cli
