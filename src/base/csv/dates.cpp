#include <algorithm>
#include <array>
#include <chrono>

#include "base/csv/cells.hpp"
#include "base/text.hpp"

namespace causant::csv {
namespace {

constexpr std::size_t kLongestDate = 48;
constexpr std::array<std::string_view, 12> kMonths = {
    "january", "february", "march",     "april",   "may",      "june",
    "july",    "august",   "september", "october", "november", "december"};

// A run of digits, or the name of a month.
struct Field {
  int value = 0;
  std::size_t digits = 0;
  bool is_name() const { return digits == 0; }
};

std::optional<Field> take_field(std::string_view& text) {
  if (const std::string_view digits = take_digits(text); !digits.empty()) {
    if (digits.size() == 3 || digits.size() > 4) return std::nullopt;
    for (const std::string_view suffix : {"st", "nd", "rd", "th"}) take(text, suffix);
    return Field{static_cast<int>(*parse_integer(digits)), digits.size()};
  }
  const std::string_view word = text.substr(0, text.find_first_of(" ,./-0123456789"));
  for (std::size_t month = 0; month < kMonths.size() && word.size() >= 3; ++month) {
    if (kMonths[month].starts_with(word) && take(text, word)) return Field{int(month) + 1};
  }
  return std::nullopt;
}

std::optional<double> take_up_to(std::string_view& text, double most) {
  const std::string_view digits = text.substr(0, text.size() > 1 && is_digit(text[1]) ? 2 : 1);
  const std::optional<double> value = parse_real(digits);
  return value && *value <= most && take(text, digits) ? value : std::nullopt;
}

// The seconds to add for "z", "+02:00" or "-0500".
std::optional<double> zone_shift(std::string_view text) {
  if (text.empty() || text == "z" || text == "utc") return 0;
  const double sign = take(text, "-") ? 1 : take(text, "+") ? -1 : 0;
  const std::optional<double> hours = take_up_to(text, 14);
  take(text, ":");
  const std::optional<double> minutes = text.empty() ? 0 : take_up_to(text, 59);
  if (sign == 0 || !hours || !minutes || !text.empty()) return std::nullopt;
  return sign * (*hours * 60 + *minutes) * 60;
}

// What follows the date, as seconds: nothing, or a time such as "t13:05:00z" or " 1:05 pm".
std::optional<double> time_of_day(std::string_view text) {
  if (text.empty()) return 0;
  text.remove_prefix(std::min(text.find_first_not_of("t ,"), text.size()));
  std::optional<double> hours = take_up_to(text, 24);
  const std::optional<double> minutes = take(text, ":") ? take_up_to(text, 59) : std::nullopt;
  std::optional<double> seconds = take(text, ":") ? take_up_to(text, 60) : 0;
  if (!hours || !minutes || !seconds) return std::nullopt;
  if (take(text, ".")) *seconds += parse_real(concat("0.", take_digits(text))).value_or(0);
  text = trim(text);
  if (take(text, "am") && *hours == 12) hours = 0;
  if (take(text, "pm") && *hours < 12) *hours += 12;
  const std::optional<double> shift = zone_shift(trim(text));
  if (!shift) return std::nullopt;
  return (*hours * 60 + *minutes) * 60 + *seconds + *shift;
}

std::optional<double> days(Field year, Field month, Field day, double seconds) {
  namespace chrono = std::chrono;
  if (year.digits < 2 || month.digits == 4 || day.digits == 4 || day.is_name()) return std::nullopt;
  // POSIX's rule for years of two digits.
  const int century = year.digits == 4 ? 0 : year.value < 69 ? 2000 : 1900;
  const auto date = chrono::year(century + year.value) / month.value / day.value;
  if (!date.ok()) return std::nullopt;
  return chrono::sys_days(date).time_since_epoch().count() + seconds / 86400;
}

DateReadings certain(std::optional<double> value) { return {value, value}; }

// "2024-03" or "mar 2024", as the first of the month.
DateReadings month_alone(Field first, std::string_view mark, Field second) {
  constexpr Field kFirstDay{1, 1};
  if (first.digits == 4 && (second.is_name() || (mark == "-" && second.digits == 2))) {
    return certain(days(first, second, kFirstDay, 0));
  }
  if (first.is_name() && second.digits == 4) return certain(days(second, first, kFirstDay, 0));
  return {};
}

std::string_view take_mark(std::string_view& text) {
  const std::string_view mark = text.substr(0, text.find_first_not_of(" ,./-"));
  take(text, mark);
  return mark;
}

}  // namespace

DateReadings parse_date(std::string_view cell) {
  if (cell.size() < 6 || cell.size() > kLongestDate) return {};
  const std::string lower = ascii_lower(cell);
  std::string_view text = lower;
  const std::optional<Field> first = take_field(text);
  const std::string_view mark = take_mark(text);
  const std::optional<Field> second = first ? take_field(text) : std::nullopt;
  if (!first || !second) return {};
  if (text.empty()) return month_alone(*first, mark, *second);
  const std::string_view second_mark = take_mark(text);
  const std::optional<Field> third = take_field(text);
  const std::optional<double> seconds = time_of_day(text);
  if (!third || !seconds) return {};

  if (first->is_name()) return certain(days(*third, *first, *second, *seconds));
  if (!second->is_name() && (mark != second_mark || mark == " " || mark == ",")) return {};
  if (first->digits == 4) return certain(days(*first, *second, *third, *seconds));
  const std::optional<double> day_first = days(*third, *second, *first, *seconds);
  if (second->is_name()) return certain(day_first);
  if (!mark.starts_with('.')) return {day_first, days(*third, *first, *second, *seconds)};
  // No convention writes the month first with dots, and 1.2.10 is a version.
  const bool is_padded = third->digits == 4 || first->digits + second->digits == 4;
  return is_padded ? certain(day_first) : DateReadings();
}

}  // namespace causant::csv
