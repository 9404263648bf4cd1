// Sketching a file or a pipe, in memory that does not grow with its rows.
#pragma once

#include "base/csv/reader.hpp"
#include "jobs/sketch/sketch.hpp"

namespace causant::sketches {

// Those of the plan, but the declarations, which are the reader's; and checkpoint, checkpoint_rows.
OptionSpecs reading_options();

// The reader has given no batch yet. Without a `plan`, one is made from a first pass over a file,
// or from the first rows of a pipe.
Sketch read(CsvReader& reader, PlanPtr plan, const Options& options);

}  // namespace causant::sketches
