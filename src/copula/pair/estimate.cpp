#include "copula/pair/estimate.hpp"

#include "copula/families/parametric.hpp"
#include "numeric/ranks.hpp"
#include "numeric/vector_math.hpp"

namespace causant::copula {
namespace {

constexpr double kSquaresPerSide = 24;
constexpr double kStep = 1e-4;

Levels coarsened(const Levels& levels) {
  Levels squares = levels;
  for (Cell& cell : squares) {
    cell.low = interior(cell.middle());
    for (double& low : cell.low.lanes)
      low = std::min(std::floor(low * kSquaresPerSide), kSquaresPerSide - 1);
    cell.high = (cell.low + 1) / Batch(kSquaresPerSide);
    cell.low = cell.low / Batch(kSquaresPerSide);
    cell.is_wide = true;
  }
  return squares;
}

// The likelihood as a function of the free parameters, on their scales.
class Likelihood {
 public:
  Likelihood(FamilyPtr family, int rotation, const PairData& data, bool by_tau,
             const Context& context)
      : family_(std::move(family)),
        rotation_(rotation),
        squares_(has_density(*family_) ? std::array<Levels, 2>()
                                       : std::array{coarsened(data.u), coarsened(data.v)}),
        data_(squares_[0].empty() ? data : PairData{squares_[0], squares_[1], data.weights}),
        tau_(is_quarter_turn(rotation) ? -data.tau : data.tau),
        by_tau_(by_tau),
        context_(context) {
    for (std::size_t k = 0; k < family_->parameters.size(); ++k) {
      if (by_tau && k == family_->strength) continue;
      const Parameter& parameter = family_->parameters[k];
      free.push_back(k);
      bounds.push_back(
          {parameter.to_scale(parameter.fitted.low), parameter.to_scale(parameter.fitted.high)});
    }
  }

  std::vector<double> scaled(Parameters parameters) const {
    std::vector<double> point;
    point.reserve(free.size());
    for (const std::size_t k : free)
      point.push_back(family_->parameters[k].to_scale(parameters[k]));
    return point;
  }
  NamedPtr copula_at(std::span<const double> point) const {
    std::vector<double> parameters(family_->parameters.size());
    for (std::size_t i = 0; i < free.size(); ++i)
      parameters[free[i]] = family_->parameters[free[i]].from_scale(point[i]);
    if (by_tau_ && !parameters.empty())
      parameters = with_tau(*family_, parameters, tau_, &Parameter::fitted);
    return parametric(family_, parameters, rotation_);
  }
  double operator()(std::span<const double> point) const {
    context_.check_cancel();
    return log_likelihood(*copula_at(point), data_);
  }
  const PairData& data() const { return data_; }
  // The data's, as the unrotated family sees it.
  double tau() const { return tau_; }

  std::vector<std::size_t> free;
  std::vector<Bounds> bounds;

