#include "format.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>
#include <sstream>

namespace cli {
namespace {

constexpr std::size_t kLineWidth = 100;

// In characters of UTF-8.
std::size_t width_of(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string formatted(double value, std::chars_format format, int precision) {
  std::array<char, 64> text{};
  return {text.data(), std::to_chars(text.begin(), text.end(), value, format, precision).ptr};
}

}  // namespace

std::string number_text(double value, int digits) {
  if (std::isnan(value)) return "-";
  const bool is_whole = std::abs(value) < 1e15 && value == std::floor(value);
  return is_whole ? formatted(value, std::chars_format::fixed, 0)
                  : formatted(value, std::chars_format::general, digits);
}

std::string probability_text(double probability, double logarithm, int digits) {
  if (!(probability < 1e-300)) return number_text(probability, digits);
  if (!std::isfinite(logarithm)) return "<1e-300";
  double exponent = std::floor(logarithm / std::numbers::ln10);
  std::string mantissa = number_text(std::exp(logarithm - exponent * std::numbers::ln10), digits);
  if (mantissa == "10") {
    mantissa = "1";
    ++exponent;
  }
  return mantissa + "e" + number_text(exponent, digits);
}

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

std::string join(const Texts& parts, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) text.append(i ? separator : "").append(parts[i]);
  return text;
}

std::string printable(std::string_view text) {
  std::string shown(text);
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char byte) { return byte < ' ' || byte == 0x7F; },
      ' ');
  return shown;
}

std::string paragraph(const std::string& lead, std::string_view text, std::size_t indent) {
  std::string lines = lead;
  std::size_t width = width_of(lead);
  std::istringstream words(printable(text));
  bool is_first = true;
  for (std::string word; words >> word; is_first = false) {
    const bool breaks = !is_first && width + 1 + width_of(word) > kLineWidth;
    if (breaks) lines += '\n';
    const std::size_t gap = breaks ? indent : is_first ? 0 : 1;
    lines.append(gap, ' ').append(word);
    width = (breaks ? 0 : width) + gap + width_of(word);
  }
  return lines + "\n";
}

std::string glossary_entry(const std::string& term, std::string_view meaning, std::size_t column) {
  std::string lead = "  " + term + " ";
  lead.resize(std::max(column, lead.size()), ' ');
  return paragraph(lead, meaning, column);
}

std::string aligned(const std::vector<TextColumn>& columns) {
  Texts lines(columns.front().cells.size() + 1);
  for (const TextColumn& column : columns) {
    std::size_t width = width_of(column.title);
    for (const std::string& cell : column.cells) width = std::max(width, width_of(cell));
    for (std::size_t row = 0; row < lines.size(); ++row) {
      const std::string cell = printable(row ? column.cells[row - 1] : column.title);
      const std::string padding(width - width_of(cell), ' ');
      lines[row].append("  ").append(column.is_numeric ? padding + cell : cell + padding);
    }
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  return join(lines, "\n") + "\n";
}

}  // namespace cli
