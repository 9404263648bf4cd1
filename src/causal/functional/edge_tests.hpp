// The conditional test that a search's option `test` names, as a judge of parents.
#pragma once

#include "causal/discovery/tested_table.hpp"

namespace causant {

// A test that lacks rows finds nothing.
inline Tail dependence_tail(const TestedTable& tests, Node a, Node b, const Nodes& given,
                            const Context& context) {
  const Verdict verdict = tests.test(std::min(a, b), std::max(a, b), given, context);
  return verdict.lacks_rows() ? Tail() : verdict.tail;
}

// Writes the keys test and bounds, the test's warnings, and its options.
inline void describe_edge_tests(const TestedTable& tests, const Settings& settings,
                                Result& description, Result& settings_used) {
  const Caveats& caveats = tests.caveats();
  for (const std::string& warning : caveats.warnings) description.warn(warning);
  description.set("test", settings.text("test"));
  description.set("bounds", std::vector(caveats.bounds.begin(), caveats.bounds.end()));
  tests.describe_settings(settings_used);
}

}  // namespace causant
