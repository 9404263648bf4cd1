#include "causant/dependence.h"

#include "dependence/interval.hpp"
#include "dependence/joint.hpp"
#include "dependence/relate.hpp"
#include "dependence/screen.hpp"
#include "dependence/selection.hpp"
#include "subject_of.hpp"

using namespace causant;
using namespace causant::capi;

int32_t causant_dependence_measure(const causant_data* x, const causant_data* y,
                                   const causant_data* given, const char* method,
                                   const causant_options* options, causant_result** result,
                                   causant_error** error) {
  return guard_result(result, error, [&] {
    return measure(non_null(x, "x")->table, non_null(y, "y")->table, given ? given->table : Table(),
                   method_of(method), options_of(options));
  });
}

int32_t causant_dependence_test(const causant_data* x, const causant_data* y,
                                const causant_data* given, const char* method,
                                const causant_options* options, causant_result** result,
                                causant_error** error) {
  return guard_result(result, error, [&] {
    return test(non_null(x, "x")->table, non_null(y, "y")->table, given ? given->table : Table(),
                method_of(method), options_of(options));
  });
}

int32_t causant_dependence_screen(const causant_data* data, const char* method,
                                  const causant_options* options, causant_result** result,
                                  causant_error** error) {
  return guard_result(result, error, [&] {
    const Subject subject = subject_of(data, options);
    return subject.noted(screen(subject.table, method_of(method), subject.options));
  });
}

int32_t causant_dependence_interval(const causant_data* x, const causant_data* y,
                                    const causant_data* given, const char* method,
                                    const causant_options* options, causant_result** result,
                                    causant_error** error) {
  return guard_result(result, error, [&] {
    return measure_interval(non_null(x, "x")->table, non_null(y, "y")->table,
                            given ? given->table : Table(), method_of(method), options_of(options));
  });
}

int32_t causant_dependence_joint(const causant_data* const* variables, int64_t count,
                                 const char* method, const causant_options* options,
                                 causant_result** result, causant_error** error) {
  return guard_result(result, error, [&] {
    std::vector<Table> tables;
    for (const causant_data* variable : checked_list(variables, count, "variables"))
      tables.push_back(non_null(variable, concat("variables[", tables.size(), "]"))->table);
    if (count != 1) return test_jointly(std::move(tables), method_of(method), options_of(options));
    const Subject subject = subject_of(variables[0], options, Subject::Use::joint);
    return subject.noted(test_jointly({subject.table}, method_of(method), subject.options));
  });
}

int32_t causant_dependence_select(const causant_data* data, const char* method,
                                  const causant_options* options, causant_result** result,
                                  causant_error** error) {
  return guard_result(result, error, [&] {
    const Subject subject = subject_of(data, options);
    return subject.noted(select_features(subject.table, method_of(method), subject.options));
  });
}
