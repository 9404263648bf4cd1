#include "causal/discovery/misfit.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "graph/paths.hpp"

namespace causant {
namespace {

constexpr double kFalseAlarmRate = 0.01;
constexpr std::size_t kFewestConflicts = 3;
constexpr double kLeastShareInConflict = 1.0 / 3;
constexpr double kLeastShareRough = 0.1;

}  // namespace

void warn_of_too_few_rows(const Effort& effort, std::size_t untested_edges, Result& description) {
  if (effort.lacking_rows > 0) {
    description.warn(concat(effort.lacking_rows, " of ", effort.tests,
                            " tests had too few complete rows; they removed no edge",
                            untested_edges == 0 ? ""
                                                : concat(", and no test at all stands behind ",
                                                         untested_edges, " of the edges")));
  }
  if (effort.rough > kLeastShareRough * effort.tests) {
    description.warn(
        concat(effort.rough, " of ", effort.tests,
               " tests had too few rows for so many categories, so their p-values are "
               "only rough; merge rare categories, or lower max_depth if the search has it"));
  }
}

void warn_of_unsupported_edges(const Graph& graph, const Skeleton& skeleton, Result& description) {
  std::vector<std::string> texts;
  for (const auto& [from, to, mark] : graph.edges()) {
    const PairEvidence& evidence = skeleton.evidence(from, to);
    if (!evidence.is_known || !evidence.is_separated) continue;
    texts.push_back(concat(graph.names()[from], " ", mark, " ", graph.names()[to]));
  }
  if (texts.empty()) return;
  description.warn("the tests would have removed these required edges: " + join(texts, ", "));
}

void warn_of_missing_paths(const Skeleton& skeleton, const SearchLimits& limits,
                           Result& description) {
  const Nodes component = connected_components(skeleton.graph);
  const Matrix& log_p = skeleton.marginal_log_p;
  const double log_level =
      std::log(std::min(limits.alpha, kFalseAlarmRate) / skeleton.pairs.size());
  std::size_t count = 0;
  std::pair<Node, Node> clearest;
  for (Node y = 0; y < component.size(); ++y) {
    for (Node x = 0; x < y; ++x) {
      if (component[x] == component[y] || log_p(x, y) >= log_level) continue;
      if (++count == 1 || log_p(x, y) < log_p(clearest.first, clearest.second)) clearest = {x, y};
    }
  }
  if (count == 0) return;
  const std::vector<std::string>& names = skeleton.graph.names();
  description.warn(concat(
      "the graph lacks some real edges: no path joins ", in_quotes(names[clearest.first]), " and ",
      in_quotes(names[clearest.second]), ", which clearly depend on each other",
      count == 1 ? "" : concat(" (one of ", count, " such pairs)"),
      "; with few rows, or columns that follow each other closely, tests explain too much away"));
}

void warn_of_many_conflicts(const Graph& graph, std::span<const Conflict> conflicts,
                            Result& description) {
  std::set<std::pair<Node, Node>> contested;
  for (const auto& [arrow, reason] : conflicts) {
    if (std::string_view(reason) == kAgainstKnowledge) continue;
    contested.emplace(std::minmax(arrow.from, arrow.to));
  }
  const std::size_t drawn = std::ranges::count_if(
      graph.edges(), [&](const Edge& edge) { return graph.directed(edge.from, edge.to); });
  const std::size_t implied = drawn + contested.size();
  if (contested.size() < kFewestConflicts || contested.size() < kLeastShareInConflict * implied) {
    return;
  }
  description.warn(concat("the tests contradict each other on ", contested.size(), " of the ",
                          implied,
                          " edges that they direct, as they do when common causes are missing "
                          "from the table; do not rely on the arrows"));
}

}  // namespace causant
