#include "jobs/lists/entries.hpp"

namespace causant {

void list_series_methods(MethodEntries& /*entries*/) {}

}  // namespace causant
