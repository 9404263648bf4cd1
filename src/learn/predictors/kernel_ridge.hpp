// Ridge regression from moments alone, for callers that no longer have the rows.
#pragma once

#include "learn/predictors/predictor.hpp"
#include "learn/row_features.hpp"

namespace causant::predictors {

// penalty and intercept.
OptionSpecs moment_ridge_options();

// `moments` are those of the map's features, which is not the exact one, followed by one column for
// each target or, with `targets.classes`, by the indicator of each class. Only the names and
// classes of `targets` are read. Several penalties are judged by generalised cross-validation.
// `settings` has moment_ridge_options(), and `notes` join the description.
PredictorPtr ridge_from_moments(RowFeatures map, const Moments& moments, Targets targets,
                                const Settings& settings, const Context& context,
                                Result notes = {});

}  // namespace causant::predictors
