#include "inspect.hpp"

#include <cmath>
#include <set>
#include <vector>

namespace fuzz {

void inspect(const causant_result* result) {
  Owner<causant_buffer> json;
  expect(causant_result_to_json(result, json.out(), nullptr) == 0, "a result has no JSON");
  for (int64_t k = 0; k < causant_result_key_count(result); ++k) {
    const char* key = causant_result_key(result, k);
    int32_t type = 0;
    expect(causant_result_type(result, key, &type, nullptr) == 0, "a listed key is absent");
    if (type != CAUSANT_TYPE_RESULT && type != CAUSANT_TYPE_RECORDS) continue;
    Owner<causant_result> inner;
    expect(causant_result_inner(result, key, inner.out(), nullptr) == 0, "no inner result");
    inspect(inner);
  }
}

void inspect(const causant_data* data) {
  std::vector<double> values(causant_data_row_count(data));
  std::set<std::string> names;
  for (int64_t j = 0; j < causant_data_column_count(data); ++j) {
    expect(names.insert(causant_data_column_name(data, j)).second, "two columns have one name");
    expect(causant_data_values(data, j, values.data(), 1, nullptr) == 0, "a column is unreadable");
    const int64_t labels = causant_data_label_count(data, j);
    for (const double code : values) {
      if (labels > 0 && std::isfinite(code) && (code < 0 || code >= labels || code != floor(code)))
        throw Finding("a cell is no label's code");
    }
  }
}

void inspect(const causant_graph* graph) {
  for (int64_t k = 0; k < causant_graph_edge_count(graph); ++k) {
    int64_t from = 0;
    int64_t to = 0;
    const char* mark = nullptr;
    causant_graph_edge(graph, k, &from, &mark, &to, nullptr);
    expect(mark && causant_graph_node_name(graph, from) && causant_graph_node_name(graph, to),
           "an edge lacks its mark or a node");
  }
}

}  // namespace fuzz
