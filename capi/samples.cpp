#include "causant/samples.h"

#include "dependence/two_sample/compare.hpp"
#include "dependence/two_sample/witness.hpp"
#include "guard.hpp"
#include "jobs/subject.hpp"

using namespace causant;
using namespace causant::capi;

namespace {

SubjectSamples subject_samples(const causant_data* const* samples, int64_t count,
                               const causant_options* options) {
  std::vector<Table> tables;
  std::vector<Source> sources;
  for (const causant_data* sample : checked_list(samples, count, "samples")) {
    tables.push_back(non_null(sample, concat("samples[", tables.size(), "]"))->table);
    sources.push_back(sample->source);
  }
  return {std::move(tables), sources, options_of(options)};
}

}  // namespace

int32_t causant_samples_test(const causant_data* const* samples, int64_t count, const char* method,
                             const causant_options* options, causant_result** result,
                             causant_error** error) {
  return guard_result(result, error, [&] {
    const SubjectSamples subject = subject_samples(samples, count, options);
    return subject.noted(two_sample(subject.tables, method_of(method), options_of(options)));
  });
}

int32_t causant_samples_witness(const causant_data* const* samples, int64_t count,
                                const causant_data* at, const char* method,
                                const causant_options* options, causant_result** result,
                                causant_error** error) {
  return guard_result(result, error, [&] {
    const SubjectSamples subject = subject_samples(samples, count, options);
    return subject.noted(
        witness(subject.tables, at ? &at->table : nullptr, method_of(method), options_of(options)));
  });
}
