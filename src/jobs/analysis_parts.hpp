// What analyze does alike for a table and for a sketch.
#pragma once

#include "causal/direction/suggestions.hpp"
#include "jobs/checks/checks.hpp"

namespace causant {

// The options written `key.option`, and those of the whole call that are common or among `passed`.
// One that is `reserved` may not be written with the prefix.
Options options_of_part(const Options& whole, const Settings& settings, std::string_view key,
                        const OptionSpecs& reserved, const OptionSpecs& passed = {});

// Empty for direction=none.
std::optional<direction::Judge> judge_of(const Options& whole, const Settings& settings,
                                         const OptionSpecs& reserved);

// Sets `findings`, `measure`, `dependences`, `search`, the search's own keys and `bounds`.
void report_parts(const Findings& findings, const Result& screened, const Result& searched,
                  const std::vector<std::string>& other_bounds, Result& result);

// Adds to `used` what the parts resolved, written as it would be given.
Result settings_used(Result used, const OptionSpecs& own, const Result& screened,
                     const Result& searched);

// The parts' warnings, and with `tests_pairs` that of edges which may be there by chance.
void warn_as_parts(const Result& screened, const Result& searched, bool tests_pairs,
                   Result& result);

}  // namespace causant
