#include "causant/series.h"

#include "causal/series/granger.hpp"
#include "causal/series/independence.hpp"
#include "guard.hpp"

using namespace causant;
using namespace causant::capi;

namespace {

Table table_or_none(const causant_data* data) { return data ? data->table : Table(); }

}  // namespace

int32_t causant_series_granger(const causant_data* cause, const causant_data* effect,
                               const causant_data* given, const causant_data* index,
                               const char* method, const causant_options* options,
                               causant_result** result, causant_error** error) {
  return guard_result(result, error, [&] {
    return series::granger(non_null(cause, "cause")->table, non_null(effect, "effect")->table,
                           table_or_none(given), table_or_none(index), method_of(method),
                           options_of(options));
  });
}

int32_t causant_series_test(const causant_data* x, const causant_data* y, const causant_data* index,
                            const char* method, const causant_options* options,
                            causant_result** result, causant_error** error) {
  return guard_result(result, error, [&] {
    return series::test_independence(non_null(x, "x")->table, non_null(y, "y")->table,
                                     table_or_none(index), method_of(method), options_of(options));
  });
}
