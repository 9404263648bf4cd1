#include "component/methods.hpp"
#include "jobs/lists/entries.hpp"
#include "jobs/lists/loaders.hpp"

namespace causant {

void list_transform_methods(MethodEntries& entries) {
  entries.add("transform", component::transform_methods());
  entries.add("transform_operation", component::operations());
}

std::shared_ptr<const void> load_transform(const SavedModel& saved) {
  return std::make_shared<const component::Transform>(component::Transform::load(saved));
}

}  // namespace causant
