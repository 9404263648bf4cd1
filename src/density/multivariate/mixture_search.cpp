#include "density/multivariate/mixture_search.hpp"

#include <numeric>

#include "density/multivariate/k_means.hpp"
#include "numeric/vector_math.hpp"

namespace causant::density {
namespace {

constexpr std::size_t kUsualMost = 10;
// Starts after the first are tried on a subset of at least this size, and this many rows for each
// coordinate of a mean.
constexpr std::size_t kTrialRows = 1000;
constexpr std::size_t kTrialRowsPerMean = 10;

// k-means sees the columns in their own units and in standard ones by turns: either may hide the
// clusters.
Array<double> clusters_of(ConstView rows, std::size_t count, std::span<const double> scales,
                          std::size_t start, RandomStream& random, const Context& context) {
  if (start % 2) return k_means(rows, count, random, context);
  Matrix scaled(rows);
  for (std::size_t j = 0; j < rows.columns; ++j)
    shift_and_scale(scaled.column(j), 0, std::max(scales[j], 1e-6));
  return k_means(scaled, count, random, context);
}

std::optional<EmFit> best_start(ConstView rows, const Em& em, std::size_t count,
                                const MixturePlan& plan, const Context& context) {
  if (count == 1) return em.single();
  if (count > rows.rows) return {};
  const std::size_t trial_rows = std::max(kTrialRows, kTrialRowsPerMean * count * rows.columns);
  std::optional<EmFit> best;
  for (std::size_t start = 0; start < plan.starts; ++start) {
    RandomStream random(context.seed(), concat("mixture of ", count), start);
    const bool is_trial = start > 0 && trial_rows < rows.rows;
    const Matrix subset =
        is_trial ? gather_rows(rows, random.subset(rows.rows, trial_rows)) : Matrix();
    const ConstView used = is_trial ? subset.view() : rows;
    const Array<double> labels =
        clusters_of(used, count, plan.rules.scales, start, random, context);
    if (labels.empty() && !best) return {};
    if (labels.empty()) continue;
    EmFit fit = em.start(used, labels, count);
    em.converge(used, fit);
    if (is_trial) {
      em.score(rows, fit);
      if (fit.log_likelihood <= best->log_likelihood) continue;
      fit.is_widened.assign(count, false);
      em.converge(rows, fit);
    }
    if (!best || fit.log_likelihood > best->log_likelihood) best = std::move(fit);
  }
  return best;
}

void put_heaviest_first(EmFit& fit) {
  Positions order(fit.mixture.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](std::size_t k) { return std::pair(-fit.mixture.weights[k], k); });
  const EmFit old = fit;
  for (std::size_t k = 0; k < order.size(); ++k) {
    fit.mixture.weights[k] = old.mixture.weights[order[k]];
    fit.mixture.components[k] = old.mixture.components[order[k]];
    fit.is_widened[k] = old.is_widened[order[k]];
  }
}

}  // namespace

OptionSpecs component_options() {
  return {{"components", OptionType::integer, "",
           "Of a Gaussian mixture. Unset, the number with the least BIC.", 1, 2000},
          {"max_components", OptionType::integer, "",
           concat("The most that BIC may choose. Unset, ", kUsualMost, "."), 1, 2000}};
}

MixturePlan MixturePlan::of(const Settings& settings, const Layout& layout,
                            const Positions& columns) {
  MixturePlan plan = {.most = kUsualMost};
  if (settings.has("components") && settings.has("max_components")) {
    fail(Status::invalid_argument,
         "option 'components' fixes the number, so it does not go with 'max_components'");
  }
  if (settings.has("components")) plan.fewest = plan.most = settings.integer("components");
  if (settings.has("max_components")) plan.most = settings.integer("max_components");
  double widest = 0;
  for (const std::size_t j : columns) widest = std::max(widest, layout.variables[j].deviation);
  for (const std::size_t j : columns)
    plan.rules.scales.push_back(std::max(layout.variables[j].deviation / widest, 1e-100));
  return plan;
}

MixtureFit fit_mixture(ConstView rows, const MixturePlan& plan, const Context& context) {
  const Em em(rows, plan.rules, context);
  MixtureFit chosen = {{}, em.flat_directions()};
  double least_bic = HUGE_VAL;
  for (std::size_t count = plan.fewest; count <= plan.most; ++count) {
    const double parameters = plan.rules.parameter_count(count);
    // BIC cannot judge more parameters than there are numbers.
    if (count > plan.fewest && parameters >= rows.rows * rows.columns) break;
    if (plan.reports_progress)
      context.report("mixtures", (count - plan.fewest) / (plan.most - plan.fewest + 1.0));
    std::optional<EmFit> fit = best_start(rows, em, count, plan, context);
    if (!fit) break;
    chosen.log_likelihoods.push_back(fit->log_likelihood);
    const double bic = std::log(rows.rows) * parameters - 2 * fit->log_likelihood;
    if (bic >= least_bic) continue;
    least_bic = bic;
    static_cast<EmFit&>(chosen) = std::move(*fit);
  }
  put_heaviest_first(chosen);
  return chosen;
}

}  // namespace causant::density
