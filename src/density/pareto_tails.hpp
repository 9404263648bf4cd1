// An empirical body, with a generalised Pareto tail on each side that has no bound.
#pragma once

#include "density/margin.hpp"

namespace causant::density {

MarginPtr fit_pareto_tails(const MarginData& data, Result& notes);
MarginPtr load_pareto_tails(const Fields& fields);

// Of any margin: the order from which one tail's moments are infinite. Infinity if none is.
double tail_index(const Margin& margin, bool is_upper);

}  // namespace causant::density
