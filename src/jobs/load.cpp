#include "jobs/load.hpp"

#include "causal/direction/learned/classifier.hpp"
#include "copula/model/model.hpp"

namespace causant {

Handle load_model(const SavedModel& saved) {
  if (saved.kind == direction::Classifier::kKind) {
    return {saved.kind, std::make_shared<const direction::Classifier>(saved)};
  }
  if (saved.kind == copula::Model::kKind) return {saved.kind, copula::load(saved)};
  fail(Status::bad_data, "the model's kind, ", in_quotes(saved.kind),
       ", is unknown to this version of the library");
}

}  // namespace causant
