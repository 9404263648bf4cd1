#include "causant/graph_trust.h"

#include "causal/trust/bootstrap.hpp"
#include "causal/trust/check.hpp"
#include "graph_handle.hpp"
#include "guard.hpp"
#include "left_out.hpp"

using namespace causant;
using namespace causant::capi;

int32_t causant_graph_bootstrap(const causant_data* data, const char* method,
                                const causant_options* options, causant_result** result,
                                causant_error** error) {
  return guard_result(result, error, [&] {
    return bootstrap_edges(non_null(data, "data")->table, method_of(method),
                           search_options(data, options));
  });
}

int32_t causant_graph_check(const causant_graph* graph, const causant_data* data,
                            const causant_options* options, causant_result** result,
                            causant_error** error) {
  return guard_result(result, error, [&] {
    return check_graph(*non_null(graph, "graph")->described, non_null(data, "data")->table,
                       options_of(options));
  });
}
