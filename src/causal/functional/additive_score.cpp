#include "causal/functional/additive_score.hpp"

#include <cmath>
#include <optional>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "dependence/conditional/kernel/column_basis.hpp"
#include "dependence/conditional/kernel/waves.hpp"
#include "learn/ridge.hpp"
#include "numeric/blas.hpp"
#include "numeric/vector_math.hpp"

namespace causant {
namespace {

constexpr double kExact = 1e-9;
constexpr int kPriorSteps = 6;

}  // namespace

AdditiveScore::AdditiveScore(const Table& table, std::size_t features, const Context& context)
    : table_(table), context_(context), starts_{0}, fits_(context.memory_budget() / 8) {
  context.require_memory(20.0 * table.rows() * table.width(), "cam", "use fewer rows or columns");
  std::vector<std::optional<ColumnBasis>> bases(table.width());
  parallel_for(context, bases.size(), [&](std::size_t j) {
    if (!table[j].constant) bases[j].emplace(table.columns()[j], context);
  });
  for (const auto& basis : bases) {
    const std::size_t count = !basis                    ? 0
                              : basis->is_categorical() ? basis->size()
                                                        : std::min(features, basis->size() + 1);
    starts_.push_back(starts_.back() + count);
  }
  const std::size_t total = starts_.back();
  context.require_memory(24.0 * total * total, concat("correlating ", total, " features"),
                         "use fewer columns, categories or features");
  const auto fill = [&](std::size_t begin, View block) {
    for (Node j = 0; j < bases.size(); ++j) {
      std::size_t first = starts_[j];
      if (is_effect(j)) {
        std::ranges::copy(bases[j]->standardised().subspan(begin, block.rows),
                          block.column(first++).begin());
      }
      if (first < starts_[j + 1]) bases[j]->fill(begin, block.column_range(first, starts_[j + 1]));
    }
  };
  moments_ = Moments::of(table.rows(), total, fill, context);
}

AdditiveScore::Fit AdditiveScore::regress(Node child, std::span<const Node> parents) const {
  Nodes terms;
  RidgePrior prior;
  for (const Node parent : parents) {
    const std::size_t count = width(parent);
    for (std::size_t k = 0; k < count; ++k) terms.push_back(starts_[parent] + k);
    if (is_effect(parent)) {
      prior.add(1, true);
      add_wave_priors(count - 1, 1, prior);
    } else {
      for (std::size_t k = 0; k < count; ++k) prior.add(1.0 / count, k == 0);
    }
  }
  if (terms.empty()) return {};
  const std::size_t target = starts_[child];
  const double total = moments_.products(target, target);
  Matrix gram(terms.size(), terms.size());
  RidgeTargets targets{moments_.count, Matrix(terms.size(), 1), {total}};
  for (std::size_t j = 0; j < terms.size(); ++j) {
    for (std::size_t i = 0; i < terms.size(); ++i)
      gram(i, j) = moments_.products(terms[i], terms[j]);
    targets.cross(j, 0) = moments_.products(terms[j], target);
  }
  const RidgeFit ridge = fit_ridge(gram, targets, std::move(prior), kPriorSteps, context_);
  // The squared residuals are total + bᵀ (gram b - 2 cross).
  const std::span<const double> weights = ridge.coefficients.column(0);
  multiply_vector(gram, Op::plain, weights, targets.cross.column(0), 1, -2);
  return {std::max(1 + dot(weights, targets.cross.column(0)) / total, kExact), ridge.degrees};
}

AdditiveScore::Fit AdditiveScore::fit(Node child, std::span<const Node> parents) const {
  if (!is_effect(child)) return {};
  return *fits_.get({child, {parents.begin(), parents.end()}},
                    [&] { return regress(child, parents); });
}

double AdditiveScore::of(Node child, std::span<const Node> parents) const {
  const double n = moments_.count;
  const Fit own = fit(child, parents);
  const double freedom = std::max(n - 1 - own.degrees, 1.0) / (n - 1);
  // The best of many columns that explain nothing gains about the logarithm of their number.
  const double charge = 1 + std::log(table_.width());
  return -n / 2 * std::log(own.unexplained / (freedom * freedom)) - charge * parents.size();
}

std::vector<double> AdditiveScore::gains(Node child, std::span<const Node> parents,
                                         std::span<const Node> candidates) const {
  std::vector<double> gains(candidates.size(), -HUGE_VAL);
  // Cross-validation means little once a fit has spent half the rows.
  if (!is_effect(child) || fit(child, parents).degrees > moments_.count / 2) return gains;
  const double own = of(child, parents);
  parallel_for(context_, candidates.size(), [&](std::size_t k) {
    gains[k] = of(child, with_node(parents, candidates[k])) - own;
  });
  return gains;
}

// The smoothness is chosen to fit, so the function is charged two degrees more than it seems to
// use.
Tail AdditiveScore::significance(Node child, Node parent, const Nodes& others) const {
  const Fit with = fit(child, with_node(others, parent));
  const Fit without = fit(child, others);
  const double share = 1 - with.unexplained / without.unexplained;
  const double spare = moments_.count - 1 - with.degrees;
  if (share <= 0 || spare < 1) return {};
  return beta_tail(share, (std::max(with.degrees - without.degrees, 0.0) + 2) / 2, spare / 2);
}

bool AdditiveScore::is_exact(Node child, const Nodes& parents) const {
  return fit(child, parents).unexplained <= kExact;
}

}  // namespace causant
