// Conditioning a Bayesian network, by likelihood weighting. The factors come parents first.
#pragma once

#include "density/multivariate/factor.hpp"

namespace causant::density {

// Exact if every parent of a known node is known.
Sampler network_sampler(std::span<const Factor> factors, const Evidence& evidence,
                        std::size_t draws, const Context& context);

// Every row sees the same Latin hypercube. An effective sample size of 0 marks an impossible row.
Forecast network_forecast(std::span<const Factor> factors, const Variable& target,
                          const Question& question, const Context& context);

}  // namespace causant::density
