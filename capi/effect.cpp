#include "causant/effect.h"

#include "causal/sem/effect.hpp"
#include "graph_handle.hpp"
#include "guard.hpp"

using namespace causant;
using namespace causant::capi;

int32_t causant_graph_adjustment(const causant_graph* graph, const char* x, const char* y,
                                 const causant_options* options, causant_result** result,
                                 causant_error** error) {
  return guard_result(result, error, [&] {
    return sem::adjustment_sets(*non_null(graph, "graph")->described, non_null(x, "x"),
                                non_null(y, "y"), options_of(options));
  });
}

int32_t causant_effect_estimate(const causant_data* data, const char* x, const char* y,
                                const char* method, const causant_options* options,
                                causant_result** result, causant_error** error) {
  return guard_result(result, error, [&] {
    return sem::estimate_effect(non_null(data, "data")->table, non_null(x, "x"), non_null(y, "y"),
                                method_of(method), options_of(options));
  });
}
