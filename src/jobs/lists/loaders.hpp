// The reader of each kind of saved model.
#pragma once

#include "base/model/envelope.hpp"
#include "base/result.hpp"

namespace causant {

std::shared_ptr<const void> load_sem(const SavedModel& saved);
std::shared_ptr<const void> load_transform(const SavedModel& saved);
std::shared_ptr<const void> load_predictor(const SavedModel& saved);
std::shared_ptr<const void> load_sketch(const SavedModel& saved);
std::shared_ptr<const void> load_monitor(const SavedModel& saved);
std::shared_ptr<const void> load_density(const SavedModel& saved);

}  // namespace causant
