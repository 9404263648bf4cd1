// The parts of inputs.hpp that judge a caller's table.
#include <unordered_map>

#include "base/declarations.hpp"
#include "learn/inputs.hpp"

namespace causant {
namespace {

// One spelling for 1 and 1.0, and for TRUE and true.
std::string plain_spelling(const std::string& label) {
  const std::optional<double> number = parse_real(label);
  return number ? to_text(*number) : folded_flag(label);
}

class Recoder {
 public:
  explicit Recoder(const InputColumn& wanted) : wants_numbers_(wanted.labels.empty()) {
    for (std::size_t code = 0; code < wanted.labels.size(); ++code)
      codes_[wanted.labels[code]] = code;
    for (std::size_t code = 0; code < wanted.labels.size(); ++code)
      codes_.try_emplace(plain_spelling(wanted.labels[code]), code);
  }

  // NaN if the text is no value of the column.
  double operator()(const std::string& text) const {
    if (wants_numbers_) return parse_real(text).value_or(NAN);
    auto found = codes_.find(text);
    if (found == codes_.end()) found = codes_.find(plain_spelling(text));
    return found == codes_.end() ? NAN : found->second;
  }

 private:
  bool wants_numbers_;
  std::unordered_map<std::string, double> codes_;
};

ColumnPtr recoded(const ColumnPtr& given, const InputColumn& wanted, std::string_view argument) {
  if (given->labels == wanted.labels && given->kind == wanted.kind) return given;
  const Recoder recode(wanted);
  std::vector<double> of_label;
  for (const std::string& label : given->labels) of_label.push_back(recode(label));
  Column column{given->name, wanted.kind, given->values, wanted.labels, given->lines};
  const bool is_coded = !given->labels.empty();
  for (std::size_t row = 0; row < column.values.size(); ++row) {
    const double value = given->values[row];
    if (!std::isfinite(value) || (!is_coded && wanted.labels.empty())) continue;
    const auto code = static_cast<std::size_t>(is_coded ? value : 0);
    column.values[row] = is_coded ? of_label[code] : recode(to_text(value));
    if (std::isfinite(column.values[row])) continue;
    const std::string text = is_coded ? given->labels[code] : to_text(value);
    fail(Status::bad_data, argument, ": ", given->place(row), ", column ", in_quotes(given->name),
         " is ", in_quotes(text),
         wanted.labels.empty() ? ", but the model was fitted on numbers there"
                               : concat(", a label that the model has not seen; the nearest is ",
                                        in_quotes(nearest_name(text, wanted.labels))));
  }
  return finish_column(std::move(column));
}

}  // namespace

bool are_unnamed(const std::vector<std::string>& names) {
  for (std::size_t j = 0; j < names.size(); ++j) {
    if (names[j] != to_text(j) && !names[j].ends_with(concat("[", j, "]"))) return false;
  }
  return true;
}

ColumnPtr without_unused_labels(const ColumnPtr& given) {
  if (!given->is_categorical()) return given;
  std::vector<double> codes(given->labels.size(), NAN);
  for (const double code : given->values) codes[static_cast<std::size_t>(code)] = 0;
  Column column{given->name, given->kind, given->values, {}, given->lines};
  for (std::size_t old = 0; old < codes.size(); ++old) {
    if (std::isnan(codes[old])) continue;
    codes[old] = column.labels.size();
    column.labels.push_back(given->labels[old]);
  }
  for (double& code : column.values) code = codes[static_cast<std::size_t>(code)];
  return finish_column(std::move(column));
}

Table Inputs::matched(const Table& table, std::string_view argument,
                      std::span<const std::string> spare) const {
  const std::vector<std::string> given = table.names();
  const std::vector<std::string> own = names();
  std::unordered_map<std::string_view, std::size_t> place;
  for (std::size_t j = 0; j < given.size(); ++j) place.emplace(given[j], j);
  const auto is_given = [&](const std::string& name) { return place.contains(name); };
  const bool has_all = std::ranges::all_of(own, is_given);
  const bool by_position = !has_all && (are_unnamed(given) || are_unnamed(own));
  const std::size_t others = has_all ? std::ranges::count_if(spare, is_given) : 0;
  if ((by_position || are_unnamed(given)) && given.size() - others != own.size()) {
    fail(Status::bad_data, argument, " has ", given.size(),
         " columns, but the model was fitted on ", own.size());
  }
  std::vector<ColumnPtr> columns;
  for (std::size_t j = 0; j < own.size(); ++j) {
    if (!by_position && !is_given(own[j])) {
      fail(Status::bad_data, argument, " has no column ", in_quotes(own[j]),
           ", which the model was fitted on; the nearest is ",
           in_quotes(nearest_name(own[j], given)));
    }
    columns.push_back(
        recoded(table.columns()[by_position ? j : place[own[j]]], columns_[j], argument));
  }
  return Table(std::move(columns));
}

Table usable_rows(const Table& table, std::string_view argument, std::size_t least,
                  const Context& context) {
  if (table.width() == 0) fail(Status::bad_data, argument, " has no columns");
  if (!context.drops_missing()) table.refuse_missing(argument);
  Table usable = table;
  if (table.has_missing()) {
    std::vector<ColumnPtr> columns = table.take_rows(table.complete_rows()).columns();
    for (ColumnPtr& column : columns) column = without_unused_labels(column);
    usable = Table(std::move(columns));
  }
  if (usable.rows() < least) {
    fail(Status::bad_data, argument, " has ", usable.rows(), table.has_missing() ? " complete" : "",
         usable.rows() == 1 ? " row" : " rows", "; the least is ", least);
  }
  return usable;
}

Matrix for_complete_rows(const Table& table, std::string_view argument, const Context& context,
                         const std::function<Matrix(const Table&)>& apply) {
  if (!context.drops_missing()) table.refuse_missing(argument);
  if (!table.has_missing()) return apply(table);
  const Array<Row> rows = table.complete_rows();
  const Matrix values = apply(table.take_rows(rows));
  Matrix all(table.rows(), values.columns(), NAN);
  for (std::size_t j = 0; j < values.columns(); ++j) {
    for (std::size_t i = 0; i < rows.size(); ++i) all(rows[i], j) = values(i, j);
  }
  return all;
}

}  // namespace causant
