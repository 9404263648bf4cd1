// Whether a series is in the order in which it happened (Lopez-Paz 2016, section 7.4.3).
#pragma once

#include "causal/direction/judge.hpp"

namespace causant::direction {

struct TimeMethod : MethodInfo {
  // Cells that are not finite are missing. Reversing the series negates the score exactly.
  Verdict (*judge)(std::span<const double> series, const Settings&, const Context&);
};

// The first is the default.
const std::vector<TimeMethod>& time_methods();

// causant/direction.h lists the keys.
Result arrow_of_time(const Table& series, std::string_view method, const Options& options);

}  // namespace causant::direction
