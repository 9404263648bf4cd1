#include "causant/predictor.h"

#include "base/declarations.hpp"
#include "base/whole_file.hpp"
#include "learn/distillation/distillation.hpp"
#include "learn/predictors/fitting.hpp"
#include "model_handle.hpp"
#include "outputs.hpp"
#include "predictor_handle.hpp"

using namespace causant;
using namespace causant::capi;

namespace {

const predictors::Predictor& held(const causant_predictor* predictor) {
  return *non_null(predictor, "predictor")->predictor;
}

const Table* table_or_null(const causant_data* data) { return data ? &data->table : nullptr; }

}  // namespace

int32_t causant_predictor_fit(const causant_data* x, const causant_data* y, const char* method,
                              const causant_options* options, causant_predictor** predictor,
                              causant_error** error) {
  return guard_new(predictor, error, [&] {
    return predictors::fit(non_null(x, "x")->table, table_or_null(y), method_of(method),
                           options_of(options));
  });
}

int32_t causant_predictor_distil(const causant_data* x, const causant_data* y,
                                 const causant_data* privileged, const causant_data* soft_labels,
                                 const causant_predictor* teacher, const char* method,
                                 const causant_options* options, causant_predictor** student,
                                 causant_error** error) {
  return guard_new(student, error, [&] {
    return predictors::distil({non_null(x, "x")->table, table_or_null(y), table_or_null(privileged),
                               table_or_null(soft_labels), teacher ? &held(teacher) : nullptr},
                              method_of(method), options_of(options));
  });
}

int32_t causant_predictor_describe(const causant_predictor* predictor, causant_result** result,
                                   causant_error** error) {
  return guard_result(result, error, [&] { return held(predictor).description(); });
}

int32_t causant_predictor_outputs(const causant_predictor* predictor, const char* operation,
                                  const causant_options* options, causant_result** result,
                                  causant_error** error) {
  return guard_result(result, error, [&] {
    const Settings checked(options_of(options), declaration_options(), "applying a predictor");
    return held(predictor).outputs(method_of(operation));
  });
}

int32_t causant_predictor_apply(const causant_predictor* predictor, const causant_data* data,
                                const char* operation, const causant_options* options,
                                double* values, int64_t columns, int64_t row_stride,
                                int64_t column_stride, causant_result** result,
                                causant_error** error) {
  return guard_optional_result(result, error, [&] {
    const Table& table = non_null(data, "data")->table;
    check_room(held(predictor).outputs(method_of(operation)), table, values, columns);
    write_strided(held(predictor).apply(table, method_of(operation), options_of(options)), values,
                  row_stride, column_stride);
    return Result();
  });
}

int32_t causant_predictor_save(const causant_predictor* predictor, const char* path,
                               causant_error** error) {
  return guard(error, [&] {
    replace_whole_file(non_null(path, "path"), encode_model(held(predictor).save()));
  });
}

int32_t causant_predictor_to_bytes(const causant_predictor* predictor, causant_buffer** bytes,
                                   causant_error** error) {
  return guard_new(bytes, error, [&] { return encode_model(held(predictor).save()); });
}

int32_t causant_model_predictor(const causant_model* model, causant_predictor** predictor,
                                causant_error** error) {
  return guard_new(predictor, error, [&] { return model_as<predictors::Predictor>(model); });
}

void causant_predictor_free(causant_predictor* predictor) { delete predictor; }
