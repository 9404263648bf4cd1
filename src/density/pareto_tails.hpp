// An empirical body, with a generalised Pareto tail on each side that has no bound.
#pragma once

#include "density/margin.hpp"

namespace causant::density {

MarginPtr fit_pareto_tails(const MarginData& data, Result& notes);
MarginPtr load_pareto_tails(const Fields& fields);

}  // namespace causant::density
