#include "causal/trust/bootstrap.hpp"
#include "causal/trust/check.hpp"
#include "graph/conversion.hpp"
#include "jobs/lists/entries.hpp"

namespace causant {

void list_graph_methods(MethodEntries& entries) {
  entries.add_call({"bootstrap", "Counts how often a search finds each edge in resamples.",
                    bootstrap_options()});
  entries.add_call({"check", "Tests the independences that a graph implies.", check_options()});
  entries.add_call({"convert", "Turns a graph into one of another kind.", conversion_options()});
}

}  // namespace causant
