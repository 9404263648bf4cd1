#include "jobs/monitor/sensor.hpp"

#include <numeric>

#include "base/model/checks.hpp"
#include "numeric/ranks.hpp"

namespace causant::monitor {
namespace {

constexpr std::size_t kIntervals = 63;
constexpr std::int32_t kRareGroup = kFeatures - 1;

}  // namespace

Sensor::Sensor(const Column& column, std::span<const double> series)
    : name_(column.name), labels_(column.labels) {
  if (column.is_categorical()) {
    group_labels(series);
  } else {
    memory_ = Autoregression::fit(series);
  }
  const auto for_each_value = [&](const auto& use) {
    Past past = memory_.unknown_past();
    for (const double value : series) std::isnan(value) ? memory_.skip(past) : use(value, past);
  };
  Array<double> values;
  for_each_value([&](double value, Past& past) {
    values.push_back(is_categorical() ? group_of(value) : memory_.innovation(value, past));
  });
  const double count = values.size();
  place_knots(std::move(values));
  std::vector<double> means(kFactors);
  for_each_value([&](double value, Past& past) {
    Reading reading;
    read(value, past, reading);
    for (std::size_t k = 0; k < kFactors; ++k) means[k] += reading.factors[k] / count;
  });
  means_ = means;
}

// The labels that were seen once stand in for those not yet seen, as in Good and Turing's estimate.
void Sensor::group_labels(std::span<const double> series) {
  std::vector<std::size_t> counts(labels_.size());
  for (const double code : series) {
    if (!std::isnan(code)) ++counts[static_cast<std::size_t>(code)];
  }
  std::vector<std::size_t> order(labels_.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t code) { return counts[code]; });
  groups_.assign(labels_.size(), kRareGroup);
  for (std::size_t rank = 0; rank < order.size() && counts[order[rank]] > 1; ++rank) {
    groups_[order[rank]] = rank % kRareGroup;
    pools_labels_ = rank >= kRareGroup;
  }
}

void Sensor::place_knots(Array<double> values) {
  sort_values(values);
  const double count = values.size();
  for (std::size_t k = 0; k <= kIntervals; ++k) {
    const double knot = values[k * (values.size() - 1) / kIntervals];
    if (!knots_.empty() && knot == knots_.back()) continue;
    const auto equal = std::ranges::equal_range(values, knot);
    knots_.push_back(knot);
    below_.push_back((equal.begin() - values.begin()) / count);
    up_to_.push_back((equal.end() - values.begin()) / count);
  }
}

std::size_t Sensor::group_of(double code) const {
  const bool is_known = code >= 0 && code < groups_.size() && code == std::floor(code);
  return is_known ? groups_[static_cast<std::size_t>(code)] : kRareGroup;
}

double Sensor::level_of(double value) const {
  if (!(value >= knots_.front())) return 0;
  if (value > knots_.back()) return 1;
  // The last knot that is not above it, with no branch to mispredict.
  std::size_t k = 0;
  for (std::size_t left = knots_.size(); left > 1; left -= left / 2)
    k += (knots_[k + left / 2] <= value) * (left / 2);
  if (value == knots_[k]) return (below_[k] + up_to_[k]) / 2;
  const double share = std::min(1.0, (value - knots_[k]) / (knots_[k + 1] - knots_[k]));
  return up_to_[k] + share * (below_[k + 1] - up_to_[k]);
}

void Sensor::read(double value, Past& past, Reading& reading) const {
  const std::size_t group = is_categorical() ? group_of(value) : 0;
  const double u = 2 * level_of(is_categorical() ? group : memory_.innovation(value, past)) - 1;
  const double square = u * u;
  // Legendre's polynomials, orthonormal for a uniform level.
  reading.own = {std::sqrt(3.0) * u, std::sqrt(1.25) * (3 * square - 1),
                 std::sqrt(1.75) * (5 * square - 3) * u, 0.375 * ((35 * square - 30) * square + 3)};
  for (std::size_t k = 0; k < kFactors; ++k) reading.factors[k] = reading.own[k] - means_[k];
  if (!is_categorical()) return;
  reading.own = {};
  reading.own[group] = 1;
}

Fields Sensor::saved() const {
  Fields fields;
  fields.set("name", name_);
  fields.set("labels", labels_);
  fields.set("groups", groups_);
  fields.set("units", std::vector{memory_.units.centre, memory_.units.spread});
  fields.set("coefficients", memory_.coefficients);
  fields.set("knots", knots_);
  fields.set("below", below_);
  fields.set("up_to", up_to_);
  fields.set("means", means_);
  return fields;
}

Sensor::Sensor(const Fields& saved)
    : name_(saved.get<std::string>("name")),
      labels_(saved.texts("labels").begin(), saved.texts("labels").end()),
      groups_(saved.get<std::vector<std::int32_t>>("groups")),
      knots_(saved.numbers<double>("knots")),
      below_(saved.numbers<double>("below", knots_.size())),
      up_to_(saved.numbers<double>("up_to", knots_.size())),
      means_(saved.numbers<double>("means", kFactors)) {
  const std::vector<double>& units = saved.numbers<double>("units", 2);
  memory_ = {{units[0], units[1]}, saved.numbers<double>("coefficients")};
  const auto is_group = [](std::int32_t group) { return group >= 0 && group <= kRareGroup; };
  if (knots_.empty() || !std::ranges::is_sorted(knots_) || units[1] <= 0 ||
      memory_.coefficients.size() > kMostLags || !std::ranges::all_of(groups_, is_group) ||
      (is_categorical() && groups_.size() != labels_.size())) {
    fail_damaged("the monitor's column ", in_quotes(name_), " is not well formed");
  }
  require_between(below_, 0, 1, "below");
  require_between(up_to_, 0, 1, "up_to");
  require_between(means_, -10, 10, "means");
  // No stationary series has larger ones.
  require_between(memory_.coefficients, -(1 << kMostLags), 1 << kMostLags, "coefficients");
}

}  // namespace causant::monitor
