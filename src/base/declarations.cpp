#include "base/declarations.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/error.hpp"

namespace causant {
namespace {

using Names = std::vector<std::string>;

// A table may have a million columns, and an option may list them all.
class NameIndex {
 public:
  explicit NameIndex(const Names& names) : names_(names) {}

  std::size_t size() const { return names_.size(); }
  bool contains(std::string_view name) {
    if (positions_.empty()) {
      for (std::size_t j = 0; j < size(); ++j) positions_.emplace(names_[j], j);
    }
    return positions_.contains(name);
  }
  std::size_t position(std::string_view name, std::string_view option) {
    if (contains(name)) return positions_.at(name);
    fail(Status::invalid_argument, option, ": there is no column ", in_quotes(name),
         names_.empty() ? "" : concat("; the nearest is ", in_quotes(nearest_name(name, names_))));
  }

 private:
  const Names& names_;
  std::unordered_map<std::string_view, std::size_t> positions_;  // Filled when first asked.
};

// The column and the value in "name=value". Either may hold an equals sign of its own.
std::pair<std::size_t, std::string_view> assignment(NameIndex& names, std::string_view entry,
                                                    std::string_view option) {
  std::size_t equals = entry.rfind('=');
  while (equals != entry.find('=') && !names.contains(trim(entry.substr(0, equals)))) {
    equals = entry.rfind('=', equals - 1);
  }
  return {names.position(trim(entry.substr(0, equals)), option), trim(entry.substr(equals + 1))};
}

// As text or as a number: "-99.0" is "-99".
bool same_cell(std::string_view a, std::string_view b) {
  if (folded_flag(a) == folded_flag(b)) return true;
  const std::optional<double> number = parse_real(a);
  return number && number == parse_real(b);
}

bool is_among(std::string_view cell, std::span<const std::string> codes) {
  return std::any_of(codes.begin(), codes.end(),
                     [&](const std::string& code) { return same_cell(cell, code); });
}

// Each code replaced by its entry in `replacements`.
Array<double> recoded(const Column& column, const std::vector<double>& replacements) {
  Array<double> values = column.values;
  for (double& value : values) {
    if (std::isfinite(value)) value = replacements[static_cast<std::size_t>(value)];
  }
  return values;
}

// Null unless every label is a number.
ColumnPtr labels_as_numbers(const Column& column, Kind kind) {
  std::vector<double> numbers;
  for (const std::string& label : column.labels) {
    const std::optional<double> number = parse_real(label);
    if (!number) return nullptr;
    numbers.push_back(*number);
  }
  return numeric_column(column.name, recoded(column, numbers), kind, column.lines);
}

ColumnPtr without_numbers(const ColumnPtr& column, const Names& codes) {
  Array<double> values = column->values;
  for (const std::string& code : codes) {
    if (const std::optional<double> number = parse_real(code)) {
      std::replace(values.begin(), values.end(), *number, std::nan(""));
    }
  }
  return numeric_column(column->name, std::move(values), column->kind, column->lines);
}

ColumnPtr without_labels(const ColumnPtr& column, const Names& codes, bool kind_is_declared) {
  Names labels;
  std::vector<double> new_codes;
  bool lost_a_word = false;
  for (const std::string& label : column->labels) {
    const bool is_missing = is_among(label, codes);
    new_codes.push_back(is_missing ? std::nan("") : static_cast<double>(labels.size()));
    if (!is_missing) labels.push_back(label);
    lost_a_word |= is_missing && !parse_real(label);
  }
  ColumnPtr cleaned = coded_column(column->name, recoded(*column, new_codes), std::move(labels),
                                   column->kind, column->lines);
  // Numbers that were text only because of their code for a missing cell are numbers again.
  if (lost_a_word && !kind_is_declared && column->is_categorical()) {
    if (ColumnPtr numbers = labels_as_numbers(*cleaned, Kind::continuous)) return numbers;
  }
  return cleaned;
}

ColumnPtr as_categorical(const ColumnPtr& column) {
  if (column->is_categorical()) return column;
  if (column->labels.empty()) {
    return numeric_column(column->name, column->values, Kind::categorical, column->lines);
  }
  return coded_column(column->name, column->values, column->labels, Kind::categorical,
                      column->lines);
}

ColumnPtr as_ordinal(const ColumnPtr& column) {
  if (column->kind == Kind::ordinal) return column;
  if (column->labels.empty()) {
    return numeric_column(column->name, column->values, Kind::ordinal, column->lines);
  }
  if (ColumnPtr numbers = labels_as_numbers(*column, Kind::ordinal)) return numbers;
  const auto shown = std::span(column->labels).first(std::min(column->labels.size(), 8UL));
  fail(Status::invalid_argument, "ordinal: column ", in_quotes(column->name),
       " holds text, so list its labels from lowest to highest, in the form ",
       in_quotes(concat(column->name, "=", join(shown, "<"))));
}

ColumnPtr in_order(const Column& column, const Names& order) {
  std::vector<double> ranks;
  for (const std::string& label : column.labels) {
    const auto found = std::find_if(order.begin(), order.end(), [&](const std::string& listed) {
      return same_cell(label, listed);
    });
    const auto row = std::find(column.values.begin(), column.values.end(), ranks.size());
    if (found == order.end() && row != column.values.end()) {
      fail(Status::bad_data, "ordinal: ", column.place(row - column.values.begin()), ", column ",
           in_quotes(column.name), " is ", in_quotes(label), ", which ", join(order, "<"),
           " does not list");
    }
    ranks.push_back(found - order.begin());
  }
  return coded_column(column.name, recoded(column, ranks), order, Kind::ordinal, column.lines);
}

Names checked_order(std::string_view text) {
  Names order = split(text, '<');
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (order[i].empty() || is_among(order[i], std::span(order).first(i))) {
      fail(Status::invalid_argument, "ordinal: ", in_quotes(text),
           " must list each label once, as in low<mid<high");
    }
  }
  return order;
}

std::vector<std::size_t> kept_positions(NameIndex& names, const Settings& settings) {
  std::vector<std::size_t> kept;
  std::vector<bool> is_kept(names.size());
  const auto keep = [&](std::size_t position) {
    if (!is_kept[position]) kept.push_back(position);
    is_kept[position] = true;
  };
  for (const std::string& name : settings.texts("columns")) {
    const std::size_t position = names.position(name, "columns");
    if (is_kept[position])
      fail(Status::invalid_argument, "columns: ", in_quotes(name), " is listed twice");
    keep(position);
  }
  if (kept.empty()) {
    for (std::size_t position = 0; position < names.size(); ++position) keep(position);
  }
  const Names included = settings.texts("include");
  for (const std::string& name : included) keep(names.position(name, "include"));
  for (const std::string& name : settings.texts("exclude"))
    is_kept[names.position(name, "exclude")] = false;
  for (const std::string& name : included) {
    if (!is_kept[names.position(name, "include")])
      fail(Status::invalid_argument, "include: column ", in_quotes(name), " is also excluded");
  }
  std::erase_if(kept, [&](std::size_t position) { return !is_kept[position]; });
  // These place the rows, whichever columns are studied.
  for (const char* key : {"time", "group"}) {
    if (settings.has(key)) keep(names.position(settings.text(key), key));
  }
  return kept;
}

}  // namespace

