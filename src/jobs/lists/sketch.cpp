#include "jobs/lists/entries.hpp"
#include "jobs/lists/loaders.hpp"

namespace causant {

void list_sketch_methods(MethodEntries& /*entries*/) {}

std::shared_ptr<const void> load_sketch(const SavedModel& /*saved*/) { return nullptr; }

}  // namespace causant
