// The functions of a variable's ranks that RDC correlates.
#pragma once

#include "base/context.hpp"
#include "base/result.hpp"
#include "base/settings.hpp"
#include "base/table.hpp"
#include "numeric/matrix.hpp"

namespace causant {

// features, components, bandwidth and published.
OptionSpecs rdc_feature_options();

// How flexible the functions are, where the options do not say.
struct Flexibility {
  double bandwidth_scale = 1;
  std::size_t components_per_column = 5;
};

// Centred orthonormal columns. `notes` gets the bandwidth and the number of random features.
Matrix rdc_features(const Table& variable, const Settings& settings, Flexibility flexibility,
                    Result& notes, const Context& context);

}  // namespace causant
