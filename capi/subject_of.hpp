// The columns of a handle that a call on the whole table studies.
#pragma once

#include "guard.hpp"
#include "jobs/subject.hpp"

namespace causant::capi {

inline Subject subject_of(const causant_data* data, const causant_options* options,
                          Subject::Use use = Subject::Use::pairs) {
  non_null(data, "data");
  return {data->table, data->source, options_of(options), use};
}

}  // namespace causant::capi
