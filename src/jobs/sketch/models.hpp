// Models fitted from the moments of a sketch's features of rows.
#pragma once

#include "component/transform.hpp"
#include "jobs/sketch/sketch.hpp"
#include "learn/predictors/predictor.hpp"

namespace causant::sketches {

// pca, of the columns that are not the plan's target; and cca, of those against the target.
const std::vector<MethodInfo>& transform_methods();
component::TransformPtr transform(const Sketch& sketch, std::string_view method,
                                  const Options& options);

// ridge, of the target on the other columns.
const std::vector<MethodInfo>& predictor_methods();
predictors::PredictorPtr predictor(const Sketch& sketch, std::string_view method,
                                   const Options& options);

}  // namespace causant::sketches
