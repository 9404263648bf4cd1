// A bootstrap interval for any measure.
#pragma once

#include "base/option_spec.hpp"
#include "base/result.hpp"
#include "base/table.hpp"

namespace causant {

// Those beside the measure's own.
OptionSpecs interval_options();

// The keys of measure(), and lower, upper, standard_error, resamples and constant_resamples.
Result measure_interval(const Table& x, const Table& y, const Table& given, std::string_view method,
                        const Options& options);

}  // namespace causant
