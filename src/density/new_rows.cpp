#include "density/new_rows.hpp"

#include <algorithm>
#include <map>

#include "base/declarations.hpp"

namespace causant::density {
namespace {

bool are_numbers(const std::vector<std::string>& names) {
  for (std::size_t j = 0; j < names.size(); ++j) {
    if (names[j] != to_text(j)) return false;
  }
  return true;
}

}  // namespace

std::vector<std::size_t> matched_columns(const std::vector<std::string>& wanted, const Table& table,
                                         bool needs_all,
                                         const std::function<bool(const std::string&)>& is_spare) {
  const std::vector<std::string> names = table.names();
  if (names.size() > wanted.size() && are_numbers(names) && are_numbers(wanted) &&
      !(is_spare && std::all_of(names.begin() + wanted.size(), names.end(), is_spare))) {
    fail(Status::bad_data, "the data have ", names.size(),
         " columns without names, and the model has ", wanted.size());
  }
  std::vector<std::size_t> positions(wanted.size());
  for (std::size_t j = 0; j < wanted.size(); ++j)
    positions[j] = std::ranges::find(names, wanted[j]) - names.begin();
  const std::size_t lacking = std::ranges::count(positions, names.size());
  if (lacking > 0 && names.size() == wanted.size() && (are_numbers(names) || are_numbers(wanted))) {
    for (std::size_t j = 0; j < wanted.size(); ++j) positions[j] = j;
  } else if (lacking > 0 && needs_all) {
    fail(Status::bad_data, "the data have no column ",
         in_quotes(wanted[std::ranges::find(positions, names.size()) - positions.begin()]),
         ": they have ", names.size(), " columns, and the model has ", wanted.size());
  } else if (lacking == wanted.size()) {
    fail(Status::bad_data, "the data have none of the model's columns, such as ",
         in_quotes(wanted[0]));
  }
  return positions;
}

std::string text_at(const Column& column, std::size_t row) {
  const double value = column.values[row];
  return column.labels.empty() ? to_text(value) : column.labels[static_cast<std::size_t>(value)];
}

Array<double> codes_of(const Column& column, std::span<const std::string> labels) {
  std::map<std::string, double> codes;
  for (std::size_t code = 0; code < labels.size(); ++code) codes[labels[code]] = code;
  return converted(column, [&](std::size_t row) {
    const auto found = codes.find(text_at(column, row));
    if (found == codes.end())
      fail_cell(column, row, "the model has no label ", in_quotes(text_at(column, row)));
    return found->second;
  });
}

Array<double> numbers_of(const Column& column) {
  return converted(column, [&](std::size_t row) {
    const auto value =
        column.labels.empty() ? column.values[row] : parse_real(text_at(column, row));
    if (!value || !std::isfinite(*value))
      fail_cell(column, row, in_quotes(text_at(column, row)), " is not a number");
    return *value;
  });
}

ColumnPtr without_codes(ColumnPtr column, const std::string& name,
                        std::span<const std::string> entries) {
  if (entries.empty()) return column;
  // The entries may name columns that this table lacks, so they cannot be declared as they are.
  Declarations declarations({name}, Settings({}, declaration_options(), "a model"));
  std::vector<std::string>& codes = declarations.of_column[0].missing_codes;
  for (const std::string_view entry : entries) {
    std::size_t equals = entry.find('=');
    if (equals == std::string_view::npos) codes.emplace_back(entry);
    for (; equals != std::string_view::npos; equals = entry.find('=', equals + 1)) {
      if (trim(entry.substr(0, equals)) == name) codes.emplace_back(trim(entry.substr(equals + 1)));
    }
  }
  return declarations.applied(0, std::move(column));
}

}  // namespace causant::density
