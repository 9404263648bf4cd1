#include "causant/direction.h"

#include "causal/direction/arrow_of_time.hpp"
#include "causal/direction/calls.hpp"
#include "causal/direction/generator/call.hpp"
#include "pairs.hpp"
#include "subject_of.hpp"

using namespace causant;
using namespace causant::capi;

int32_t causant_direction_pair(const causant_data* x, const causant_data* y, const char* method,
                               const causant_options* options, causant_result** result,
                               causant_error** error) {
  return guard_result(result, error, [&] {
    return direction::of_pair(non_null(x, "x")->table, non_null(y, "y")->table, method_of(method),
                              options_of(options));
  });
}

int32_t causant_direction_pairs(const causant_data* const* pairs, int64_t count, const char* method,
                                const causant_options* options, causant_result** result,
                                causant_error** error) {
  return guard_result(result, error, [&] {
    const Options given = options_of(options);
    const direction::Judge judge(direction::direction_method(method_of(method)), given);
    return direction::of_pairs(checked_pairs(pairs, count), judge, given);
  });
}

int32_t causant_direction_table(const causant_data* data, const char* method,
                                const causant_options* options, causant_result** result,
                                causant_error** error) {
  return guard_result(result, error, [&] {
    const Subject subject = subject_of(data, options);
    return subject.noted(direction::of_table(subject.table, method_of(method), subject.options));
  });
}

int32_t causant_direction_time(const causant_data* series, const char* method,
                               const causant_options* options, causant_result** result,
                               causant_error** error) {
  return guard_result(result, error, [&] {
    return direction::arrow_of_time(non_null(series, "series")->table, method_of(method),
                                    options_of(options));
  });
}

int32_t causant_direction_generate(const char* recipe, const causant_options* options,
                                   causant_data** pair, causant_error** error) {
  return guard_new(pair, error,
                   [&] { return direction::generate(method_of(recipe), options_of(options)); });
}
