#include "base/csv/raw_column.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

#include "base/csv/cells.hpp"
#include "base/error.hpp"
#include "base/limits.hpp"

namespace causant::csv {
namespace {

constexpr std::int64_t kEnoughVotes = 200;
constexpr std::size_t kLongestQuote = 60;

// Calls visit(row) for each row, heeding cancellation.
template <class Visit>
void each_row(std::size_t rows, const Context& context, const Visit& visit) {
  for (std::size_t row = 0; row < rows; ++row) {
    if (row % 4096 == 0) context.check_cancel();
    visit(row);
  }
}

// Cut between characters.
std::string_view shortened(std::string_view cell) {
  std::size_t size = std::min(cell.size(), kLongestQuote);
  while (size > 0 && size < cell.size() && (cell[size] & 0xC0) == 0x80) --size;
  return cell.substr(0, size);
}

bool has_mark(std::string_view cell) {
  return std::any_of(cell.begin(), cell.end(), [](char c) { return c == '.' || c == ','; });
}

// 1.0 and 1,0 are the label 1, but 007 stays as it is.
std::string label_of(std::string_view cell, char decimal_mark) {
  const auto number = has_mark(cell) ? parse_number(cell, decimal_mark) : std::nullopt;
  return number ? to_text(*number) : folded_flag(unguarded(cell));
}

// Without what a reader of the label overlooks: letter case, and spaces of either kind.
std::string loose_spelling(std::string_view label) {
  std::string letters;
  while (!label.empty()) {
    if (take(label, " ") || take(label, "\u00A0")) continue;
    letters += label.front();
    label.remove_prefix(1);
  }
  return ascii_lower(letters);
}

}  // namespace

RawColumn::RawColumn(std::string name, const Declarations::OfColumn& declaration,
                     std::string date_order)
    : name_(std::move(name)),
      missing_codes_(declaration.missing_codes),
      date_order_(std::move(date_order)),
      content_(declaration.kind == Kind::categorical || !declaration.order.empty()
                   ? Content::labels
                   : Content::unknown) {}

void RawColumn::add(std::string_view cell) {
  const auto code = std::find(missing_codes_.begin(), missing_codes_.end(), cell);
  if (code == missing_codes_.end() && !is_missing_word(cell)) text_ += cell;
  ends_.push_back(text_.size());
}

void RawColumn::clear() {
  text_ = std::string();
  ends_ = std::vector<std::size_t>();
}

std::string_view RawColumn::cell(std::size_t row) const {
  const std::size_t begin = row ? ends_[row - 1] : 0;
  return std::string_view(text_).substr(begin, ends_[row] - begin);
}

std::string RawColumn::quote(std::size_t row, const SourceLines& lines) const {
  check_encoding(row, lines);
  return concat("line ", (*lines)[row], ", column ", in_quotes(name_), ": ",
                in_quotes(shortened(cell(row))));
}

void RawColumn::check_encoding(std::size_t row, const SourceLines& lines) const {
  if (!is_utf8(cell(row)))
    fail_encoding(concat("line ", (*lines)[row], ", column ", in_quotes(name_), ": the cell"));
}

void RawColumn::note(std::string text) {
  if (std::find(notes_.begin(), notes_.end(), text) == notes_.end()) {
    notes_.push_back(std::move(text));
  }
}

std::int64_t RawColumn::decimal_vote() const {
  std::int64_t vote = 0;
  if (content_ == Content::labels || !has_mark(text_)) return vote;
  for (std::size_t row = 0; row < rows() && std::abs(vote) < kEnoughVotes; ++row) {
    if (!has_mark(cell(row))) continue;
    vote += parse_number(cell(row), '.').has_value() - parse_number(cell(row), ',').has_value();
  }
  return vote;
}

std::optional<std::size_t> RawColumn::doubtful_row(char mark) const {
  if (content_ == Content::labels || text_.find(mark) == std::string::npos) return std::nullopt;
  for (std::size_t row = 0; row < rows(); ++row) {
    if (cell(row).find(mark) == std::string_view::npos) continue;
    if (parse_number(cell(row), '.') && parse_number(cell(row), ',')) return row;
  }
  return std::nullopt;
}

// A mixed column counts as numbers unless its words prevail, so that a stray word is an error.
RawColumn::Content RawColumn::infer_content(const Context& context) const {
  std::size_t numbers = 0;
  std::size_t dates = 0;
  std::size_t words = 0;
  std::unordered_set<std::string_view> distinct_words;
  each_row(rows(), context, [&](std::size_t row) {
    const std::string_view text = cell(row);
    if (text.empty() || 2 * numbers > rows()) return;
    if (!distinct_words.contains(text)) {
      if (looks_like_number(text)) return void(++numbers);
      if (parse_date(text)) return void(++dates);
      distinct_words.insert(text);
      check_label_count(distinct_words.size());
    }
    ++words;
  });
  if (numbers + dates == 0) return words ? Content::labels : Content::unknown;
  if (words > numbers + dates) {
    std::unordered_set<std::string_view> distinct;
    each_row(rows(), context, [&](std::size_t row) {
      if (!cell(row).empty()) distinct.insert(cell(row));
    });
    if (distinct.size() <= 2 * distinct_words.size()) return Content::labels;
  }
  return numbers >= dates ? Content::numbers : Content::dates;
}

void RawColumn::check_label_count(std::size_t count) const try {
  limits::kLabels.check(count);
} catch (const Error& failure) {
  fail(failure.status(), "column ", in_quotes(name_), ": ", failure.what(),
       "; exclude=", as_typed(name_), " leaves it out");
}

void RawColumn::fail_stray(std::size_t row, std::string_view expected,
                           const SourceLines& lines) const {
  const std::string_view text = shortened(cell(row));
  const std::string remedy =
      content_ == Content::numbers && looks_like_number(text)
          ? "write all numbers without a currency and with one decimal mark (decimal=point or "
            "decimal=comma says which)"
          : concat("correct it, or say na=", as_typed(text), " if it means a missing cell");
  fail(Status::bad_data, quote(row, lines), " is not ", expected, "; ", remedy,
       ", or categorical=", as_typed(name_), " if the column holds labels");
}

Array<double> RawColumn::numbers(char decimal_mark, const SourceLines& lines,
                                 const Context& context) const {
  Array<double> values(rows(), std::nan(""));
  each_row(rows(), context, [&](std::size_t row) {
    if (cell(row).empty()) return;
    const std::optional<double> number = parse_number(cell(row), decimal_mark);
    if (!number) fail_stray(row, "a number", lines);
    values[row] = *number;
  });
  return values;
}

Array<double> RawColumn::dates(const SourceLines& lines, const Context& context) {
  std::vector<DateReadings> readings(rows());
  each_row(rows(), context, [&](std::size_t row) {
    const DateReadings& date = readings[row] = parse_date(cell(row));
    if (date_order_ == "auto" && date && !(date.day_first && date.month_first)) {
      date_order_ = date.day_first ? "day_first" : "month_first";
    }
  });
  Array<double> values(rows(), std::nan(""));
  for (std::size_t row = 0; row < rows(); ++row) {
    const DateReadings& date = readings[row];
    if (cell(row).empty()) continue;
    if (date_order_ == "auto" && date.day_first != date.month_first) {
      fail(Status::bad_data, quote(row, lines), " may start with the day or the month; say which ",
           "with date_order=day_first or date_order=month_first");
    }
    const std::optional<double> days =
        date_order_ == "day_first" ? date.day_first : date.month_first;
    if (!days) fail_stray(row, date ? "a date in the order of the others" : "a date", lines);
    values[row] = *days;
  }
  note(concat("column ", in_quotes(name_), " holds dates, read as days since 1970-01-01"));
  return values;
}

ColumnPtr RawColumn::labels(char decimal_mark, const SourceLines& lines, const Context& context) {
  std::unordered_map<std::string, double> code_of;
  std::vector<std::string> labels;
  Array<double> codes(rows(), std::nan(""));
  each_row(rows(), context, [&](std::size_t row) {
    if (cell(row).empty()) return;
    const auto [entry, is_new] =
        code_of.try_emplace(label_of(cell(row), decimal_mark), labels.size());
    codes[row] = entry->second;
    if (!is_new) return;
    check_encoding(row, lines);
    labels.push_back(entry->first);
    check_label_count(labels.size());
  });
  std::unordered_map<std::string, std::string_view> spelling_of;
  for (const std::string& label : labels) {
    const auto [entry, is_new] = spelling_of.try_emplace(loose_spelling(label), label);
    if (is_new) continue;
    note(concat("column ", in_quotes(name_), " has both ", in_quotes(entry->second), " and ",
                in_quotes(label), ", which count as different labels"));
    break;
  }
  return coded_column(name_, std::move(codes), std::move(labels), Kind::categorical, lines);
}

ColumnPtr RawColumn::convert(char decimal_mark, const SourceLines& lines, const Context& context) {
  if (content_ == Content::unknown) content_ = infer_content(context);
  if (content_ == Content::labels) return labels(decimal_mark, lines, context);
  Array<double> values =
      content_ == Content::dates ? dates(lines, context) : numbers(decimal_mark, lines, context);
  return numeric_column(name_, std::move(values), Kind::continuous, lines);
}

}  // namespace causant::csv
