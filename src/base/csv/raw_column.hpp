// The cells of one column as text, and their conversion once a whole batch is known.
#pragma once

#include "base/context.hpp"
#include "base/declarations.hpp"

namespace causant::csv {

class RawColumn {
 public:
  RawColumn(std::string name, const Declarations::OfColumn& declaration, std::string date_order);

  void add(std::string_view cell);
  void clear();
  double bytes() const { return text_.size() + ends_.size() * sizeof(std::size_t); }

  // Positive if the cells speak for a decimal point, and negative if for a decimal comma.
  std::int64_t decimal_vote() const;
  // The first row such as "1,234" whose value depends on the decimal mark, if `mark` occurs in it.
  std::optional<std::size_t> doubtful_row(char mark) const;

  // Whether it holds numbers, dates or labels is settled by the first batch that has a value.
  ColumnPtr convert(char decimal_mark, const SourceLines& lines, const Context& context);
  bool holds_dates() const { return content_ == Content::dates; }
  // What the conversions assumed or found, once each.
  const std::vector<std::string>& notes() const { return notes_; }

  // "line 5, column 'a': 'text'".
  std::string quote(std::size_t row, const SourceLines& lines) const;

 private:
  enum class Content { unknown, numbers, dates, labels };

  std::size_t rows() const { return ends_.size(); }
  // Empty for a missing cell.
  std::string_view cell(std::size_t row) const;
  Content infer_content(const Context& context) const;
  Array<double> numbers(char decimal_mark, const SourceLines& lines, const Context& context) const;
  Array<double> dates(const SourceLines& lines, const Context& context);
  ColumnPtr labels(char decimal_mark, const SourceLines& lines, const Context& context);
  [[noreturn]] void fail_stray(std::size_t row, std::string_view expected,
                               const SourceLines& lines) const;
  void check_encoding(std::size_t row, const SourceLines& lines) const;
  void check_label_count(std::size_t count) const;
  void note(std::string text);

  std::string name_;
  std::vector<std::string> missing_codes_;
  std::string date_order_;
  Content content_;
  std::string text_;
  std::vector<std::size_t> ends_;
  std::vector<std::string> notes_;
};

}  // namespace causant::csv
