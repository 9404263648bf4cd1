#include "causal/scores/discrete_score.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace causant {
namespace {

double log_gamma(double x) {
  int sign = 0;  // std::lgamma would write it to a global.
  return lgamma_r(x, &sign);
}

}  // namespace

DiscreteScore::DiscreteScore(std::vector<Grouping> columns, Form form, double strength,
                             const Context& context)
    : columns_(std::move(columns)),
      form_(form),
      strength_(strength),
      context_(context),
      joints_(context.memory_budget() / 4) {}

Grouping DiscreteScore::split(Grouping cells, Node by) const {
  context_.check_cancel();
  refine(cells, columns_[by]);
  if (cells.count > cells.ids.size()) compact(cells);
  return cells;
}

Grouping DiscreteScore::cells_of(std::span<const Node> nodes) const {
  Grouping cells{Array<std::uint32_t>(columns_.front().ids.size(), 0), 1};
  for (const Node node : nodes) cells = split(std::move(cells), node);
  return cells;
}

DiscreteScore::Joint DiscreteScore::joint(std::span<const Node> nodes,
                                          const Grouping& cells) const {
  constexpr double kMostCells = 1e290;
  double possible = 1;
  for (const Node node : nodes) possible = std::min(possible * columns_[node].count, kMostCells);
  // Sorted, so that the sum's bits do not depend on how the cells were numbered.
  std::vector<std::size_t> counts = cells.sizes();
  std::erase(counts, 0);
  std::ranges::sort(counts);
  double total = 0;
  if (form_ == Form::bic) {
    for (const double count : counts) total += count * std::log(count);
    return {total - strength_ * std::log(cells.ids.size()) / 2 * possible};
  }
  const double prior = strength_ / possible;
  for (const double count : counts) total += log_gamma(prior + count);
  // Without odds against each edge, every copy of a parent would raise the score.
  const double edges = nodes.size() * (nodes.size() - 1.0) / 2;
  return {total - counts.size() * log_gamma(prior) - edges * std::log(columns_.size())};
}

double DiscreteScore::joint_score(const Nodes& nodes) const {
  return joints_.get(nodes, [&] { return joint(nodes, cells_of(nodes)); })->score;
}

double DiscreteScore::of(Node child, std::span<const Node> parents) const {
  return joint_score(with_node(parents, child)) - joint_score({parents.begin(), parents.end()});
}

std::vector<double> DiscreteScore::joint_gains(const Nodes& nodes,
                                               std::span<const Node> candidates) const {
  const double own = joint_score(nodes);
  std::optional<Grouping> cells;
  std::vector<double> gains;
  for (const Node candidate : candidates) {
    const Nodes more = with_node(nodes, candidate);
    const auto count = [&] {
      if (!cells) cells = cells_of(nodes);
      return joint(more, split(*cells, candidate));
    };
    gains.push_back(joints_.get(more, count)->score - own);
  }
  return gains;
}

std::vector<double> DiscreteScore::gains(Node child, std::span<const Node> parents,
                                         std::span<const Node> candidates) const {
  std::vector<double> gains = joint_gains(with_node(parents, child), candidates);
  const std::vector<double> alone = joint_gains({parents.begin(), parents.end()}, candidates);
  for (std::size_t k = 0; k < gains.size(); ++k) gains[k] -= alone[k];
  return gains;
}

}  // namespace causant
