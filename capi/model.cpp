#include "causant/model.h"

#include "jobs/load.hpp"
#include "model_handle.hpp"

using namespace causant;
using namespace causant::capi;

int32_t causant_model_load(const char* path, causant_model** model, causant_error** error) {
  return guard_new(model, error, [&] { return load_model(read_model(non_null(path, "path"))); });
}

int32_t causant_model_from_bytes(const char* bytes, int64_t size, causant_model** model,
                                 causant_error** error) {
  return guard_new(model, error, [&] {
    const std::span<const char> checked = checked_list(bytes, size, "bytes");
    return load_model(decode_model({checked.data(), checked.size()}));
  });
}

const char* causant_model_kind(const causant_model* model) {
  return model ? model->loaded.kind.c_str() : "";
}

void causant_model_free(causant_model* model) { delete model; }
