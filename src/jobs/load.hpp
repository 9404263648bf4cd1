// Loading a saved model by its kind.
#pragma once

#include "base/model/envelope.hpp"
#include "base/result.hpp"

namespace causant {

Handle load_model(const SavedModel& saved);

}  // namespace causant
