#include "causant/data.h"

#include <cmath>
#include <set>

#include "base/declarations.hpp"
#include "blocks.hpp"
#include "jobs/identifiers.hpp"

using namespace causant;
using namespace causant::capi;

namespace {

Kind checked_kind(int32_t kind) { return static_cast<Kind>(checked_index(kind, 3, "kind")); }

std::string name_or_position(const char* name, std::size_t position) {
  return name ? name : to_text(position);
}

void refuse_repeats(const std::vector<std::string>& texts, std::string_view what) {
  std::set<std::string_view> seen;
  for (const std::string& text : texts) {
    if (!seen.insert(text).second)
      fail(Status::bad_data, "two ", what, " are called ", in_quotes(text));
  }
}

// The table changes only if all of the columns fit.
void append(Table& table, std::vector<ColumnPtr> columns) {
  Table wider = side_by_side(table, Table(std::move(columns)));
  refuse_repeats(wider.names(), "columns");
  table = std::move(wider);
}

template <class Number>
ColumnPtr exact_column(std::string name, const Number* values, int64_t rows, int64_t stride,
                       Kind kind) {
  return strided_column(std::move(name), values, rows, stride, kind);
}

// Rounding could join different integers, such as two identifiers.
ColumnPtr exact_column(std::string name, const int64_t* values, int64_t rows, int64_t stride,
                       Kind kind) {
  const auto is_exact = [](int64_t value) {
    const auto rounded = static_cast<double>(value);
    return rounded < 0x1p63 && static_cast<int64_t>(rounded) == value;
  };
  int64_t row = 0;
  while (row < rows && is_exact(values[row * stride])) ++row;
  if (row == rows) return strided_column(std::move(name), values, rows, stride, kind);
  if (kind != Kind::categorical) {
    fail(Status::bad_data, "row ", row, ", column ", in_quotes(name), ": a double cannot hold ",
         values[row * stride], " exactly; subtract an offset, or pass it rounded as a double");
  }
  std::vector<std::string> texts(rows);
  for (row = 0; row < rows; ++row) texts[row] = to_text(values[row * stride]);
  return text_column(std::move(name),
                     std::vector<std::optional<std::string_view>>(texts.begin(), texts.end()));
}

template <class Number>
int32_t append_block(causant_data* data, const char* const* names, const Number* values,
                     int64_t rows, int64_t columns, int64_t row_stride, int64_t column_stride,
                     int32_t kind, causant_error** error) {
  return guard(error, [&] {
    Table& table = non_null(data, "data")->table;
    if (checked_rows(rows) > 0) non_null(values, "values");
    std::vector<ColumnPtr> block(checked_count(columns, "columns"));
    for (int64_t j = 0; j < columns; ++j) {
      block[j] = exact_column(name_or_position(names ? names[j] : nullptr, table.width() + j),
                              rows ? values + j * column_stride : values, rows, row_stride,
                              checked_kind(kind));
    }
    append(table, std::move(block));
  });
}

const Column* column_or_null(const causant_data* data, int64_t column) {
  return data && is_index(column, data->table.width()) ? &data->table[column] : nullptr;
}

Result column_records(const Table& table, const Source& source) {
  Flaws flaws = identifiers_and_dates(table, source);
  std::vector<std::string> kinds, roles, notes;
  std::vector<int64_t> labels;
  std::vector<int64_t> missing;
  for (const ColumnPtr& column : table.columns()) {
    kinds.emplace_back(kind_name(column->kind));
    labels.push_back(column->labels.size());
    missing.push_back(column->missing);
    const std::string& note = notes.emplace_back(flaws[column->name].note);
    roles.emplace_back(note.empty() ? "variable" : tells_of_dates(note) ? "date" : "identifier");
  }
  Result fields;
  fields.set("name", table.names());
  fields.set("kind", std::move(kinds));
  fields.set("labels", std::move(labels));
  fields.set("missing", std::move(missing));
  fields.set("role", std::move(roles));
  fields.set("note", std::move(notes));
  return fields;
}

}  // namespace

int32_t causant_data_create(causant_data** data, causant_error** error) {
  return guard_new(data, error, [] { return Table(); });
}

int32_t causant_data_append_f64(causant_data* data, const char* const* names, const double* values,
                                int64_t rows, int64_t columns, int64_t row_stride,
                                int64_t column_stride, int32_t kind, causant_error** error) {
  return append_block(data, names, values, rows, columns, row_stride, column_stride, kind, error);
}

int32_t causant_data_append_f32(causant_data* data, const char* const* names, const float* values,
                                int64_t rows, int64_t columns, int64_t row_stride,
                                int64_t column_stride, int32_t kind, causant_error** error) {
  return append_block(data, names, values, rows, columns, row_stride, column_stride, kind, error);
}

int32_t causant_data_append_i32(causant_data* data, const char* const* names, const int32_t* values,
                                int64_t rows, int64_t columns, int64_t row_stride,
                                int64_t column_stride, int32_t kind, causant_error** error) {
  return append_block(data, names, values, rows, columns, row_stride, column_stride, kind, error);
}

int32_t causant_data_append_i64(causant_data* data, const char* const* names, const int64_t* values,
                                int64_t rows, int64_t columns, int64_t row_stride,
                                int64_t column_stride, int32_t kind, causant_error** error) {
  return append_block(data, names, values, rows, columns, row_stride, column_stride, kind, error);
}

