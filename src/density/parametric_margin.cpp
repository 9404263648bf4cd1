#include "density/parametric_margin.hpp"

namespace causant::density {
namespace {

Bounds range_of(Support support) {
  return {support == Support::line ? -HUGE_VAL : 0, support == Support::unit ? 1 : HUGE_VAL};
}

bool holds(Support support, double x) {
  if (support == Support::counts) return x >= 0 && x == std::floor(x);
  if (support == Support::from_zero) return x >= 0;
  return x > range_of(support).low && x < range_of(support).high;
}

class ParametricMargin : public Margin {
 public:
  ParametricMargin(const Law& law, const Law::Values& values, double aic, double count)
      : law_(law), values_(values), aic_(aic), count_(count) {}

  double aic() const { return aic_; }
  std::string name() const override { return law_.name; }
  bool is_discrete() const override { return law_.support == Support::counts; }
  double cdf(double x) const override {
    const auto [low, high] = range_of(law_.support);
    if (x < low || (x == low && !is_discrete())) return 0;
    return x >= high ? 1 : law_.tail(x, values_, false);
  }
  double cdf_before(double x) const override { return cdf(is_discrete() ? std::ceil(x) - 1 : x); }
  // A level of 0 or 1 would let one row outweigh all others in a copula's likelihood.
  double score(double x) const override {
    const auto [low, high] = range_of(law_.support);
    if (x <= (law_.name == "pareto" ? values_[0] : low)) return 0.5 / (count_ + 1);
    return x >= high ? 1 - 0.5 / (count_ + 1) : Margin::score(x);
  }
  double quantile(double p) const override {
    if (p == 1 && law_.support != Support::excess) return range_of(law_.support).high;
    return p == 0 && law_.name != "pareto" ? range_of(law_.support).low : law_.quantile(p, values_);
  }
  double log_density(double x) const override {
    return holds(law_.support, x) ? law_.log_density(x, values_) : -HUGE_VAL;
  }
  std::vector<std::pair<std::string, double>> parameters() const override {
    std::vector<std::pair<std::string, double>> named;
    named.reserve(law_.parameters.size() + 1);
    for (const std::string& name : law_.parameters) named.emplace_back(name, values_[named.size()]);
    named.emplace_back("aic", aic_);
    return named;
  }
  void save(Fields& fields) const override {
    fields.set("parameters", std::vector(values_.begin(), values_.end()));
    fields.set("aic", aic_);
    fields.set("count", count_);
  }

