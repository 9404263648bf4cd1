#pragma once

#include "causant/model.h"
#include "guard.hpp"

struct causant_model {
  causant::Handle loaded;
};

namespace causant::capi {

template <class Model>
std::shared_ptr<const Model> model_as(const causant_model* model) {
  const Handle& loaded = non_null(model, "model")->loaded;
  if (loaded.kind != Model::kKind) {
    fail(Status::invalid_argument, "the model is a ", loaded.kind, ", not a ", Model::kKind);
  }
  return std::static_pointer_cast<const Model>(loaded.object);
}

}  // namespace causant::capi
