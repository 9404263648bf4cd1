#include "density/steps.hpp"

#include <numeric>
#include <utility>

namespace causant::density {

Steps::Steps(const MarginData& data) : count_(data.count()), is_discrete_(data.is_discrete) {
  // Each censored row hands its weight on to those above it. Until one does, the sums are exact.
  double reached = 0;
  double boost = 1;
  double at_risk = count_;
  for (const Observation& row : data.rows) {
    const double before = std::exchange(at_risk, at_risk - row.weight);
    if (row.is_censored && &row != &data.rows.back()) {
      boost *= before / std::max(at_risk, 1e-15 * count_);
      continue;
    }
    reached += boost * row.weight;
    if (row.is_censored) left_over_ = boost * row.weight / count_;
    if (atoms_.empty() || atoms_.back() != row.value) {
      atoms_.push_back(row.value);
      cumulative_.emplace_back();
    }
    cumulative_.back() = std::min(reached / count_, 1.0);
  }
  cumulative_.back() = 1;
}

Steps::Steps(std::string name, std::vector<double> atoms, std::span<const double> masses,
             double count, double left_over)
    : name_(std::move(name)),
      atoms_(std::move(atoms)),
      cumulative_(masses.size()),
      count_(count),
      is_discrete_(true),
      left_over_(left_over) {
  std::partial_sum(masses.begin(), masses.end(), cumulative_.begin());
  for (double& share : cumulative_) share /= cumulative_.back();
}

Steps::Steps(const Fields& fields)
    : name_(fields.get<std::string>("name")),
      atoms_(fields.numbers<double>("atoms")),
      cumulative_(fields.numbers<double>("cumulative", atoms_.size())),
      count_(fields.get<double>("count")),
      is_discrete_(fields.integer("discrete", 0, 1)),
      left_over_(fields.get<double>("left_over")) {
  if (atoms_.empty() || !std::ranges::is_sorted(atoms_) || !std::ranges::is_sorted(cumulative_) ||
      cumulative_.front() < 0 || cumulative_.back() != 1 || !(count_ > 0 && count_ < 1e300) ||
      !(left_over_ >= 0 && left_over_ < 2)) {
    fail_damaged("a margin's steps are not a distribution");
  }
}

double Steps::cdf(double x) const {
  return below(std::ranges::upper_bound(atoms_, x) - atoms_.begin());
}

double Steps::cdf_before(double x) const {
  return below(std::ranges::lower_bound(atoms_, x) - atoms_.begin());
}

double Steps::quantile(double p) const {
  return atoms_[std::ranges::lower_bound(cumulative_, p) - cumulative_.begin()];
}

Bounds Steps::informed() const {
  if (is_discrete_) return {0, 1 - left_over_};
  const double edge = (1 - 1e-9) / (count_ + 1);
  return {edge, 1 - std::max(edge, left_over_)};
}

void Steps::save(Fields& fields) const {
  fields.set("atoms", atoms_);
  fields.set("cumulative", cumulative_);
  fields.set("count", count_);
  fields.set("discrete", std::int64_t{is_discrete_});
  fields.set("left_over", left_over_);
}

void warn_of_censored_top(const MarginData& data, std::string_view margin, Result& notes) {
  if (!data.rows.back().is_censored) return;
  notes.warn(concat("the largest value of ", in_quotes(data.column), " is censored, so the ",
                    margin, " margin knows nothing beyond it"));
}

MarginPtr fit_steps(const MarginData& data, Result& notes) {
  warn_of_censored_top(data, "empirical", notes);
  return std::make_shared<Steps>(data);
}

}  // namespace causant::density
