#include "causant/samples.h"

#include "dependence/two_sample/compare.hpp"
#include "dependence/two_sample/witness.hpp"
#include "guard.hpp"

using namespace causant;
using namespace causant::capi;

namespace {

std::vector<Table> tables_of(const causant_data* const* samples, int64_t count) {
  std::vector<Table> tables;
  for (const causant_data* sample : checked_list(samples, count, "samples"))
    tables.push_back(non_null(sample, concat("samples[", tables.size(), "]"))->table);
  return tables;
}

}  // namespace

int32_t causant_samples_test(const causant_data* const* samples, int64_t count, const char* method,
                             const causant_options* options, causant_result** result,
                             causant_error** error) {
  return guard_result(result, error, [&] {
    return two_sample(tables_of(samples, count), method_of(method), options_of(options));
  });
}

int32_t causant_samples_witness(const causant_data* const* samples, int64_t count,
                                const causant_data* at, const char* method,
                                const causant_options* options, causant_result** result,
                                causant_error** error) {
  return guard_result(result, error, [&] {
    return witness(tables_of(samples, count), at ? &at->table : nullptr, method_of(method),
                   options_of(options));
  });
}
