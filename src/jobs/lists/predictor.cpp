#include "learn/predictors/predictor.hpp"

#include "jobs/lists/entries.hpp"
#include "jobs/lists/loaders.hpp"
#include "learn/distillation/distillation.hpp"
#include "learn/predictors/fitting.hpp"

namespace causant {

void list_predictor_methods(MethodEntries& entries) {
  entries.add("predictor", predictors::methods());
  entries.add("prediction", predictors::operations());
  entries.add_call({"fit_predictor", "Fits a predictor of a target.", predictors::fit_options()});
  entries.add_call({"distil", "Fits a predictor to a teacher's soft labels.",
                    predictors::fit_options() + predictors::distillation_options()});
}

std::shared_ptr<const void> load_predictor(const SavedModel& saved) {
  return std::make_shared<const predictors::Predictor>(saved);
}

}  // namespace causant