 private:
  FamilyPtr family_;
  int rotation_;
  std::array<Levels, 2> squares_;
  PairData data_;
  double tau_;
  bool by_tau_;
  const Context& context_;
};

std::vector<double> start_near(const Family& family, std::size_t start, double tau) {
  if (family.parameters.empty()) return {};
  // Off the bounds, where some families lose a parameter.
  if (family.rotates && family.parameters[family.strength].fitted.low >= 0)
    tau = std::max(tau, 0.01);
  return with_tau(family, family.starts[start], tau, &Parameter::fitted, 2e-3);
}

std::vector<std::vector<double>> starts_of(const Family& family, double tau) {
  std::vector<std::vector<double>> starts;
  if (family.components.empty()) {
    for (std::size_t k = 0; k < family.starts.size(); ++k)
      starts.push_back(start_near(family, k, tau));
    return starts;
  }
  // Components start apart, or equal ones would never part.
  const std::size_t count = family.components.size();
  for (const double lean : {0.2, -0.2}) {
    std::vector<double>& start = starts.emplace_back();
    for (std::size_t k = 0; k < count; ++k) {
      const auto& [component, rotation] = family.components[k];
      const double own = (is_quarter_turn(rotation) ? -tau : tau) + (k % 2 ? -lean : lean);
      for (const double value :
           start_near(*component, 0,
                      std::clamp(component->rotates ? std::max(own, 0.2) : own, -0.9, 0.9))) {
        start.push_back(value);
      }
    }
    for (std::size_t k = count; k > 1; --k) start.push_back(1.0 / k);
  }
  return starts;
}

std::string bound_warning(const Family& family, Parameters parameters, double tau) {
  if (parameters.empty() || !family.components.empty()) return {};
  const Parameter& strength = family.parameters[family.strength];
  const double value = parameters[family.strength];
  const bool is_too_strong =
      value == strength.fitted.high || (value == strength.fitted.low && !family.rotates);
  if (!is_too_strong && !(value == strength.fitted.low && tau < 0)) return {};
  return concat(
      "the parameter ", strength.name, " of ", in_quotes(family.name), " ended at its bound ",
      value, ": the dependence is ",
      is_too_strong ? "stronger than the fit allows" : "more negative than this family can be");
}

Array<double> row_log_densities(const NamedCopula& copula, const PairData& data) {
  Array<double> values(data.weights.rows);
  Batch log_density;
  for (std::size_t batch = 0; batch < data.u.size(); ++batch) {
    evaluate_batch(copula, data, batch, {.log_density = &log_density});
    log_density.write(values, batch * Batch::kSize);
  }
  return values;
}

// (ahead - behind) / (2 step)
Array<double> central_difference(Array<double> ahead, const Array<double>& behind) {
  add_scaled(behind, -1, ahead);
  shift_and_scale(ahead, 0, 0.5 / kStep);
  return ahead;
}

double weight_of(const RowWeights& weights, std::size_t row) {
  return weights.unequal.empty() ? 1 : weights.unequal[row];
}

// What each row adds to the others' scores by moving their ranks in one column (Genest, Ghoudi and
// Rivest 1995): -Σ_j [u_j >= u_i] score_j ∂log c_j/∂u / n.
void add_rank_effect(const NamedCopula& copula, const PairData& data, Given side,
                     std::span<const double> scores, std::span<double> influence) {
  const Levels& levels = side == Given::first ? data.u : data.v;
  const auto moved = [&](double step) {
    Levels shifted = levels;
    for (Cell& cell : shifted)
      cell.high = interior(scaled_sum(cell.high * (1 - cell.high), step, cell.high));
    return row_log_densities(copula, side == Given::first
                                         ? PairData{shifted, data.v, data.weights}
                                         : PairData{data.u, shifted, data.weights});
  };
  const Array<double> slopes = central_difference(moved(kStep), moved(-kStep));
  const SortedColumn sorted = sort_column(middles(levels, scores.size()));
  double effect = 0;
  for (std::size_t k = scores.size(); k-- > 0;) {
    const Row row = sorted.order[k];
    const double u = sorted.values[k];
    effect -= weight_of(data.weights, row) * scores[row] * slopes[row] /
              (u * (1 - u) * data.weights.count);
    influence[row] += effect;
  }
}

// The standard deviation of Σ weight × value.
double deviation_of_sum(std::span<const double> values, const RowWeights& weights) {
  double mean = 0;
  double variance = 0;
  for (std::size_t row = 0; row < values.size(); ++row)
    mean += weight_of(weights, row) * values[row] / weights.count;
  for (std::size_t row = 0; row < values.size(); ++row)
    variance += std::pow(weight_of(weights, row) * (values[row] - mean), 2);
  return std::sqrt(variance);
}

// A row's influence on τ is 4 (2 C(u, v) - u - v) / n.
Array<double> influence_on_tau(const NamedCopula& fitted, const PairData& data) {
  Array<double> influence(data.weights.rows);
  for (std::size_t batch = 0; batch < data.u.size(); ++batch) {
    const Batch u = data.u[batch].middle();
    const Batch v = data.v[batch].middle();
    Batch cdf;
    fitted.evaluate(u, v, {.cdf = &cdf});
    ((2 * cdf - u - v) * (4 / data.weights.count)).write(influence, batch * Batch::kSize);
  }
  return influence;
}

std::vector<double> moved_along(std::vector<double> point, std::size_t axis, double step) {
  point[axis] += step;
  return point;
}

}  // namespace

bool has_density(const Family& family) {
  std::vector<double> middle;
  middle.reserve(family.parameters.size());
  for (const Parameter& parameter : family.parameters)
    middle.push_back((parameter.fitted.low + parameter.fitted.high) / 2);
  return family.make(middle)->has_density();
}

PairFit estimate(const FamilyPtr& family, int rotation, const PairData& data, const FitRules& rules,
                 const Context& context) {
  if (family->parameters.empty()) return {parametric(family, {}, rotation), 0};
  const Likelihood likelihood(family, rotation, data, rules.by_tau, context);
  std::optional<Maximum> best;
  for (const std::vector<double>& start : starts_of(*family, likelihood.tau())) {
    Maximum found = maximise(std::cref(likelihood), likelihood.scaled(start), likelihood.bounds);
    if (!best || found.value > best->value) best = std::move(found);
  }
  const NamedPtr copula = likelihood.copula_at(best->at);
  return {copula, best->value, {}, bound_warning(*family, copula->parameters(), likelihood.tau())};
}

std::vector<double> standard_errors(const FamilyPtr& family, const NamedCopula& fitted,
                                    const PairData& data, const FitRules& rules,
                                    const Context& context) {
  const Likelihood likelihood(family, fitted.rotation(), data, rules.by_tau, context);
  const std::vector<double> point = likelihood.scaled(fitted.parameters());

  const PairData& seen = likelihood.data();
  std::vector<Array<double>> influences;
  for (std::size_t i = 0; i < point.size(); ++i) {
    const auto moved = [&](double step) {
      return row_log_densities(*likelihood.copula_at(moved_along(point, i, step)), seen);
    };
    const Array<double> scores = central_difference(moved(kStep), moved(-kStep));
    influences.push_back(scores);
    for (const Given side : {Given::first, Given::second}) {
      if (!rules.of_ranks ||
          std::ranges::any_of(side == Given::first ? seen.u : seen.v, &Cell::is_wide))
        continue;
      add_rank_effect(fitted, seen, side, scores, influences.back());
    }
  }
  // Without a density the likelihood has kinks, and its curvature is taken from the scores.
  const auto by_scores = [&](std::span<const double> there) {
    Array<double> change(data.weights.rows, 0.0);
    for (std::size_t i = 0; i < point.size(); ++i)
      add_scaled(influences[i], there[i] - point[i], change);
    double total = 0;
    for (std::size_t row = 0; row < change.size(); ++row)
      total += weight_of(data.weights, row) * change[row] * change[row];
    return -total / 2;
  };
  const Objective objective = has_density(*family) ? Objective(std::cref(likelihood)) : by_scores;
  const Matrix inverse =
      inverse_information(objective, {point, objective(point)}, likelihood.bounds);

  // Each row's influence on each parameter, through the free ones and through an inverted τ.
  std::vector<Array<double>> effects(family->parameters.size(),
                                     Array<double>(data.weights.rows, 0.0));
  const auto pass_on = [&](const NamedCopula& ahead, const NamedCopula& behind,
                           std::span<const double> influence) {
    for (std::size_t k = 0; k < effects.size(); ++k) {
      add_scaled(influence, (ahead.parameters()[k] - behind.parameters()[k]) / (2 * kStep),
                 effects[k]);
    }
  };
  if (rules.by_tau) {
    const Array<double> on_tau = influence_on_tau(fitted, data);
    const PairData above = {data.u, data.v, data.weights, data.tau + kStep};
    const PairData below = {data.u, data.v, data.weights, data.tau - kStep};
    const Likelihood higher(family, fitted.rotation(), above, true, context);
    const Likelihood lower(family, fitted.rotation(), below, true, context);
    pass_on(*higher.copula_at(point), *lower.copula_at(point), on_tau);
    for (std::size_t i = 0; i < point.size(); ++i) {
      const auto rise = [&](const Likelihood& at) {
        return at(moved_along(point, i, kStep)) - at(moved_along(point, i, -kStep));
      };
      add_scaled(on_tau, (rise(higher) - rise(lower)) / (4 * kStep * kStep), influences[i]);
    }
  }
  for (std::size_t i = 0; i < point.size(); ++i) {
    Array<double> influence(data.weights.rows, 0.0);
    for (std::size_t j = 0; j < point.size(); ++j)
      add_scaled(influences[j], inverse(i, j), influence);
    pass_on(*likelihood.copula_at(moved_along(point, i, kStep)),
            *likelihood.copula_at(moved_along(point, i, -kStep)), influence);
  }
  std::vector<double> errors;
  errors.reserve(effects.size());
  for (const Parameter& parameter : family->parameters) {
    const double value = fitted.parameters()[errors.size()];
    const bool is_held = value == parameter.fitted.low || value == parameter.fitted.high;
    errors.push_back(is_held ? NAN : deviation_of_sum(effects[errors.size()], data.weights));
  }
  return errors;
}

}  // namespace causant::copula
