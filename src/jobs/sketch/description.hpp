// What a sketch says of itself, alone and in the results that come from it.
#pragma once

#include "jobs/checks/checks.hpp"
#include "jobs/sketch/sketch.hpp"

namespace causant::sketches {

// causant/sketch.h lists the keys.
Result describe(const Sketch& sketch);
Result describe_moments(const Sketch& sketch);

// The table `columns`, with a record for each column of the pilot.
Result column_records(const Sketch& sketch);

// What should be known before trusting a result on these columns.
Findings findings(const Sketch& sketch, Columns columns);

// Sets `source` and `approximation`, and warns of the findings.
void mark_as_sketched(const Sketch& sketch, Columns columns, std::string approximation,
                      Result& result);

std::vector<std::size_t> all_columns(const Sketch& sketch);

}  // namespace causant::sketches
