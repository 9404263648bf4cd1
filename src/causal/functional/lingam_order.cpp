#include "causal/functional/lingam_order.hpp"

#include <cmath>
#include <numeric>

#include "base/parallel.hpp"
#include "causal/direction/shape.hpp"
#include "causal/functional/precedence.hpp"
#include "causal/scores/gaussian_score.hpp"
#include "graph/paths.hpp"
#include "numeric/batch/batch.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

class Residuals {
 public:
  explicit Residuals(ConstView columns)
      : rows_(columns.rows),
        values_(block_count(rows_, Batch::kSize) * Batch::kSize, columns.columns, 0.0) {
    copy(columns, values_.view().row_range(0, rows_));
    for (Node j = 0; j < columns.columns; ++j) shares_.push_back(correlation(j, j));
  }

  bool is_spent(Node j) const { return shares_[j] < kNoVariance; }

  // For each candidate, the sum of the squared likelihood ratios that make it an effect. A
  // required child has no say.
  std::vector<double> objections(const Nodes& candidates, const Nodes& remaining,
                                 const Constraints& knowledge, const Context& context) const {
    const std::size_t size = values_.columns();
    std::vector<bool> is_candidate(size);
    for (const Node j : candidates) is_candidate[j] = true;
    std::vector<double> own(size);
    for (const Node j : remaining) own[j] = negentropy(1, j, 0, j);
    Matrix ratios(size, size, 0.0);  // Positive where the row looks like the cause.
    parallel_for(context, remaining.size(), [&](std::size_t place) {
      const Node i = remaining[place];
      for (const Node j : std::span(remaining).subspan(place + 1)) {
        if (!(is_candidate[i] || is_candidate[j]) || is_spent(i) || is_spent(j)) continue;
        context.check_cancel();
        const double r = correlation(i, j);
        if (1 - r * r < kNoVariance) continue;
        const double scale = 1 / std::sqrt(1 - r * r);
        ratios(i, j) = own[i] + negentropy(scale, j, -r * scale, i) - own[j] -
                       negentropy(scale, i, -r * scale, j);
        ratios(j, i) = -ratios(i, j);
      }
    });
    std::vector<double> sums;
    for (const Node i : candidates) {
      double& total = sums.emplace_back();
      for (const Node j : remaining) {
        if (!knowledge.is_required(i, j)) total += std::pow(std::min(ratios(i, j), 0.0), 2);
      }
    }
    return sums;
  }

  void regress_out(Node cause, const Nodes& remaining) {
    if (is_spent(cause)) return;
    for (const Node j : remaining) {
      if (is_spent(j)) continue;
      add_scaled(values_.column(cause), -correlation(cause, j), values_.column(j));
      const double left = correlation(j, j);
      shares_[j] *= left;
      if (!is_spent(j)) shift_and_scale(values_.column(j), 0, 1 / std::sqrt(left));
    }
  }

 private:
  double correlation(Node i, Node j) const {
    return dot(values_.column(i), values_.column(j)) / rows_;
  }
  double negentropy(double a, Node i, double b, Node j) const {
    return direction::mixture_negentropy(a, values_.column(i), b, values_.column(j), rows_);
  }

  std::size_t rows_;
  Matrix values_;               // Standardised.
  std::vector<double> shares_;  // Of each column's first variance.
};

Nodes greedy_order(ConstView columns, const Constraints& knowledge, const Context& context) {
  Residuals residuals(columns);
  Nodes remaining(columns.columns);
  std::iota(remaining.begin(), remaining.end(), 0);
  Nodes order;
  while (!remaining.empty()) {
    context.report("ordering columns", 1 - std::pow(1.0 * remaining.size() / columns.columns, 3));
    const Nodes candidates = free_to_come(OrderEnd::first, remaining, knowledge);
    // One that the earlier ones fix has nothing left to compare.
    auto next = std::ranges::find_if(candidates, [&](Node j) { return residuals.is_spent(j); });
    if (next == candidates.end()) {
      const std::vector<double> sums =
          residuals.objections(candidates, remaining, knowledge, context);
      next = candidates.begin() + (std::ranges::min_element(sums) - sums.begin());
    }
    order.push_back(*next);
    std::erase(remaining, *next);
    residuals.regress_out(*next, remaining);
  }
  return order;
}

// The allowed arrows that run against the order, where the data want an edge and the arrow that the
// order offers is forbidden. A pair that only a longer path joins is not among them.
Constraints::Arrows lost_arrows(const Nodes& order, const GaussianScore& score,
                                const Constraints& knowledge, const Context& context) {
  Constraints::Arrows lost;
  Nodes earlier;
  for (const Node later : order) {
    for (const Node node : earlier) {
      if (!knowledge.is_forbidden(node, later) || knowledge.is_forbidden(later, node)) continue;
      context.check_cancel();
      if (score.of(later, earlier) > score.of(later, without_node(earlier, node))) {
        lost.emplace(later, node);
      }
    }
    earlier = with_node(earlier, later);
  }
  return lost;
}

}  // namespace

Nodes lingam_order(ConstView columns, const Constraints& knowledge, const Context& context) {
  if (knowledge.forbidden.empty()) return greedy_order(columns, knowledge, context);
  constexpr double kPenalty = 2;
  const GaussianScore score(Moments::of(columns, context), kPenalty);
  // Its required arrows bind the order alone.
  Constraints steering = knowledge;
  Graph precedences{std::vector<std::string>(columns.columns)};
  for (const auto& [from, to] : knowledge.required) precedences.set_directed(from, to);
  while (true) {
    Nodes order = greedy_order(columns, steering, context);
    const std::size_t known = steering.required.size();
    for (const auto& [from, to] : lost_arrows(order, score, knowledge, context)) {
      if (has_directed_path(precedences, to, from)) continue;
      precedences.set_directed(from, to);
      steering.required.emplace(from, to);
    }
    if (steering.required.size() == known) return order;
  }
}

}  // namespace causant
