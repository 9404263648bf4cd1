#include "causal/functional/noise_models.hpp"

#include "base/records.hpp"
#include "causal/scores/family_score.hpp"

namespace causant {

void require_numbers(const Table& table, std::string_view method) {
  for (const ColumnPtr& column : table.columns()) {
    if (!column->is_categorical() || column->constant) continue;
    fail(Status::bad_data, "data: ", method, " takes numbers, but column ", in_quotes(column->name),
         " is categorical; exclude it, or use ges, boss or pc");
  }
}

void require_numeric_effects(const Table& table, const Constraints& knowledge,
                             std::string_view method) {
  for (Node effect = 0; effect < table.width(); ++effect) {
    if (!table[effect].is_categorical() || table[effect].constant) continue;
    for (Node cause = 0; cause < table.width(); ++cause) {
      if (cause == effect || table[cause].constant || knowledge.is_forbidden(cause, effect))
        continue;
      fail(
          Status::bad_data, "data: column ", in_quotes(table[effect].name), " is categorical, so ",
          method, " can take it only as a cause, but nothing rules out ", table[cause].name,
          " --> ", table[effect].name,
          "; put it in a sealed first tier, forbid its causes, exclude it, or use ges, boss or pc");
    }
  }
}

void describe_order(const Graph& dag, const Nodes& order, Result& description) {
  description.set("kind", "dag");
  set_field(description, "order", order, [&](Node node) { return dag.names()[node]; });
}

Graph TestedDag::describe(const std::vector<std::string>& names, const Nodes& order,
                          Result& description) const {
  Graph dag(names);
  for (Node child = 0; child < families.size(); ++child) {
    for (const auto& parent : families[child]) dag.set_directed(parent.first, child);
  }
  describe_order(dag, order, description);
  const std::vector<Edge> edges = dag.edges();
  const auto tail = [&](Edge edge) { return families[edge.to].at(edge.from); };
  Result fields = edge_fields(dag);
  set_field(fields, "p_value", edges, [&](Edge edge) { return tail(edge).p; });
  set_field(fields, "log_p_value", edges, [&](Edge edge) { return tail(edge).log_p; });
  description.set_records("edges", std::move(fields));
  return dag;
}

std::map<Node, Tail> pruned_parents(Node child, Nodes parents, double alpha,
                                    const Constraints& knowledge,
                                    const std::function<Tail(Node, const Nodes&)>& test) {
  while (true) {
    std::map<Node, Tail> tails;
    Node weakest = child;
    double largest = alpha;
    for (const Node parent : parents) {
      const double p = (tails[parent] = test(parent, without_node(parents, parent))).p;
      if (p <= largest || knowledge.is_required(parent, child)) continue;
      weakest = parent;
      largest = p;
    }
    if (weakest == child) return tails;
    std::erase(parents, weakest);
  }
}

}  // namespace causant
