#include "learn/new_rows.hpp"

#include <algorithm>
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
  explicit Recoder(std::span<const std::string> labels) {
    for (std::size_t code = 0; code < labels.size(); ++code) codes_[labels[code]] = code;
    for (std::size_t code = 0; code < labels.size(); ++code)
      codes_.try_emplace(plain_spelling(labels[code]), code);
  }

  // NaN if the text is no value of the column.
  double operator()(const std::string& text) const {
    if (codes_.empty()) return parse_real(text).value_or(NAN);
    auto found = codes_.find(text);
    if (found == codes_.end()) found = codes_.find(plain_spelling(text));
    return found == codes_.end() ? NAN : found->second;
  }

 private:
  std::unordered_map<std::string, double> codes_;
};

}  // namespace

std::vector<std::size_t> matched_columns(const std::vector<std::string>& wanted, const Table& table,
                                         std::string_view argument, bool needs_all,
                                         const std::function<bool(const std::string&)>& is_spare) {
  const std::vector<std::string> names = table.names();
  const std::size_t width = names.size();
  std::unordered_map<std::string_view, std::size_t> place;
  for (std::size_t j = 0; j < width; ++j) place.emplace(names[j], j);
  std::vector<std::size_t> positions;
  positions.reserve(wanted.size());
  for (const std::string& name : wanted)
    positions.push_back(place.contains(name) ? place[name] : width);
  const std::size_t lacking = std::ranges::count(positions, width);
  if (lacking == 0) {
    std::vector<char> is_known(width);
    for (std::size_t j = 0; is_spare && j < width; ++j) is_known[j] = is_spare(names[j]);
    for (const std::size_t position : positions) is_known[position] = 1;
    // A gap shows that the fit chose its columns by number, out of a table of unknown width.
    const bool has_gap = !std::ranges::is_sorted(is_known, std::greater());
    if (!are_unnamed(names) || has_gap || std::ranges::count(is_known, 0) == 0) return positions;
  } else if (!are_unnamed(names) && !are_unnamed(wanted)) {
    if (!needs_all && lacking < wanted.size()) return positions;
    const std::string& name = wanted[std::ranges::find(positions, width) - positions.begin()];
    fail(Status::bad_data, argument, " has no column ", in_quotes(name),
         ", which the model was fitted on; the nearest is ", in_quotes(nearest_name(name, names)));
  } else if (width == wanted.size()) {
    for (std::size_t j = 0; j < width; ++j) positions[j] = j;
    return positions;
  } else if (!needs_all && lacking < wanted.size()) {
    return positions;
  }
  fail(Status::bad_data, argument, " has ", width, " columns, but the model was fitted on ",
       wanted.size());
}

std::string text_at(const Column& column, std::size_t row) {
  const double value = column.values[row];
  return column.labels.empty() ? to_text(value) : column.labels[static_cast<std::size_t>(value)];
}

Array<double> values_as(const Column& column, std::span<const std::string> labels,
                        std::string_view argument) {
  if (column.labels.empty() && labels.empty())
    return converted(column, [&](std::size_t row) { return column.values[row]; });
  const Recoder recode(labels);
  std::vector<double> of_label(column.labels.size());
  std::ranges::transform(column.labels, of_label.begin(), std::cref(recode));
  return converted(column, [&](std::size_t row) {
    const double value = of_label.empty() ? recode(text_at(column, row))
                                          : of_label[static_cast<std::size_t>(column.values[row])];
    if (std::isfinite(value)) return value;
    const std::string text = text_at(column, row);
    fail(Status::bad_data, argument, ": ", column.place(row), ", column ", in_quotes(column.name),
         " is ", in_quotes(text),
         labels.empty() ? ", but the model was fitted on numbers there"
                        : concat(", a label that the model has not seen; the nearest is ",
                                 in_quotes(nearest_name(text, labels))));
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

}  // namespace causant
