#include "causant/dependence.h"

#include "dependence/relate.hpp"
#include "dependence/screen.hpp"
#include "guard.hpp"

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
    return screen(non_null(data, "data")->table, method_of(method), options_of(options));
  });
}
