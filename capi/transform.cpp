#include "causant/transform.h"

#include "base/whole_file.hpp"
#include "component/methods.hpp"
#include "model_handle.hpp"
#include "outputs.hpp"
#include "transform_handle.hpp"

using namespace causant;
using namespace causant::capi;

namespace {

const component::Transform& held(const causant_transform* transform) {
  return *non_null(transform, "transform")->transform;
}

Result outputs_of(const causant_transform* transform, const char* operation) {
  Result outputs;
  outputs.set("names", held(transform).output_names(method_of(operation)));
  return outputs;
}

}  // namespace

int32_t causant_transform_fit(const causant_data* x, const causant_data* y, const char* method,
                              const causant_options* options, causant_transform** transform,
                              causant_error** error) {
  return guard_new(transform, error, [&] {
    return component::fit(non_null(x, "x")->table, y ? &y->table : nullptr, method_of(method),
                          options_of(options));
  });
}

int64_t causant_transform_component_count(const causant_transform* transform) {
  return transform ? static_cast<int64_t>(transform->transform->x.outputs()) : 0;
}

int32_t causant_transform_describe(const causant_transform* transform, causant_result** result,
                                   causant_error** error) {
  return guard_result(result, error, [&] { return held(transform).describe(); });
}

int32_t causant_transform_outputs(const causant_transform* transform, const char* operation,
                                  const causant_options* options, causant_result** result,
                                  causant_error** error) {
  return guard_result(result, error, [&] {
    const Settings checked(options_of(options), {}, "applying a transform");
    return outputs_of(transform, operation);
  });
}

int32_t causant_transform_apply(const causant_transform* transform, const causant_data* data,
                                const char* operation, const causant_options* options,
                                double* values, int64_t columns, int64_t row_stride,
                                int64_t column_stride, causant_result** result,
                                causant_error** error) {
  return guard_optional_result(result, error, [&] {
    const Table& table = non_null(data, "data")->table;
    check_room(outputs_of(transform, operation), table, values, columns);
    write_strided(held(transform).apply(table, method_of(operation), options_of(options)), values,
                  row_stride, column_stride);
    return Result();
  });
}

int32_t causant_transform_save(const causant_transform* transform, const char* path,
                               causant_error** error) {
  return guard(error, [&] {
    replace_whole_file(non_null(path, "path"), encode_model(held(transform).save()));
  });
}

int32_t causant_transform_to_bytes(const causant_transform* transform, causant_buffer** bytes,
                                   causant_error** error) {
  return guard_new(bytes, error, [&] { return encode_model(held(transform).save()); });
}

int32_t causant_model_transform(const causant_model* model, causant_transform** transform,
                                causant_error** error) {
  return guard_new(transform, error, [&] { return model_as<component::Transform>(model); });
}

void causant_transform_free(causant_transform* transform) { delete transform; }
