#include "jobs/identifiers.hpp"

#include <algorithm>
#include <cmath>

#include "base/csv/cells.hpp"
#include "base/text.hpp"
#include "numeric/grouping.hpp"

namespace causant {
namespace {

using Words = std::vector<std::string>;

constexpr std::size_t kFewestIdentifiers = 20;
// A column such as site_id with no more values is a category.
constexpr std::size_t kMostCategories = 10;
// Smaller numbers under a name such as harvest_date are days of the year.
constexpr double kLeastDate = 1000;
constexpr std::string_view kHoldsDates = "holds dates";

// Separated by spaces, with one at each end.
constexpr std::string_view kIdentifierWords = " id uid uuid guid identifier ";
constexpr std::string_view kNumberWords = " no nr num number idx index key code serial ";
constexpr std::string_view kUnitWords =
    " row record obs observation case subject participant patient respondent person sample"
    " specimen student employee customer client user account order item ";
constexpr std::string_view kDateWords = " date datetime timestamp ";
// In price_on_date and days_since_start_date, the date only says when a quantity was taken.
constexpr std::string_view kWhenWords = " to on at since until before after ";
// What an experiment or a table of a function steps through.
constexpr std::string_view kQuantityWords =
    " age dose rank size count level length height depth distance weight temperature"
    " time second seconds minute minutes hour hours day days week weeks month months year years ";

bool is_one_of(std::string_view word, std::string_view list) {
  return list.find(concat(" ", word, " ")) != std::string_view::npos;
}

// In lower case. PatientID, patient_id and "Patient Id" have the same.
Words words_of(std::string_view name) {
  const auto is_lower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  const auto is_upper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  Words words = {""};
  for (std::size_t k = 0; k < name.size(); ++k) {
    const char letter = name[k];
    const bool is_in_word =
        is_lower(letter) || is_upper(letter) || csv::is_digit(letter) || (letter & 0x80) != 0;
    const bool starts_word = k > 0 && is_upper(letter) && is_lower(name[k - 1]);
    if ((starts_word || !is_in_word) && !words.back().empty()) words.emplace_back();
    if (is_in_word) words.back() += ascii_lower(name.substr(k, 1));
  }
  if (words.size() > 1 && words.back().empty()) words.pop_back();
  return words;
}

bool says_identifier(const Words& words) {
  const std::string_view last = words.back();
  if (is_one_of(last, kIdentifierWords)) return true;
  if (last.ends_with("id") && is_one_of(last.substr(0, last.size() - 2), kUnitWords)) return true;
  // What pandas calls an index that it saved and read again. ID_50 is a dose.
  if (words[0] == "unnamed") return words.size() > 1 && words[1] == "0";
  return words[0] == "id" && !csv::is_digit(words[1][0]);
}

// Such as "case" or "Record No.", which may also be the name of a count.
bool hints_at_identifier(const Words& words) {
  if (words.size() == 1)
    return is_one_of(words[0], kUnitWords) || is_one_of(words[0], kNumberWords);
  return words.size() == 2 && is_one_of(words[0], kUnitWords) && is_one_of(words[1], kNumberWords);
}

// A single letter is a variable's name, unless it is a counter's.
bool says_quantity(std::string_view word) {
  const bool is_letter = word.size() == 1 && !csv::is_digit(word[0]);
  return is_letter ? word != "i" && word != "n" : is_one_of(word, kQuantityWords);
}

bool is_whole(const Column& column) {
  return std::ranges::all_of(column.values, [](double value) {
    return !std::isfinite(value) || (value >= 0 && value == std::floor(value));
  });
}

// From 0, 1, 101, 1000, 1001 or the like. Years and wavelengths start elsewhere.
bool is_running_number(const Array<double>& values) {
  if (values.size() < kFewestIdentifiers) return false;
  bool starts_count = values[0] == 0 || values[0] == 1 || values[0] == 101;
  for (std::int64_t round = 1000; round < 1e15; round *= 10)
    starts_count |= values[0] == round || values[0] == round + 1;
  const auto skips = [](double before, double value) { return value != before + 1; };
  return starts_count && std::ranges::adjacent_find(values, skips) == values.end();
}

bool holds_dates(const Column& column, const Words& words) {
  if (!column.labels.empty()) {
    return std::ranges::all_of(column.labels, [](const std::string& label) {
      return static_cast<bool>(csv::parse_date(label));
    });
  }
  // A spreadsheet's serial days, 20240315 or a Unix time.
  const auto says_when = [](const std::string& word) { return is_one_of(word, kWhenWords); };
  const bool says_date = is_one_of(words.back(), kDateWords) &&
                         std::none_of(words.begin() + 1, words.end(), says_when);
  return says_date && column.missing < column.values.size() &&
         std::ranges::none_of(column.values, [](double value) { return value < kLeastDate; });
}

// Among labels that are nearly all numbers, the first that is not.
const std::string* stray_text(const Column& column) {
  const auto is_text = [](const std::string& label) { return !parse_real(label); };
  const std::size_t texts = std::ranges::count_if(column.labels, is_text);
  if (texts == 0 || texts * kFewestIdentifiers > column.labels.size()) return nullptr;
  return &*std::ranges::find_if(column.labels, is_text);
}

// Empty unless its labels are too many to be categories.
std::string many_labels(const Column& column) {
  const std::size_t present = column.values.size() - column.missing;
  if (2 * column.labels.size() <= present) return {};
  const std::size_t distinct = distinct_count(column);
  if (distinct < std::min(kFewestIdentifiers, column.values.size()) || 2 * distinct <= present)
    return {};
  if (const std::string* text = stray_text(column)) {
    return concat("holds numbers and the text ", in_quotes(*text),
                  ", which the option na can declare missing");
  }
  return concat("has ", distinct, " labels in ", present, " rows, like an identifier");
}

// Empty unless it is an identifier. Being sorted or distinct is never enough: measurements can be.
std::string sign_of_identifier(const Column& column, const Words& words, bool may_be_argument) {
  if (column.constant || column.kind == Kind::ordinal) return {};
  if (column.is_categorical()) {
    if (std::string sign = many_labels(column); !sign.empty()) return sign;
  }
  const bool is_said = says_identifier(words);
  if ((is_said || hints_at_identifier(words)) && is_whole(column)) {
    const std::size_t distinct = distinct_count(column);
    const bool is_unique = distinct == column.values.size() - column.missing;
    if (is_said ? is_unique || distinct > kMostCategories : is_unique && distinct > kMostCategories)
      return "is named and filled like an identifier";
  }
  const bool may_count = !may_be_argument && !column.is_categorical() && !is_from_array(column) &&
                         !says_quantity(words[0]) && !says_quantity(words.back());
  return may_count && is_running_number(column.values) ? "numbers the rows, like an identifier"
                                                       : "";
}

}  // namespace

Flaws identifiers_and_dates(const Table& table, const Source& source, bool is_sample) {
  // Beside one other column, a running number is what that column is a function of.
  const bool may_be_argument = table.width() <= 2 && !is_sample;
  Flaws flaws;
  for (const ColumnPtr& column : table.columns()) {
    if (source.named.contains(column->name)) continue;
    const Words words = words_of(column->name);
    const bool is_date = source.dates.contains(column->name) || holds_dates(*column, words);
    const std::string sign =
        is_date ? std::string(kHoldsDates) : sign_of_identifier(*column, words, may_be_argument);
    if (sign.empty()) continue;
    flaws[column->name] = {is_date ? "date_column" : "identifier",
                           concat(sign, "; include=", csv::as_typed(column->name), " keeps it")};
  }
  return flaws;
}

std::size_t distinct_count(const Column& column) {
  return group_by_value(column.values).count - (column.missing > 0);
}

bool tells_of_dates(std::string_view note) { return note.starts_with(kHoldsDates); }

std::string left_out_warning(std::string_view name, std::string_view note) {
  return concat("column ", in_quotes(name), " is left out: it ", note);
}

bool is_from_array(const Column& column) {
  std::string_view name = column.name;
  if (name.ends_with(']')) name = name.substr(0, name.size() - 1).substr(name.rfind('[') + 1);
  return !column.lines && parse_integer(name);
}

}  // namespace causant
