// Numbers, paragraphs and aligned tables as text for a terminal.
#pragma once

#include <string_view>

#include "library.hpp"

namespace cli {

// Whole numbers in full, and others to `digits` significant digits.
std::string number_text(double value, int digits);
// From its logarithm where the probability is too small for a double.
std::string probability_text(double probability, double logarithm, int digits);
// "1 row", "2 rows".
std::string counted(std::size_t count, const std::string& noun);
std::string join(const Texts& parts, std::string_view separator);

// Without control characters, by which a table's text could drive the terminal.
std::string printable(std::string_view text);
// Wrapped lines, of which the first starts with `lead` and the rest are indented by `indent`.
std::string paragraph(const std::string& lead, std::string_view text, std::size_t indent);
// An indented term, and its meaning in a paragraph that starts at `column`.
std::string glossary_entry(const std::string& term, std::string_view meaning, std::size_t column);

struct TextColumn {
  std::string title;
  Texts cells;
  bool is_numeric = false;
};
std::string aligned(const std::vector<TextColumn>& columns);

}  // namespace cli
