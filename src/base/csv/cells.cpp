#include "base/csv/cells.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/error.hpp"

namespace causant::csv {
namespace {

constexpr std::array<std::string_view, 8> kMissingWords = {"",    "na",   "n/a",  "#n/a",
                                                           "nan", "null", "<na>", "?"};
constexpr std::array<std::string_view, 5> kGroupMarks = {" ", "'", "\u2019", "\u00A0", "\u202F"};
constexpr std::array<std::string_view, 4> kCurrencies = {"$", "\u20AC", "\u00A3", "\u00A5"};

bool take_group_mark(std::string_view& text, char decimal_mark) {
  return take(text, decimal_mark == '.' ? "," : ".") ||
         std::any_of(kGroupMarks.begin(), kGroupMarks.end(),
                     [&](std::string_view mark) { return take(text, mark); });
}

// Rewrites the number as from_chars reads it, so that it is rounded once.
std::optional<double> parse_formatted(std::string_view text, char decimal_mark) {
  std::string plain = take(text, "-") || take(text, "\u2212") ? "-" : "";
  if (plain.empty()) take(text, "+");
  const std::string_view leading = take_digits(text);
  plain += leading;
  const bool may_group = !leading.empty() && leading.size() <= 3 && leading.front() != '0';
  for (std::string_view rest = text; may_group && take_group_mark(rest, decimal_mark);) {
    const std::string_view group = take_digits(rest);
    if (group.size() != 3) break;
    plain += group;
    text = rest;
  }
  if (take(text, {&decimal_mark, 1})) plain += concat(".", take_digits(text));
  if (trim(text) == "%") return parse_real(plain + "e-2");
  if (!text.empty() && text.front() != 'e' && text.front() != 'E') return std::nullopt;
  return parse_real(plain.append(text));
}

}  // namespace

bool is_missing_word(std::string_view cell) {
  if (cell.size() > 4 || (!cell.empty() && is_digit(cell.back()))) return false;
  const std::string word = ascii_lower(cell);
  return std::find(kMissingWords.begin(), kMissingWords.end(), word) != kMissingWords.end();
}

std::optional<double> parse_number(std::string_view cell, char decimal_mark) {
  if (decimal_mark == '.' || cell.find('.') == std::string_view::npos) {
    if (const std::optional<double> plain = parse_real(cell)) return plain;
  }
  return parse_formatted(cell, decimal_mark);
}

bool looks_like_number(std::string_view cell) {
  if (is_missing_word(cell)) return false;
  if (parse_number(cell, '.') || parse_number(cell, ',')) return true;
  return std::any_of(kCurrencies.begin(), kCurrencies.end(), [&](std::string_view sign) {
    const std::size_t at = cell.find(sign);
    if (at == std::string_view::npos) return false;
    const std::string amount =
        concat(trim(cell.substr(0, at)), trim(cell.substr(at + sign.size())));
    return parse_number(amount, '.') || parse_number(amount, ',');
  });
}

bool starts_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' ");
  return first != std::string_view::npos && first == text.find_first_of("=+-@\t\r") &&
         !parse_real(text);
}

bool is_utf8(std::string_view text) {
  constexpr std::array<char32_t, 4> kLeast = {0, 0x80, 0x800, 0x10000};
  for (std::size_t k = 0; k < text.size();) {
    const auto lead = static_cast<unsigned char>(text[k++]);
    if (lead < 0x80) continue;
    const std::size_t more = std::countl_one(lead) - 1;
    if (more < 1 || more > 3 || k + more > text.size()) return false;
    char32_t code = lead & (0x3F >> more);
    for (const char byte : text.substr(k, more)) {
      if ((byte & 0xC0) != 0x80) return false;
      code = code << 6 | (byte & 0x3F);
    }
    if (code < kLeast[more] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return false;
    k += more;
  }
  return true;
}

void fail_encoding(std::string_view place) {
  fail(Status::bad_data, place, " is not UTF-8 text; save the table as CSV in UTF-8");
}

std::string as_typed(std::string_view text) {
  const bool is_plain = text.find_first_of(" \t#?*!$&;|<>()[]{}~`\"\\") == std::string_view::npos;
  return is_plain ? std::string(text) : in_quotes(text);
}

}  // namespace causant::csv
