#include "jobs/load.hpp"

#include "causal/direction/learned/classifier.hpp"
#include "jobs/lists/loaders.hpp"

namespace causant {

Handle load_model(const SavedModel& saved) try {
  if (saved.kind == direction::Classifier::kKind) {
    return {saved.kind, std::make_shared<const direction::Classifier>(saved)};
  }
  for (const auto& [kind, load] : {std::pair("density", &load_density),
                                   {"sem", load_sem},
                                   {"transform", load_transform},
                                   {"predictor", load_predictor},
                                   {"sketch", load_sketch},
                                   {"monitor", load_monitor}}) {
    if (saved.kind == kind) return {saved.kind, load(saved)};
  }
  fail(Status::bad_data, "the model's kind, ", in_quotes(saved.kind),
       ", is unknown to this version of the library");
} catch (const Error& error) {
  // Formulas, structures and options are checked as if a caller had given them.
  if (error.status() == Status::invalid_argument || error.status() == Status::numerical)
    fail_damaged(error.what());
  throw;
}

}  // namespace causant
