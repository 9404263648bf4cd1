// Quantile scoring (Tagasovska et al. 2020): the cause shortens the description of the effect's
// quantiles more than the reverse.
#pragma once

#include "causal/direction/finder.hpp"
#include "learn/spline.hpp"

namespace causant::direction {

DirectionMethod bqcd_method();

// The pinball loss of the conditional quantiles over that of the marginal ones, averaged over
// 1, 3 or 5 Gauss-Legendre levels.
double relative_quantile_loss(const Spline& spline, const Sample& sample, const SplineFit& mean,
                              int levels, const Context& context);

}  // namespace causant::direction
