#include "causant/library.h"

#include "guard.hpp"
#include "jobs/method_list.hpp"
#include "numeric/blas_guard.hpp"
#include "numeric/vector_math.hpp"

using namespace causant;
using namespace causant::capi;

const char* causant_library_version(void) { return CAUSANT_VERSION; }

int32_t causant_library_describe(causant_result** result, causant_error** error) {
  return guard_result(result, error, [] {
    Result build;
    build.set("version", CAUSANT_VERSION);
    build.set("blas", blas_description());
    build.set("instruction_set", instruction_set());
    return build;
  });
}

int32_t causant_library_methods(causant_result** result, causant_error** error) {
  return guard_result(result, error, method_list);
}
