#include "causant/density.h"

#include <utility>

#include "base/whole_file.hpp"
#include "copula/model/adaptation.hpp"
#include "copula/model/as_density.hpp"
#include "copula/model/creation.hpp"
#include "copula/model/goodness.hpp"
#include "copula/model/scenario.hpp"
#include "copula/model/vinecopulib.hpp"
#include "density/multivariate/operations.hpp"
#include "density_handle.hpp"
#include "guard.hpp"
#include "jobs/densities.hpp"
#include "model_handle.hpp"
#include "outputs.hpp"

using namespace causant;
using namespace causant::capi;
using copula::as_density;
using copula::model_in;

namespace {

const density::Density& held(const causant_density* density) {
  return *non_null(density, "density")->model;
}

bool has_column(const causant_density* density, int64_t column) {
  return density && is_index(column, density->model->width());
}

density::Output checked_output(double* values, std::size_t rows, int64_t row_stride,
                               int64_t column_stride) {
  return {rows ? non_null(values, "values") : values, rows, row_stride, column_stride};
}

// Parameters that each pass the loader's checks can still overflow together.
void refuse_undefined(const density::Output& output, std::size_t column, std::string_view name) {
  for (std::size_t row = 0; row < output.rows; ++row) {
    if (std::isnan(output.at(row, column)))
      fail(Status::numerical, in_quotes(name), " overflows in row ", row,
           "; the model's parameters or the data are too extreme");
  }
}

}  // namespace

int32_t causant_density_fit(const causant_data* data, const char* method,
                            const causant_options* options, causant_density** density,
                            causant_error** error) {
  return guard_new(density, error, [&] {
    return fit_density(non_null(data, "data")->table, method_of(method), options_of(options));
  });
}

int32_t causant_density_create(const char* method, const causant_options* options,
                               causant_density** density, causant_error** error) {
  return guard_new(density, error, [&] {
    return as_density(copula::create(method_of(method), options_of(options)));
  });
}

int32_t causant_density_adapt(const causant_density* density, const causant_data* source,
                              const causant_data* target, const causant_options* options,
                              causant_density** adapted, causant_error** error) {
  return guard_new(adapted, error, [&] {
    return as_density(copula::adapt(model_in(held(density), "adapt"),
                                    non_null(source, "source")->table,
                                    non_null(target, "target")->table, options_of(options)));
  });
}

int32_t causant_density_condition(const causant_density* density, const causant_options* options,
                                  causant_density** conditional, causant_error** error) {
  return guard_new(conditional, error,
                   [&] { return density::conditional(held(density), options_of(options)); });
}

int32_t causant_density_edge(const causant_density* density, int64_t edge, causant_density** pair,
                             causant_error** error) {
  return guard_new(pair, error, [&] {
    return as_density(copula::edge_model(model_in(held(density), "edge"), edge));
  });
}

int64_t causant_density_column_count(const causant_density* density) {
  return density ? static_cast<int64_t>(density->model->width()) : 0;
}

const char* causant_density_column_name(const causant_density* density, int64_t column) {
  return has_column(density, column) ? density->model->name(column).c_str() : nullptr;
}

int64_t causant_density_label_count(const causant_density* density, int64_t column) {
  return has_column(density, column) ? density->model->labels(column).size() : 0;
}

const char* causant_density_label(const causant_density* density, int64_t column, int64_t code) {
  if (!is_index(code, causant_density_label_count(density, column))) return nullptr;
  return density->model->labels(column)[code].c_str();
}

int32_t causant_density_describe(const causant_density* density, causant_result** result,
                                 causant_error** error) {
  return guard_result(result, error, [&] { return held(density).describe(); });
}

int32_t causant_density_summary(const causant_density* density, causant_buffer** text,
                                causant_error** error) {
  return guard_new(text, error, [&] { return held(density).summary(); });
}

int32_t causant_density_outputs(const causant_density* density, const char* operation,
                                const causant_options* options, causant_result** result,
                                causant_error** error) {
  return guard_result(result, error, [&] {
    return held(density).outputs(method_of(operation), options_of(options));
  });
}

int32_t causant_density_apply(const causant_density* density, const causant_data* data,
                              const char* operation, const causant_options* options, double* values,
                              int64_t columns, int64_t row_stride, int64_t column_stride,
                              causant_result** result, causant_error** error) {
  return guard_optional_result(result, error, [&] {
    const Table& table = non_null(data, "data")->table;
    const Options given = options_of(options);
    const Result outputs = held(density).outputs(method_of(operation), given);
    check_room(outputs, table, values, columns);
    const auto output = checked_output(values, table.rows(), row_stride, column_stride);
    Result applied = held(density).apply(table, method_of(operation), given, output);
    const auto& names = outputs.get<Grid<std::string>>("names").cells;
    // The model's own codes for missing cells can drop rows too.
    const bool is_complete =
        !table.has_missing() && std::cmp_equal(applied.get<std::int64_t>("n"), table.rows());
    for (std::size_t j = 0; j < names.size() && is_complete; ++j) {
      // A method that lacks these two gives NaN.
      if (names[j] != "deviation" && names[j] != "effective_sample_size")
        refuse_undefined(output, j, names[j]);
    }
    return applied;
  });
}

int32_t causant_density_sample(const causant_density* density, int64_t rows,
                               const causant_options* options, double* values, int64_t row_stride,
                               int64_t column_stride, causant_result** result,
                               causant_error** error) {
  return guard_optional_result(result, error, [&] {
    const auto output =
        checked_output(values, checked_count(rows, "rows"), row_stride, column_stride);
    Result drawn = held(density).sample(options_of(options), output);
    for (std::size_t j = 0; j < held(density).width(); ++j)
      refuse_undefined(output, j, held(density).name(j));
    return drawn;
  });
}

int32_t causant_density_scenario(const causant_density* density, const causant_options* options,
                                 causant_result** result, causant_error** error) {
  return guard_result(result, error, [&] {
    return copula::scenario(model_in(held(density), "scenario"), options_of(options));
  });
}

int32_t causant_density_test(const causant_density* density, const causant_data* data,
                             const causant_options* options, causant_result** result,
                             causant_error** error) {
  return guard_result(result, error, [&] {
    return copula::test_fit(model_in(held(density), "goodness"), non_null(data, "data")->table,
                            options_of(options));
  });
}

int32_t causant_density_save(const causant_density* density, const char* path,
                             causant_error** error) {
  return guard(error, [&] {
    replace_whole_file(non_null(path, "path"), encode_model(held(density).saved()));
  });
}

int32_t causant_density_to_bytes(const causant_density* density, causant_buffer** bytes,
                                 causant_error** error) {
  return guard_new(bytes, error, [&] { return encode_model(held(density).saved()); });
}

int32_t causant_density_from_vinecopulib(const char* json, int64_t size, causant_density** density,
                                         causant_error** error) {
  return guard_new(density, error, [&] {
    const std::span<const char> text = checked_list(json, size, "json");
    return as_density(copula::from_vinecopulib({text.data(), text.size()}));
  });
}

int32_t causant_density_to_vinecopulib(const causant_density* density, causant_buffer** json,
                                       causant_error** error) {
  return guard_new(json, error,
                   [&] { return copula::to_vinecopulib(model_in(held(density), "vinecopulib")); });
}

void causant_density_free(causant_density* density) { delete density; }

int32_t causant_model_density(const causant_model* model, causant_density** density,
                              causant_error** error) {
  return guard_new(density, error, [&] { return model_as<density::Density>(model); });
}
