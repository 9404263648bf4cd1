// Fitted components: what the handle `transform` holds.
#pragma once

#include <optional>

#include "base/model/envelope.hpp"
#include "component/projection.hpp"

namespace causant::component {

struct Transform {
  static constexpr std::string_view kKind = "transform";

  Projection x;
  // Of canonical correlation analysis.
  std::optional<Projection> y;
  // From the components to the numbers of x.features.inputs().
  std::optional<Projection> decoder;
  // `method`, `n`, what the fit found, its `settings` and its warnings.
  Result report;

  static Transform load(const SavedModel& saved);
  SavedModel save() const;
  // The report, the columns' names, and the weights of linear components in the data's units.
  Result describe() const;

  // An empty operation is the first of operations().
  std::vector<std::string> output_names(std::string_view operation) const;
  Matrix apply(const Table& table, std::string_view operation, const Options& options) const;
};
using TransformPtr = std::shared_ptr<const Transform>;

const std::vector<MethodInfo>& operations();

}  // namespace causant::component
