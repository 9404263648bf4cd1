// Cutting a text of equations into its parts, minding quotes and brackets.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace causant::sem {

struct Statement {
  std::string name;
  std::string formula;
};

// Each `name = formula`. Outside brackets, a line's end, a semicolon or a comma ends one. A comment
// runs from # to the line's end.
std::vector<Statement> statements_of(std::string_view text);

struct Choice {
  std::string label;
  std::string weight;
};
// Those of `categorical(label: weight, ...)`; none for any other formula.
std::vector<Choice> choices_of(std::string_view formula);

inline bool is_quote(char letter) { return letter == '`' || letter == '"' || letter == '\''; }
bool is_name_letter(char letter);
// The length of the quoted text that `text` begins with, in which a doubled quote is one.
std::size_t quoted_length(std::string_view text);
// Trimmed, and without its quotes if it has them.
std::string unquoted(std::string_view text);
std::string quoted(std::string_view text, char quote);
// In backticks, unless it needs none.
std::string name_text(std::string_view name);

}  // namespace causant::sem
