#include "density/summary_text.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace causant::density {
namespace {

std::size_t letters_in(const std::string& text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

std::string aligned(const std::vector<Texts>& rows) {
  std::vector<std::size_t> widths(rows.front().size(), 0);
  for (const Texts& row : rows) {
    for (std::size_t j = 0; j < row.size(); ++j)
      widths[j] = std::max(widths[j], letters_in(row[j]));
  }
  std::string text = "\n";
  for (const Texts& row : rows) {
    std::string line;
    for (std::size_t j = 0; j < row.size(); ++j)
      line += row[j] + std::string(widths[j] + 2 - letters_in(row[j]), ' ');
    // A name must not drive the terminal.
    std::ranges::replace_if(
        line, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
    text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

std::string headline(const Result& description, std::size_t width, const char* likelihood_name) {
  Texts facts = {concat(width, width == 1 ? " column" : " columns")};
  if (const auto rows = description.get<std::int64_t>("n"); rows > 0)
    facts.push_back(concat(rows, " rows"));
  for (const auto& [key, name] : {std::pair("nu", "nu"),
                                  {"log_likelihood", likelihood_name},
                                  {"aic", "AIC"},
                                  {"bic", "BIC"}}) {
    if (!description.find(key) || std::isnan(description.get<double>(key))) continue;
    facts.push_back(concat(name, " ", rounded_text(description.get<double>(key), 6)));
  }
  return concat(description.get<std::string>("method"), ": ", join(facts, ", "), "\n");
}

}  // namespace causant::density