OptionSpecs declaration_options() {
  return {
      {"columns", OptionType::texts, "",
       "The columns to use. Unset, an analysis takes all but identifiers and dates."},
      {"include", OptionType::texts, "", "Columns to use as well, such as identifiers and dates."},
      {"exclude", OptionType::texts, "", "Columns to leave out."},
      {"categorical", OptionType::texts, "", "Columns whose values are labels without order."},
      {"ordinal", OptionType::texts, "",
       "Columns of which only the order counts: a name, or for text name=low<mid<high."},
      {"na", OptionType::texts, "",
       "Values that mean a missing cell: Insulin=0 in one column, or -99 in all."},
  };
}

std::string folded_flag(std::string_view label) {
  std::string word = ascii_lower(label);
  const bool is_flag = word == "yes" || word == "no" || word == "true" || word == "false";
  return is_flag ? word : std::string(label);
}

Declarations::Declarations(const Names& names, const Settings& settings) : of_column(names.size()) {
  NameIndex index(names);
  kept = kept_positions(index, settings);
  const auto codes = settings.texts("na");
  for (const std::string& entry : codes) {
    if (entry.find('=') == std::string::npos) {
      // As in a,b=0. Columns with no header are named by numbers, which are also the usual codes.
      if (codes.back().find('=') != std::string::npos && index.contains(entry) &&
          !parse_real(entry)) {
        fail(Status::invalid_argument, "na: ", in_quotes(entry),
             " is a column; give each column its own code, as in a=0,b=0");
      }
      for (OfColumn& column : of_column) column.missing_codes.push_back(entry);
    } else {
      const auto [position, code] = assignment(index, entry, "na");
      of_column[position].missing_codes.emplace_back(code);
    }
  }
  for (const std::string& entry : settings.texts("ordinal")) {
    if (entry.find('=') == std::string::npos || index.contains(entry)) {
      of_column[index.position(entry, "ordinal")].kind = Kind::ordinal;
    } else {
      const auto [position, order] = assignment(index, entry, "ordinal");
      of_column[position].kind = Kind::ordinal;
      of_column[position].order = checked_order(order);
    }
  }
  for (const std::string& name : settings.texts("categorical")) {
    std::optional<Kind>& kind = of_column[index.position(name, "categorical")].kind;
    if (kind == Kind::ordinal) {
      fail(Status::invalid_argument, "column ", in_quotes(name),
           " is declared both categorical and ordinal");
    }
    kind = Kind::categorical;
  }
}

ColumnPtr Declarations::applied(std::size_t position, ColumnPtr column) const {
  const auto& [kind, order, missing_codes] = of_column[position];
  if (!missing_codes.empty()) {
    column = column->labels.empty() ? without_numbers(column, missing_codes)
                                    : without_labels(column, missing_codes, kind.has_value());
  }
  if (!order.empty()) return in_order(*as_categorical(column), order);
  if (kind == Kind::ordinal) return as_ordinal(column);
  return kind == Kind::categorical ? as_categorical(column) : column;
}

Table declared(const Table& table, const Settings& settings) {
  const Declarations declarations(table.names(), settings);
  std::vector<ColumnPtr> columns;
  columns.reserve(declarations.kept.size());
  for (const std::size_t position : declarations.kept) {
    columns.push_back(declarations.applied(position, table.columns()[position]));
  }
  return Table(std::move(columns));
}

}  // namespace causant
