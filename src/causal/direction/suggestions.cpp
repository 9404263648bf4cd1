#include "causal/direction/suggestions.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "base/records.hpp"
#include "causal/direction/arguments.hpp"
#include "graph/orientation.hpp"
#include "graph/paths.hpp"
#include "numeric/grouping.hpp"
#include "numeric/row_sample.hpp"

namespace causant::direction {
namespace {

struct Candidate {
  Node from;
  Node to;
  double score = NAN;
  double probability = NAN;
  std::size_t rows = 0;
  std::string reason = {};  // Why it is withheld, if it is.
};

// A shared parent confounds the pair, which every method assumes that nothing does.
std::string shared_parent(const Graph& graph, const Candidate& edge) {
  for (const Node node : name_order(graph.names())) {
    if (graph.directed(node, edge.from) && graph.directed(node, edge.to)) {
      return concat("its ends share the parent ", in_quotes(graph.names()[node]));
    }
  }
  return {};
}

std::string unvalidated_kind(const Table& pair) {
  constexpr std::size_t kFewestValues = 10;
  if (pair.rows() < kFewestValues) return concat("it has under ", kFewestValues, " complete rows");
  for (const ColumnPtr& column : pair.columns()) {
    const bool is_continuous = column->kind == Kind::continuous;
    if (is_continuous && group_by_value(column->values).count >= kFewestValues) continue;
    return concat(in_quotes(column->name),
                  is_continuous ? concat(" has under ", kFewestValues, " distinct values")
                                : concat(" is ", kind_name(column->kind)),
                  ", a kind that the method was not validated on");
  }
  return {};
}

void judge_edge(Candidate& edge, const Graph& graph, const Table& table, const Judge& judge,
                const Context& context) {
  const std::array positions{table.position(graph.names()[edge.from], "graph"),
                             table.position(graph.names()[edge.to], "graph")};
  Table pair = complete_pair(table.select(positions), "data", context);
  edge.reason = shared_parent(graph, edge);
  if (edge.reason.empty()) edge.reason = unvalidated_kind(pair);
  if (!edge.reason.empty()) return;
  if (pair.rows() > kMostSuggestionRows) {
    pair = sample_rows(pair, kMostSuggestionRows, RandomStream(context.seed(), "suggestion rows"));
  }
  const Verdict verdict = judge(pair, context);
  edge.score = std::abs(verdict.score);
  edge.probability = verdict.score < 0 ? 1 - verdict.probability : verdict.probability;
  edge.rows = verdict.rows;
  if (verdict.score < 0) std::swap(edge.from, edge.to);
  if (verdict.reason) edge.reason = concat("undecided: ", verdict.reason);
}

// `implied` also has the arrows that Meek's rules draw from those of `accepted`.
std::string clash(const Graph& accepted, const Graph& implied, const Candidate& edge) {
  if (has_directed_path(accepted, edge.to, edge.from)) return "it would make a cycle";
  const auto collides = [&](Node other) {
    return accepted.directed(other, edge.to) && !accepted.adjacent(other, edge.from);
  };
  if (std::ranges::any_of(accepted.neighbours(edge.to), collides)) {
    return "it would make a new collider";
  }
  return implied.directed(edge.to, edge.from) ? "it would force a cycle or a new collider" : "";
}

bool forces_forbidden_arrow(const Graph& before, const Graph& after, const Constraints& knowledge) {
  return std::ranges::any_of(after.edges(), [&](Edge edge) {
    return after.directed(edge.from, edge.to) && !before.directed(edge.from, edge.to) &&
           knowledge.is_forbidden(edge.from, edge.to);
  });
}

void keep_consistent(std::span<Candidate> surest_first, const Graph& graph,
                     const Constraints& knowledge, const Context& context) {
  const std::set<Triple> none;
  Graph accepted = graph;
  Graph implied = graph;
  for (Candidate& edge : surest_first) {
    if (edge.reason.empty()) edge.reason = shared_parent(accepted, edge);
    if (edge.reason.empty()) edge.reason = clash(accepted, implied, edge);
    if (!edge.reason.empty()) continue;
    Graph extended = implied;
    extended.set_directed(edge.from, edge.to);
    Orienter(extended, none, context).apply_meek_rules();
    if (forces_forbidden_arrow(implied, extended, knowledge)) {
      edge.reason = "it goes against the knowledge";
      continue;
    }
    accepted.set_directed(edge.from, edge.to);
    implied = std::move(extended);
  }
  // Later suggestions may have given the ends of an earlier one a parent.
  for (Candidate& edge : surest_first) {
    if (edge.reason.empty()) edge.reason = shared_parent(accepted, edge);
  }
}

}  // namespace

Result suggestions(const Graph& graph, const Table& table, const Judge& judge,
                   const Constraints& knowledge, const Context& context) {
  std::vector<Candidate> edges;
  for (const Edge& edge : graph.edges()) {
    if (graph.undirected(edge.from, edge.to)) edges.push_back({edge.from, edge.to});
  }
  parallel_for(
      context, edges.size(),
      [&](std::size_t k) { judge_edge(edges[k], graph, table, judge, context); },
      "suggesting directions");
  std::ranges::sort(edges, {}, [&](const Candidate& edge) {
    return std::tuple(std::isnan(edge.score) ? 1 : -edge.score, graph.names()[edge.from],
                      graph.names()[edge.to]);
  });
  keep_consistent(edges, graph, knowledge, context);

  Result fields;
  const auto list = [&](std::string_view key, const auto& field) {
    set_field(fields, key, edges, field);
  };
  list("from", [&](const Candidate& edge) { return graph.names()[edge.from]; });
  list("to", [&](const Candidate& edge) { return graph.names()[edge.to]; });
  list("suggested", [](const Candidate& edge) -> std::int64_t { return edge.reason.empty(); });
  list("score", [](const Candidate& edge) { return edge.score; });
  list("probability", [](const Candidate& edge) { return edge.probability; });
  list("n", [](const Candidate& edge) -> std::int64_t { return edge.rows; });
  list("reason", [](const Candidate& edge) { return edge.reason; });
  return fields;
}

}  // namespace causant::direction
