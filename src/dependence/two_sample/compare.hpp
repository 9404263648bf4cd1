// Tests of whether two or more samples come from one distribution.
#pragma once

#include "base/option_spec.hpp"
#include "base/result.hpp"
#include "base/table.hpp"

namespace causant {

// The options of the call, whatever its method.
OptionSpecs two_sample_options();

// An empty method is mmd. With the option `by` there is one table, which that column splits.
Result two_sample(std::span<const Table> samples, std::string_view method, const Options& options);

}  // namespace causant
