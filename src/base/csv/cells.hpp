// What the text of one cell can mean.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace causant::csv {

// Empty, NA, N/A, #N/A, NaN, null or ?, in any letter case.
bool is_missing_word(std::string_view cell);

// A number whose decimal mark is '.' or ','. Its thousands may be grouped, and it may end with %.
std::optional<double> parse_number(std::string_view cell, char decimal_mark);

// Whether it is a number under either decimal mark, with or without a currency sign.
bool looks_like_number(std::string_view cell);

// Days since 1970-01-01, with the time as a fraction, under each reading of a date such as
// 01/02/2024. Both are the same where the spelling leaves no doubt, and empty if it is no date.
struct DateReadings {
  std::optional<double> day_first;
  std::optional<double> month_first;
  explicit operator bool() const { return day_first || month_first; }
};
DateReadings parse_date(std::string_view cell);

// A number or a date, as opposed to a name or a label.
inline bool is_value(std::string_view cell) { return looks_like_number(cell) || parse_date(cell); }

// Whether a spreadsheet would run it as a formula, but for any apostrophes in front.
bool starts_formula(std::string_view text);

// Without the apostrophe that keeps a spreadsheet from running a text such as +ve as a formula.
inline std::string_view unguarded(std::string_view cell) {
  return cell.substr(cell.starts_with('\'') && starts_formula(cell) ? 1 : 0);
}

bool is_utf8(std::string_view text);
// `place` is such as "line 5".
[[noreturn]] void fail_encoding(std::string_view place);

// For a message: in quotes, where a shell would split the text or take it for a pattern.
std::string as_typed(std::string_view text);

inline bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

// Removes `prefix` if the text starts with it.
inline bool take(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

inline std::string_view take_digits(std::string_view& text) {
  std::size_t count = 0;
  while (count < text.size() && is_digit(text[count])) ++count;
  const std::string_view digits = text.substr(0, count);
  text.remove_prefix(count);
  return digits;
}

}  // namespace causant::csv
