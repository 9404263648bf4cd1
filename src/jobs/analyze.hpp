// The main job: check a table, rank its dependences and learn its causal graph.
#pragma once

#include "base/option_spec.hpp"
#include "base/result.hpp"
#include "base/source.hpp"

namespace causant {

OptionSpecs analyze_options();

// causant/analyze.h lists the keys.
Result analyze(const Table& data, Options options, const Source& source = {});

}  // namespace causant
