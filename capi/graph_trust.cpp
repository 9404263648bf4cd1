#include "causant/graph_trust.h"

#include "causal/trust/bootstrap.hpp"
#include "causal/trust/check.hpp"
#include "graph_handle.hpp"
#include "guard.hpp"
#include "subject_of.hpp"

using namespace causant;
using namespace causant::capi;

int32_t causant_graph_bootstrap(const causant_data* data, const char* method,
                                const causant_options* options, causant_result** result,
                                causant_error** error) {
  return guard_result(result, error, [&] {
    const Subject subject = subject_of(data, options, Subject::Use::search);
    return subject.noted(bootstrap_edges(subject.table, method_of(method), subject.options));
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
