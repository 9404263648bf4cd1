#include "causant/analyze.h"

#include "guard.hpp"
#include "jobs/analyze.hpp"
#include "left_out.hpp"

using namespace causant;
using namespace causant::capi;

int32_t causant_data_analyze(const causant_data* data, const causant_options* options,
                             causant_result** result, causant_error** error) {
  return guard_result(result, error, [&] {
    return analyze(non_null(data, "data")->table, search_options(data, options));
  });
}
