#include "causant/analyze.h"

#include "guard.hpp"
#include "jobs/analyze.hpp"

using namespace causant;
using namespace causant::capi;

int32_t causant_data_analyze(const causant_data* data, const causant_options* options,
                             causant_result** result, causant_error** error) {
  return guard_result(result, error, [&] {
    non_null(data, "data");
    return analyze(data->table, options_of(options), data->source);
  });
}
