#include "jobs/lists/entries.hpp"

namespace causant {

void list_graph_methods(MethodEntries& /*entries*/) {}

}  // namespace causant
