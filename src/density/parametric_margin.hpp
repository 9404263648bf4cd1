// Parametric margins, by maximum likelihood with weights and censoring.
#pragma once

#include "density/laws.hpp"
#include "density/margin.hpp"

namespace causant::density {

MarginPtr fit_law(const Law& law, const MarginData& data);
// The least AIC among the laws that can hold the data and keep within their bounds.
MarginPtr select_law(const MarginData& data, Result& notes);
MarginPtr load_law(const Fields& fields);

}  // namespace causant::density