 private:
  const Law& law_;
  Law::Values values_;
  double aic_;
  double count_;
};

// The weighted mean and deviation of transform(value), scaled so that squares do not overflow.
template <class Transform>
std::pair<double, double> mean_and_deviation(const MarginData& data, const Transform& transform) {
  const double count = data.count();
  const double range = transform(data.rows.back().value) - transform(data.rows.front().value);
  double mean = 0;
  double variance = 0;
  for (const Observation& row : data.rows) mean += row.weight / count * transform(row.value);
  for (const Observation& row : data.rows) {
    variance += row.weight / count * std::pow((transform(row.value) - mean) / range, 2);
  }
  return {mean, range * std::sqrt(variance)};
}

Summary summary_of(const MarginData& data) {
  const auto at = [&](std::size_t quarters) {
    return data.rows[data.rows.size() * quarters / 4].value;
  };
  const auto [mean, deviation] = mean_and_deviation(data, [](double x) { return x; });
  const auto [log_mean, log_deviation] =
      mean_and_deviation(data, [](double x) { return std::log(x); });
  const double spread = at(3) > at(1) ? std::min(deviation, (at(3) - at(1)) / 1.349) : deviation;
  return {at(0), at(2), mean, deviation, spread, log_mean, log_deviation};
}

// Why the law cannot describe the data; empty if it can.
std::string objection(const Law& law, const MarginData& data) {
  if (data.is_discrete && law.support != Support::counts) return "the column is discrete";
  for (const Observation& row : data.rows) {
    if (!holds(law.support, row.value)) return concat("it cannot take the value ", row.value);
  }
  // Its shape would be so large that its density had no precision.
  if (law.support == Support::positive &&
      data.rows.back().value < 1.0001 * data.rows.front().value) {
    return "its values lie too close together, for their size";
  }
  auto [low, high] = range_of(law.support);
  if (law.name == "pareto") low = data.rows.front().value;
  return low < data.support.low || high > data.support.high ? "it reaches outside the bounds" : "";
}

// Past 10¹², a shape or a mean count leaves the gamma and beta functions no precision, and their
// series no end. Below 10⁻¹², they give no quantiles.
bool is_computable(const Law& law, const Law::Values& values) {
  const bool has_no_scale = law.support == Support::unit || law.support == Support::counts;
  for (std::size_t k = 0; k < law.parameters.size(); ++k) {
    const bool is_shape = has_no_scale || law.parameters[k] == "shape" || law.parameters[k] == "nu";
    const bool is_positive = law.moves[k] == Move::by_factor;
    if (is_shape && (std::abs(values[k]) > 1e12 || (is_positive && values[k] < 1e-12)))
      return false;
  }
  return true;
}

std::shared_ptr<const ParametricMargin> most_likely(const Law& law, const MarginData& data) {
  const Summary summary = summary_of(data);
  const Law::Values start = law.start(summary);
  const auto values_at = [&](std::span<const double> moves) {
    Law::Values values = start;
    for (std::size_t k = 0; k < moves.size(); ++k) {
      if (law.moves[k] == Move::by_factor) values[k] *= std::exp(moves[k]);
      if (law.moves[k] == Move::by_spread) values[k] += moves[k] * summary.spread;
      if (law.moves[k] == Move::by_unit) values[k] += moves[k];
    }
    return values;
  };
  const auto log_likelihood = [&](std::span<const double> moves) {
    data.context.check_cancel();
    const Law::Values values = values_at(moves);
    long double total = 0;
    for (const Observation& row : data.rows) {
      total += row.weight * (row.is_censored ? std::log(law.tail(row.value, values, true))
                                             : law.log_density(row.value, values));
    }
    return static_cast<double>(total);
  };
  std::vector<Bounds> bounds;
  bounds.reserve(law.moves.size());
  for (const Move move : law.moves) {
    // Below a shape of -1 the likelihood of excesses is unbounded.
    const bool is_excess_shape = law.support == Support::excess && move == Move::by_unit;
    bounds.push_back(is_excess_shape           ? Bounds{-1, 10}
                     : move == Move::by_factor ? Bounds{-9, 9}
                                               : Bounds{-100, 100});
  }
  const Maximum best = maximise(log_likelihood, std::vector(bounds.size(), 0.0), bounds);
  if (!std::isfinite(best.value) || !is_computable(law, values_at(best.at))) return nullptr;
  return std::make_shared<ParametricMargin>(law, values_at(best.at),
                                            2.0 * bounds.size() - 2 * best.value, data.count());
}

}  // namespace

MarginPtr fit_law(const Law& law, const MarginData& data) {
  const std::string reason = objection(law, data);
  MarginPtr margin = reason.empty() ? most_likely(law, data) : nullptr;
  if (margin) return margin;
  fail(Status::bad_data, "the margin ", in_quotes(law.name), " cannot describe column ",
       in_quotes(data.column), ": ", reason.empty() ? "its likelihood cannot be computed" : reason);
}

MarginPtr select_law(const MarginData& data, Result& /*notes*/) {
  std::shared_ptr<const ParametricMargin> best;
  for (const Law& law : laws()) {
    // A probability and a density cannot be compared.
    if (law.support == Support::excess || (law.support == Support::counts) != data.is_discrete)
      continue;
    const auto fitted = objection(law, data).empty() ? most_likely(law, data) : nullptr;
    if (fitted && (!best || fitted->aic() < best->aic())) best = fitted;
  }
  if (best) return best;
  fail(Status::bad_data, "no parametric margin can describe column ", in_quotes(data.column),
       "; give it an empirical or a kernel margin");
}

MarginPtr load_law(const Fields& fields) {
  const auto& name = fields.get<std::string>("name");
  const Law* law = find_method(laws(), name);
  if (!law) fail_damaged("there is no margin ", in_quotes(name));
  Law::Values values;
  std::ranges::copy(fields.numbers<double>("parameters", values.size()), values.begin());
  for (std::size_t k = 0; k < law->moves.size(); ++k) {
    if (values[k] > 0 || law->moves[k] == Move::by_spread || law->moves[k] == Move::by_unit)
      continue;
    fail_damaged("the ", law->parameters[k], " of a margin is not positive");
  }
  if (!is_computable(*law, values))
    fail_damaged("a parameter of a margin is too large or too small");
  const double count = fields.get<double>("count");
  if (!(count > 0 && count < 1e300)) fail_damaged("a margin's count of rows is not positive");
  return std::make_shared<ParametricMargin>(*law, values, fields.get<double>("aic"), count);
}

}  // namespace causant::density
