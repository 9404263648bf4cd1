#include "causal/sem/statements.hpp"

#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/limits.hpp"

namespace causant::sem {
namespace {

constexpr std::size_t kLongestExcerpt = 60;

std::string excerpt(std::string_view text) {
  return in_quotes(text.substr(0, std::min(text.find('\n'), kLongestExcerpt)));
}

// At each of the `separators` outside quotes and brackets, into at most `most` parts, with no
// comments.
std::vector<std::string> split_outside(std::string_view text, std::string_view separators,
                                       std::size_t most = SIZE_MAX) {
  std::vector<std::string> parts(1);
  std::ptrdiff_t depth = 0;
  for (std::size_t at = 0; at < text.size();) {
    const char letter = text[at];
    std::size_t length = 1;
    if (letter == '#') {
      length = std::min(text.find_first_of("\r\n", at), text.size()) - at;
    } else if (depth == 0 && parts.size() < most && separators.find(letter) != std::string::npos) {
      // Between statements, blank lines make no parts.
      if (separators.size() > 1 && trim(parts.back()).empty()) {
        parts.back().clear();
      } else {
        parts.emplace_back();
      }
    } else if (is_quote(letter)) {
      length = quoted_length(text.substr(at));
      parts.back() += text.substr(at, length);
    } else {
      depth += (letter == '(') - (letter == ')');
      parts.back() += letter == '\r' || letter == '\n' ? ' ' : letter;
    }
    at += length;
    if (depth < 0) break;
  }
  if (depth != 0)
    fail(Status::invalid_argument, "the brackets do not match in ", excerpt(trim(parts.back())));
  return parts;
}

}  // namespace

bool is_name_letter(char letter) {
  const char lower = letter | 0x20;
  return (lower >= 'a' && lower <= 'z') || (letter >= '0' && letter <= '9') || letter == '_' ||
         letter == '.' || (letter & 0x80);
}

std::size_t quoted_length(std::string_view text) {
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == text[0] && (++at == text.size() || text[at] != text[0])) return at;
  }
  fail(Status::invalid_argument, "a quote is not closed in ", excerpt(text));
}

std::string unquoted(std::string_view text) {
  text = trim(text);
  if (text.empty() || !is_quote(text[0]) || quoted_length(text) < text.size())
    return std::string(text);
  std::string inner;
  for (std::size_t at = 1; at + 1 < text.size(); at += 1 + (text[at] == text[0])) inner += text[at];
  return inner;
}

std::string quoted(std::string_view text, char quote) {
  std::string outer(1, quote);
  for (const char letter : text) outer.append(letter == quote ? 2 : 1, letter);
  return outer + quote;
}

std::string name_text(std::string_view name) {
  const bool is_plain = !name.empty() && std::ranges::all_of(name, is_name_letter) &&
                        name.find_first_of(".0123456789") != 0;
  return is_plain ? std::string(name) : quoted(name, '`');
}

std::vector<Statement> statements_of(std::string_view text) {
  limits::kEquationBytes.check(text.size());
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<Statement> statements;
  std::set<std::string> names;
  for (const std::string& part : split_outside(text, "\r\n;,", limits::kEquations.most + 1)) {
    if (part.find_first_not_of(" \t;,") == std::string::npos) continue;
    limits::kEquations.check(statements.size() + 1);
    const std::vector<std::string> sides = split_outside(part, "=", 2);
    std::string_view left = trim(sides[0]);
    if (left.ends_with(':')) left.remove_suffix(1);
    if (sides.size() < 2 || unquoted(left).empty() || trim(sides[1]).empty())
      fail(Status::invalid_argument, excerpt(trim(part)), " is not of the form name = formula");
    if (left.substr(left.size() - 1).find_first_of("+-*/^<>!~") == 0) {
      fail(Status::invalid_argument, excerpt(trim(part)),
           " is not of the form name = formula; a name that ends in a sign goes in backticks");
    }
    Statement statement{unquoted(left), std::string(trim(sides[1]))};
    if (!names.insert(statement.name).second)
      fail(Status::invalid_argument, in_quotes(statement.name), " has two equations");
    statements.push_back(std::move(statement));
  }
  return statements;
}

std::vector<Choice> choices_of(std::string_view formula) {
  const std::size_t open = formula.find('(');
  if (open == std::string::npos || ascii_lower(trim(formula.substr(0, open))) != "categorical")
    return {};
  if (formula.back() != ')')
    fail(Status::invalid_argument, "categorical(...) must be a whole formula: ", excerpt(formula));
  std::vector<Choice> choices;
  for (const std::string& part : split_outside(formula.substr(open + 1, formula.size() - open - 2),
                                               ",", limits::kEquationLabels.most + 1)) {
    const std::vector<std::string> sides = split_outside(part, ":", 2);
    if (sides.size() < 2 || unquoted(sides[0]).empty())
      fail(Status::invalid_argument, excerpt(trim(part)), " is not of the form label: weight");
    if (std::ranges::count(choices, unquoted(sides[0]), &Choice::label) > 0)
      fail(Status::invalid_argument, "the label ", in_quotes(unquoted(sides[0])),
           " has two weights");
    choices.push_back({unquoted(sides[0]), sides[1]});
    limits::kEquationLabels.check(choices.size());
  }
  return choices;
}

}  // namespace causant::sem