int32_t causant_data_append_labels(causant_data* data, const char* name, const int32_t* codes,
                                   int64_t rows, int64_t stride, const char* const* labels,
                                   int64_t label_count, int32_t kind, causant_error** error) {
  return guard(error, [&] {
    Table& table = non_null(data, "data")->table;
    std::string own_name = name_or_position(name, table.width());
    if (checked_kind(kind) == Kind::continuous) {
      fail(Status::invalid_argument, "kind: a column of labels is ordinal or categorical");
    }
    std::vector<std::string> texts = checked_texts(labels, label_count, "labels");
    refuse_repeats(texts, "labels");
    Array<double> values(checked_rows(rows));
    for (int64_t row = 0; row < rows; ++row) {
      const int32_t code = non_null(codes, "codes")[row * stride];
      if (code < -1 || code >= label_count) {
        fail(Status::bad_data, "row ", row, ", column ", in_quotes(own_name), " has code ", code,
             ", but there are ", label_count, " labels");
      }
      values[row] = code < 0 ? std::nan("") : code;
    }
    append(table, {coded_column(std::move(own_name), std::move(values), std::move(texts),
                                checked_kind(kind))});
  });
}

int32_t causant_data_append_text(causant_data* data, const char* name, const char* const* cells,
                                 int64_t rows, causant_error** error) {
  return guard(error, [&] {
    Table& table = non_null(data, "data")->table;
    std::vector<std::optional<std::string_view>> texts(checked_rows(rows));
    for (int64_t row = 0; row < rows; ++row) {
      if (non_null(cells, "cells")[row]) texts[row] = cells[row];
    }
    append(table, {text_column(name_or_position(name, table.width()), texts)});
  });
}

int32_t causant_data_select(const causant_data* data, const int64_t* positions, int64_t count,
                            causant_data** selected, causant_error** error) {
  return guard_new(selected, error, [&] {
    const Table& table = non_null(data, "data")->table;
    std::vector<std::size_t> columns;
    for (const int64_t position : checked_list(positions, count, "positions")) {
      columns.push_back(checked_index(position, table.width(), "a position"));
    }
    Table chosen = table.select(columns);
    refuse_repeats(chosen.names(), "selected columns");
    const std::vector<std::string> names = chosen.names();
    return causant_data{std::move(chosen), {}, {{}, {}, {names.begin(), names.end()}}};
  });
}

int32_t causant_data_declare(const causant_data* data, const causant_options* options,
                             causant_data** declared, causant_error** error) {
  return guard_new(declared, error, [&] {
    const Options given = options_of(options);
    OptionSpecs specs = declaration_options();
    specs.push_back({"dates", OptionType::texts, "", "Columns whose numbers stand for dates."});
    const Settings settings(given, specs, "declare");
    Source source = non_null(data, "data")->source.naming(given);
    for (const std::string& name : settings.texts("dates"))
      source.dates.insert(data->table[data->table.position(name, "dates")].name);
    source.names = source.names_with(data->table);
    return causant_data{causant::declared(data->table, settings), data->notes, std::move(source)};
  });
}

int32_t causant_data_describe(const causant_data* data, causant_result** result,
                              causant_error** error) {
  return guard_result(result, error, [&] {
    Result description;
    description.set("rows", non_null(data, "data")->table.rows());
    description.set_records("columns", column_records(data->table, data->source));
    for (const std::string& note : data->notes) description.warn(note);
    return description;
  });
}

int64_t causant_data_row_count(const causant_data* data) { return data ? data->table.rows() : 0; }

int64_t causant_data_column_count(const causant_data* data) {
  return data ? data->table.width() : 0;
}

int32_t causant_data_find(const causant_data* data, const char* name, int64_t* column,
                          causant_error** error) {
  return guard(error, [&] {
    *non_null(column, "column") =
        non_null(data, "data")->table.position(non_null(name, "name"), "name");
  });
}

const char* causant_data_column_name(const causant_data* data, int64_t column) {
  const Column* found = column_or_null(data, column);
  return found ? found->name.c_str() : nullptr;
}

int32_t causant_data_column_kind(const causant_data* data, int64_t column) {
  const Column* found = column_or_null(data, column);
  return found ? static_cast<int32_t>(found->kind) : -1;
}

int64_t causant_data_label_count(const causant_data* data, int64_t column) {
  const Column* found = column_or_null(data, column);
  return found ? found->labels.size() : 0;
}

const char* causant_data_label(const causant_data* data, int64_t column, int64_t code) {
  const Column* found = column_or_null(data, column);
  return found && is_index(code, found->labels.size()) ? found->labels[code].c_str() : nullptr;
}

int32_t causant_data_values(const causant_data* data, int64_t column, double* values,
                            int64_t stride, causant_error** error) {
  return guard(error, [&] {
    const Table& table = non_null(data, "data")->table;
    const Array<double>& source = table[checked_index(column, table.width(), "column")].values;
    const int64_t rows = source.size();
    for (int64_t row = 0; row < rows; ++row) non_null(values, "values")[row * stride] = source[row];
  });
}

int64_t causant_data_line(const causant_data* data, int64_t row) {
  const Column* first = column_or_null(data, 0);
  return first && first->lines && is_index(row, first->lines->size()) ? (*first->lines)[row] : 0;
}

void causant_data_free(causant_data* data) { delete data; }
