#include "copula/model/model.hpp"
#include "jobs/lists/entries.hpp"
#include "jobs/lists/loaders.hpp"

namespace causant {

void list_density_methods(MethodEntries& /*entries*/) {}

std::shared_ptr<const void> load_density(const SavedModel& saved) { return copula::load(saved); }

}  // namespace causant
